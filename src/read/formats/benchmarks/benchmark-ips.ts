// Ruby's benchmark-ips: what `x.json!` writes, and what it prints.
import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { parseNumber } from '../../syntax/numbers.ts'
import { mayBeCutOff, measuredCase, metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys, type TextFormat } from '../format.ts'
import { lineFormat } from '../unread-lines.ts'

const entrySchema = z.object({ name: z.coerce.string(), ips: figure, stddev: figure })

//     parse     18.801M (± 0.3%) i/s   (53.19 ns/i) -      5.956M in   0.316807s
const RESULT = /(?:^|\s)([\d.,]{1,20})([kMBTQ]?) {1,3}\(\D{1,3}? {0,3}([\d.]{1,10})%\) i\/s/
const SUFFIXES = ['', 'k', 'M', 'B', 'T', 'Q']

const rated = (name: string, rate?: number, spread?: number): Observation =>
  measuredCase(name || 'benchmark', metric('throughput', rate, { unit: 'ops/s', spread }))

export const benchmarkIpsJson: DataFormat = {
  name: 'benchmark-ips',
  syntax: 'data',
  recognises: (data) => Array.isArray(data) && hasKeys(data[0], 'name', 'ips', 'microseconds', 'cycles'),
  read: (data, path) => ({
    observations: numberRepeats(
      validate(z.array(entrySchema), data, path).map(({ name, ips, stddev }) => rated(name, ips, stddev)),
    ),
  }),
}

export const benchmarkIpsText: TextFormat = lineFormat({
  name: 'benchmark-ips',
  marks: ['%) i/s'],
  resultLike: /%\) +i\/s|\si\/s\s.*\sin +\d|\(±[ \d.]+%\).* in +\d/,
  read(lines, path, ledger) {
    const observations = lines.flatMap((line, index) => {
      const result = RESULT.exec(line)
      if (!result) return []
      ledger.take(index)
      const [, digits = '', suffix = '', percent] = result
      const rate = parseNumber(digits) * 1000 ** SUFFIXES.indexOf(suffix)
      // A long name is printed alone on the line above.
      const name = line.slice(0, result.index).trim() || (lines[index - 1] ?? '').trim()
      return rated(name, Number(rate.toPrecision(15)), (rate * Number(percent)) / 100)
    })
    const warmedUp = lines.filter((line) => line.endsWith(' i/100ms')).length
    const incomplete = warmedUp > observations.length ? [mayBeCutOff(path, 'a result for each warm-up')] : []
    return { observations: numberRepeats(observations), incomplete }
  },
})
