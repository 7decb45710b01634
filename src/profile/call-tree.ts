// Both sides' stacks as one tree of calls, for a differential flame graph.
import { type CallCost, MOST_CALLS } from '../model/profile.ts'
import type { ProfiledSides } from './growth.ts'
import { countOf } from './samples.ts'

/** A call with less than this share of the slower side's time would be too narrow to see. */
const LEAST_SHARE = 0.003
const DIGITS = 4

interface Node extends CallCost {
  callees: Map<string, Node>
}

/** Depth first, with callees in the order of their names. A function that calls itself is shown once. */
export function callTreeOf(sides: ProfiledSides, name: string): CallCost[] {
  const root: Node = { function: name, depth: 0, baseline: 0, current: 0, callees: new Map() }
  const nodes = [root]
  for (const side of ['baseline', 'current'] as const) {
    const { stacks, seconds } = sides[side]
    const perSample = seconds / countOf(stacks)
    root[side] = seconds
    for (const { frames, count } of stacks) {
      let caller = root
      for (const { key, name: callee, file } of frames.filter((frame, i) => frame.key !== frames[i - 1]?.key)) {
        if (!caller.callees.has(key)) {
          const about = { function: callee, file: file?.path, depth: caller.depth + 1 }
          nodes.push({ ...about, baseline: 0, current: 0, callees: new Map() })
          caller.callees.set(key, nodes.at(-1)!)
        }
        caller = caller.callees.get(key)!
        caller[side] += count * perSample
      }
    }
  }

  // A caller is at least as large as its callees, and comes before them, so the largest nodes form a tree.
  const sizeOf = ({ baseline, current }: Node): number => Math.max(baseline, current)
  const visible = nodes.filter((node) => sizeOf(node) >= LEAST_SHARE * sizeOf(root))
  const kept = new Set([root, ...visible.sort((a, b) => sizeOf(b) - sizeOf(a)).slice(0, MOST_CALLS - 1)])
  const rounded = (seconds: number): number => Number(seconds.toPrecision(DIGITS))
  const listed = ({ callees, baseline, current, ...call }: Node): CallCost[] => [
    { ...call, baseline: rounded(baseline), current: rounded(current) },
    ...[...callees.values()]
      .filter((node) => kept.has(node))
      .sort((a, b) => (a.function < b.function ? -1 : 1))
      .flatMap(listed),
  ]
  return listed(root)
}
