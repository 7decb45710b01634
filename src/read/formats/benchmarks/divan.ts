// Divan prints a tree of names, with a table beside it.
import type { Metric } from '../../../model/run.ts'
import { idOf, numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { cutOff, metric, NO_RESULT, stoppedEarly } from '../cases.ts'
import type { TextFormat } from '../format.ts'
import { lineFormat } from '../unread-lines.ts'

// codec         fastest  │ slowest  │ median   │ mean     │ samples │ iters
const HEADER = /(\S{1,200}) {1,200}fastest +│ slowest +│ median +│ mean +│ samples +│ iters/
// │  ├─ 64      310 ns   │ 402.7 ns │ 320.4 ns │ 322.9 ns │ 100     │ 1600
const BRANCH = /^((?:│ {2}| {3}){0,30})([├╰])─ +(\S.*?)(?: {2}|$)/
const TIMES = /│ ([\d.]{1,20}) (\S{1,2}) +│ [\d.]{1,20} \S{1,2} +│ \d+ +│ \d+\s*$/
const NO_FIGURES = /(?:│\s*){5}$/
// Under the times: a counter's rate, or a label of the allocation profiler with a count and a size below it.
const DETAIL = /^[│ ]+(?:(max alloc|alloc|dealloc|grow|shrink): |(?:\d|inf)[^│]{0,40}│)/
const UNITS: Record<string, string> = { m: 'min' }

/** The benchmarks of one binary, which has the allocation profiler for all of them or for none. */
interface BinaryResults {
  observations: Observation[]
  isProfiled: boolean
}

export const divan: TextFormat = lineFormat({
  name: 'divan',
  marks: ['│ slowest'],
  resultLike: /(?:│[^│]*){3}│ +(?:[^\s│]+ +│ +[^\s│]+|│)\s*$|[├╰]─ .*│.*│.*\d/,
  read(lines, path, ledger) {
    const tables: BinaryResults[] = []
    const incomplete: string[] = []
    /** For each depth of the tree, the id of the group that may still have a branch there. */
    let groups: (string | undefined)[] = []
    /** The benchmark that has printed its name but no times yet. Its own output comes between the two. */
    let running: string | undefined
    const add = (observation: Observation): void => void tables.at(-1)!.observations.push(observation)
    const stop = (): void => {
      if (running === undefined) return
      add({ id: running, ...NO_RESULT })
      incomplete.push(stoppedEarly(path, running))
      running = undefined
    }

    for (const [index, line] of lines.entries()) {
      const [, indent = '', corner, name] = BRANCH.exec(line) ?? []
      const depth = indent.length / 3
      if (name && groups[depth] !== undefined) {
        stop()
        const id = idOf(groups[depth], name)
        groups = groups.slice(0, depth + 1)
        if (corner === '╰') groups[depth] = undefined
        if (line.includes('(ignored)')) add({ id, status: 'skip' })
        else if (NO_FIGURES.test(line)) groups.push(id)
        else running = id
        ledger.take(index)
      }
      const [, median, unit = ''] = TIMES.exec(line) ?? []
      const [detail, label] = DETAIL.exec(line) ?? []
      const root = HEADER.exec(line)?.[1]
      if (root) {
        stop()
        groups = [root]
        tables.push({ observations: [], isProfiled: false })
        ledger.take(index)
      } else if (median && running !== undefined) {
        add({ id: running, metrics: [metric('time', Number(median), { unit: UNITS[unit] ?? unit })] })
        running = undefined
        ledger.take(index)
      } else if (detail && !median && tables.length > 0 && ledger.continues(index)) {
        const table = tables.at(-1)!
        if (label) table.isProfiled = true
        if (label === 'alloc') table.observations.at(-1)?.metrics?.push(...allocationsIn(lines, index))
        ledger.take(index)
      }
    }
    if (running !== undefined && lines.at(-1)!.includes('│')) throw cutOff(path, lines.at(-1)!)
    stop()
    // Missing allocations mean zero only if every line was read: an unread line may have been an `alloc:`.
    const isWhole = ledger.gaps(path).length === 0
    const observations = tables.flatMap((table) =>
      table.isProfiled && isWhole ? table.observations.map(withZeroAllocations) : table.observations,
    )
    return { observations: numberRepeats(observations), incomplete }
  },
})

/** The two rows under the `alloc:` on line `index` are a count and a size. */
function allocationsIn(lines: string[], index: number): Metric[] {
  const medianIn = (row = ''): string[] => row.split('│').at(-4)?.trim().split(' ') ?? []
  const [[count], [size, unit]] = [medianIn(lines[index + 1]), medianIn(lines[index + 2])]
  return allocations(Number(count || NaN), Number(size || NaN), unit)
}

function allocations(count: number, size: number, unit = 'B'): Metric[] {
  return [metric('allocs', count, { zeroIfAbsent: true }), metric('allocated', size, { unit, zeroIfAbsent: true })]
}

/** Adds zero allocations to a benchmark with none listed. The profiler prints no `alloc:` if nothing is allocated. */
function withZeroAllocations(item: Observation): Observation {
  return item.metrics?.length === 1 ? { ...item, metrics: [...item.metrics, ...allocations(0, 0)] } : item
}
