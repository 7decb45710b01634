// Divan prints a tree of names, with a table beside it.
import { idOf, numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { cutOff, metric, NO_RESULT, stoppedEarly } from '../cases.ts'
import type { TextFormat } from '../format.ts'

// codec         fastest  │ slowest  │ median   │ mean     │ samples │ iters
const HEADER = /(\S{1,200}) {1,200}fastest +│ slowest +│ median +│ mean +│ samples +│ iters/
// │  ├─ 64      310 ns   │ 402.7 ns │ 320.4 ns │ 322.9 ns │ 100     │ 1600
const BRANCH = /^((?:│ {2}| {3}){0,30})[├╰]─ +(\S.*?)(?: {2}|$)/
const TIMES = /│ ([\d.]{1,20}) (\S{1,2}) +│ [\d.]{1,20} \S{1,2} +│ \d+ +│ \d+\s*$/
const NO_FIGURES = /(?:│\s*){5}$/
const UNITS: Record<string, string> = { m: 'min' }

export const divan: TextFormat = {
  name: 'divan',
  syntax: 'text',
  marks: ['│ slowest'],
  read(lines, path) {
    const observations: Observation[] = []
    const incomplete: string[] = []
    let names: string[] = []
    /** The benchmark that has printed its name. What it prints itself comes before its times. */
    let running: string | undefined
    const stop = (): void => {
      if (running === undefined) return
      observations.push({ id: running, ...NO_RESULT })
      incomplete.push(stoppedEarly(path, running))
      running = undefined
    }

    for (const [index, line] of lines.entries()) {
      const [, indent = '', name] = (names.length > 0 && BRANCH.exec(line)) || []
      if (name) {
        stop()
        names = [...names.slice(0, indent.length / 3 + 1), name]
        if (line.includes('(ignored)')) observations.push({ id: idOf(...names), status: 'skip' })
        else if (!NO_FIGURES.test(line)) running = idOf(...names)
      }
      const [, median, unit = ''] = TIMES.exec(line) ?? []
      const root = HEADER.exec(line)?.[1]
      if (root) {
        stop()
        names = [root]
      } else if (median && running !== undefined) {
        observations.push({ id: running, metrics: [metric('time', Number(median), { unit: UNITS[unit] ?? unit })] })
        running = undefined
      } else if (/^[│ ]+alloc: /.test(line)) addAllocations(observations.at(-1), lines.slice(index + 1, index + 3))
    }
    if (running !== undefined && lines.at(-1)!.includes('│')) throw cutOff(path, lines.at(-1)!)
    stop()
    return { observations: numberRepeats(observations), incomplete }
  },
}

/** The two rows under `alloc:` are a count and a size. */
function addAllocations(observation: Observation | undefined, rows: string[]): void {
  const [[count] = [], [size, unit] = []] = rows.map((row) => row.split('│').at(-4)?.trim().split(' '))
  if (size) observation?.metrics?.push(metric('allocs', Number(count)), metric('allocated', Number(size), { unit }))
}
