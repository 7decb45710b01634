import type { Metric } from '../../../model/run.ts'
import { parseUnit } from '../../../model/units.ts'
import { numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { parseNumber } from '../../syntax/numbers.ts'
import { cutOff, deviationFromMargin, messageFrom, metric, stoppedEarly } from '../cases.ts'
import { withPrintedThroughput } from './criterion.ts'
import type { TextFormat } from '../format.ts'
import { lineFormat } from '../unread-lines.ts'

// parse/small             time:   [320.62 ps 323.90 ps 327.55 ps]
const ESTIMATE = /(?<!\S)(time|thrpt): +\[([\d.,]+) (\S+) +([\d.,]+) (\S+) +([\d.,]+) ([^\s\]]+) *\]/
// Benchmarking parse/small: Collecting 100 samples in estimated 5.0000 s (15B iterations)
const PROGRESS = /^Benchmarking (.+?): (?:Warming up for |Collecting (\d+) samples |Analyzing)/
const PANIC = /^thread '.{1,200}panicked at /
const DEFAULT_SAMPLES = 100

export const criterionText: TextFormat = lineFormat({
  name: 'criterion-text',
  aliases: ['criterion', 'cargo'],
  marks: ['time: ', 'Benchmarking '],
  resultLike: /\btime: +\[\S+ +\p{L}|^(?!.*thrpt:).*\d \p{L}\S* +[\d.,]+ \p{L}\S* +[\d.,]+ \p{L}\S*\]/u,
  read(lines, path, ledger) {
    const observations: Observation[] = []
    const incomplete: string[] = []
    let running: string | undefined
    let samples = DEFAULT_SAMPLES
    for (const [i, line] of lines.entries()) {
      const progress = PROGRESS.exec(line)
      const estimate = ESTIMATE.exec(line)
      if (estimate?.[1] === 'time') {
        // A long name is printed alone on the line above.
        const id = line.slice(0, estimate.index).trim() || (running ?? (lines[i - 1] || lines[i - 2]))?.trim()
        observations.push({ id: id || 'benchmark', metrics: [timeOf(estimate, samples)] })
        ledger.take(i)
        running = undefined
      } else if (estimate) {
        const metrics = observations.at(-1)?.metrics
        if (metrics && ledger.continues(i)) addThroughput(metrics, parseNumber(estimate[4]!), estimate[5]!)
      } else if (progress) {
        running = progress[1]
        samples = Number(progress[2] ?? samples)
      } else if (running !== undefined && (PANIC.test(line) || line.startsWith('error: '))) {
        incomplete.push(stoppedEarly(path, running))
        observations.push({ id: running, status: 'fail', message: messageFrom(`${line}\n${lines[i + 1] ?? ''}`) })
        running = undefined
      }
    }
    const stopsMidResult = /(?:time|thrpt): +\[[^\]]{0,80}$/.test(lines.at(-1)!)
    // Standard error, saved apart, has the progress lines and no results.
    if (observations.length > 0 && (running !== undefined || stopsMidResult))
      throw cutOff(path, lines.findLast(Boolean)!)
    return { observations: numberRepeats(observations), incomplete }
  },
})

/** Adds a printed throughput. A benchmark may declare both elements and bytes, and then the first gives its `work`. */
function addThroughput(metrics: Metric[], rate: number, unit: string): void {
  const [time, throughput] = withPrintedThroughput(metrics[0]!, rate, unit)
  if (metrics.length === 1) metrics[0] = time!
  metrics.push(throughput!)
}

/** The bounds are a 95% interval, and each of the three numbers has its own unit. */
function timeOf([, , low, lowUnit, value, unit, high, highUnit]: RegExpExecArray, samples: number): Metric {
  const bound = (digits = '', its = ''): number =>
    (parseNumber(digits) * parseUnit(its).factor) / parseUnit(unit!).factor
  const spread = deviationFromMargin((bound(high, highUnit) - bound(low, lowUnit)) / 2, samples)
  return metric('time', parseNumber(value!), { unit, spread, better: 'lower' })
}
