import type { Metric } from '../../model/run.ts'
import { parseUnit } from '../../model/units.ts'
import { numberRepeats } from '../ids.ts'
import type { Observation } from '../observations.ts'
import { parseNumber } from '../syntax/numbers.ts'
import { cutOff, deviationOf, messageFrom, metric } from './cases.ts'
import type { TextFormat } from './format.ts'

// parse/small             time:   [320.62 ps 323.90 ps 327.55 ps]
const ESTIMATE = /(?<!\S)(time|thrpt): +\[([\d.,]+) (\S+) +([\d.,]+) (\S+) +([\d.,]+) ([^\s\]]+) *\]/
// Benchmarking parse/small: Collecting 100 samples in estimated 5.0000 s (15B iterations)
const PROGRESS = /^Benchmarking (.+?): (?:Warming up for |Collecting (\d+) samples |Analyzing)/
const PANIC = /^thread '.{1,200}panicked at /
const DEFAULT_SAMPLES = 100

export const criterionText: TextFormat = {
  name: 'criterion-text',
  aliases: ['criterion', 'cargo'],
  syntax: 'text',
  marks: ['time: ', 'Benchmarking '],
  read(lines, path) {
    const observations: Observation[] = []
    let running: string | undefined
    let samples = DEFAULT_SAMPLES
    for (const [i, line] of lines.entries()) {
      const progress = PROGRESS.exec(line)
      const estimate = ESTIMATE.exec(line)
      if (estimate?.[1] === 'time') {
        // A long name has the line above to itself.
        const id = line.slice(0, estimate.index).trim() || (running ?? (lines[i - 1] || lines[i - 2]))?.trim()
        observations.push({ id: id || 'benchmark', metrics: [timeOf(estimate, samples)] })
        running = undefined
      } else if (estimate) {
        const throughput = metric('throughput', parseNumber(estimate[4]!), { unit: estimate[5], gate: false })
        observations.at(-1)?.metrics?.push(throughput)
      } else if (progress) {
        running = progress[1]
        samples = Number(progress[2] ?? samples)
      } else if (running !== undefined && (PANIC.test(line) || line.startsWith('error: '))) {
        observations.push({ id: running, status: 'fail', message: messageFrom(`${line}\n${lines[i + 1] ?? ''}`) })
        running = undefined
      }
    }
    const stopsMidResult = /(?:time|thrpt): +\[[^\]]{0,80}$/.test(lines.at(-1)!)
    // Standard error, saved apart, has the progress lines and no results.
    if (observations.length > 0 && (running !== undefined || stopsMidResult))
      throw cutOff(path, lines.findLast(Boolean)!)
    return { observations: numberRepeats(observations) }
  },
}

/** The bounds are a 95% interval, and each of the three numbers has its own unit. */
function timeOf([, , low, lowUnit, value, unit, high, highUnit]: RegExpExecArray, samples: number): Metric {
  const bound = (digits = '', its = ''): number =>
    (parseNumber(digits) * parseUnit(its).factor) / parseUnit(unit!).factor
  const spread = deviationOf((bound(high, highUnit) - bound(low, lowUnit)) / 2, samples)
  return metric('time', parseNumber(value!), { unit, spread, better: 'lower' })
}
