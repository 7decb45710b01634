// A profile's calls as a tree, and where each call lies in a flame graph. Any list of calls gives a tree that fits.
import type { PageCall } from '../../page-data.ts'

export type FlameSide = 'baseline' | 'current'

export interface CallNode {
  call: PageCall
  caller: CallNode | undefined
  callees: CallNode[]
  /** The number of callers above it. Unlike a stored depth, a level never jumps. */
  level: number
  /** Its time on each side in an arbitrary unit, raised to the sum of its callees' if that is more. */
  weight: Record<FlameSide, number>
}

/** A call's horizontal place, in shares of the graph's width. */
export interface Extent {
  left: number
  width: number
}

/** The nodes in the order of `calls`. The first is the root, which also adopts any later call that has no caller. */
export function callTree(calls: PageCall[]): CallNode[] {
  // Weights are relative to the longest time, so that their sums cannot overflow.
  const longest = Math.max(...calls.flatMap(({ baseline, current }) => [baseline, current])) || 1
  const nodes: CallNode[] = []
  for (const call of calls) {
    let caller = nodes.at(-1)
    while (caller?.caller && caller.call.depth >= call.depth) caller = caller.caller
    const weight = { baseline: call.baseline / longest, current: call.current / longest }
    const node = { call, caller, callees: [], level: caller ? caller.level + 1 : 0, weight }
    caller?.callees.push(node)
    nodes.push(node)
  }
  for (const { weight, callees } of nodes.toReversed()) {
    for (const side of ['baseline', 'current'] as const) {
      const ofCallees = callees.reduce((sum, callee) => sum + callee.weight[side], 0)
      weight[side] = Math.max(weight[side], ofCallees)
    }
  }
  return nodes
}

/**
 * The calls in view when `zoomed` fills the width: its callers, itself, and the calls under it that took time on `side`.
 * The calls of one level are in order from left to right.
 */
export function layOut(zoomed: CallNode, side: FlameSide): Map<CallNode, Extent> {
  const extents = new Map<CallNode, Extent>()
  for (let node = zoomed.caller; node; node = node.caller) extents.set(node, { left: 0, width: 1 })
  const place = (node: CallNode, extent: Extent): void => {
    extents.set(node, extent)
    let { left } = extent
    for (const callee of node.callees.filter(({ weight }) => weight[side] > 0)) {
      const width = callee.weight[side] / zoomed.weight[side]
      place(callee, { left, width })
      left += width
    }
  }
  place(zoomed, { left: 0, width: 1 })
  return extents
}

/** The call that an arrow key leads to among those in view: the caller, the widest callee, or the next on the level. */
export function neighbour(from: CallNode, key: string, extents: Map<CallNode, Extent>): CallNode | undefined {
  if (key === 'ArrowUp') return from.caller
  if (key === 'ArrowDown') {
    const callees = from.callees.filter((callee) => extents.has(callee))
    return callees.sort((a, b) => extents.get(b)!.width - extents.get(a)!.width)[0]
  }
  const sameLevel = [...extents.keys()].filter(({ level }) => level === from.level)
  return sameLevel[sameLevel.indexOf(from) + (key === 'ArrowLeft' ? -1 : 1)]
}
