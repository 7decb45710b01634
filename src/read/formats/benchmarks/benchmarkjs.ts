import type { Metric } from '../../../model/run.ts'
import { numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { parseNumber } from '../../syntax/numbers.ts'
import { cutOff, deviationFromMargin, messageFrom, metric } from '../cases.ts'
import type { TextFormat } from '../format.ts'
import { lineFormat } from '../unread-lines.ts'

// fib(20) x 11,465 ops/sec ±1.12% (91 runs sampled)
const RESULT =
  / x {1,20}(\d[\d,.]{0,30}|NaN|Infinity) ops\/sec {1,20}[^\d\s]{0,4} ?([\d.,]{1,20}|NaN)% \((\d+) runs? sampled\)/
// fib(20): TypeError: fib is not a function        The error's text is usually missing.
const THREW = /^(\S.{0,300}?):(?: ?| (\w*Error\b.*))$/
const PART_OF_RESULT = /^(?!Fastest|Slowest).{0,300} x [\d,.]{1,30}(?: o.{0,40})?$/

export const benchmarkJs: TextFormat = lineFormat({
  name: 'benchmarkjs',
  marks: ['ops/sec'],
  resultLike: / x +\S+ +ops\/sec|ops\/sec +±|\d runs? sampled\)/,
  read(lines, path, ledger) {
    const results = lines.map((line) => (line.includes('ops/sec') ? RESULT.exec(line) : null))
    if (!results.some(Boolean)) return { observations: [] }
    if (!results.at(-1) && PART_OF_RESULT.test(lines.at(-1)!)) throw cutOff(path, lines.at(-1)!)

    const observations = lines.flatMap((line, i): Observation[] => {
      const result = results[i]
      if (result) ledger.take(i)
      if (result) return [{ id: line.slice(0, result.index).trim() || 'benchmark', metrics: [throughputOf(result)] }]
      const [, id, error] = THREW.exec(line) ?? []
      // A heading also ends in a colon, but has no space after it and seldom comes straight after a result.
      return id && (error || line.endsWith(' ') || results[i - 1])
        ? [{ id, status: 'fail', message: messageFrom(error, 'threw an error') }]
        : []
    })
    return { observations: numberRepeats(observations) }
  },
})

function throughputOf([, digits = '', percent = '', runs]: RegExpExecArray): Metric {
  const rate = parseNumber(digits)
  const spread = deviationFromMargin((rate * parseNumber(percent)) / 100, Number(runs))
  return metric('throughput', rate, { unit: 'ops/s', spread })
}
