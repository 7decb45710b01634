// Linux's `perf stat`, with -x or -j. Each event is a case, and runs that `--append` added are its repetitions.
import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { idOf } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { parseNumber } from '../../syntax/numbers.ts'
import { metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys, label, remark, asRows, type TextFormat } from '../format.ts'
import { lineFormat } from '../unread-lines.ts'

// 112.99,msec,task-clock,2.06%,112993202,100.00,0.148,CPUs utilized        The percentage comes with -r.
const COUNTER =
  /^(\d{1,20}(?:[.,]\d{1,9})?|<not \w+>)([,;|\t])(\w{0,9})\2([a-z].{0,200}?)\2(?:([\d.,]{1,9})%\2)?\d{1,20}\2\d{1,3}[.,]\d\d(?:\2|$)/i
const CLOCKS = /^(?:(?:task|cpu)-clock|(?:duration|user|system)_time)/
const GATING = /(?:^|\/)(?:(?:task|cpu)-clock|duration_time|instructions|(?:cpu-)?cycles)(?:$|[:/])/

const counterSchema = z.object({
  'counter-value': z.coerce.string(),
  unit: remark,
  event: label,
  variance: figure,
  cpu: remark,
})

export const perfStatCsv: TextFormat = lineFormat({
  name: 'perf-stat',
  marks: ['-clock', 'duration_time', 'cycles', 'instructions', 'branch', 'cache-', '-faults', '# started on'],
  wraps: true,
  resultLike: /[,;|\t](?:(?:task|cpu)-clock|instructions|cycles)\S*[,;|\t]\d|[,;|\t]\d{6,20}[,;|\t]100[.,]00[,;|\t]/,
  read: (lines, _, ledger) => ({
    observations: lines.flatMap((line, index) => {
      const [, value, , unit, event, percent = ''] = COUNTER.exec(line) ?? []
      if (event) ledger.take(index)
      return event ? counted(event, value!, unit, parseNumber(percent)) : []
    }),
  }),
})

const isCounter = (row: unknown): boolean => hasKeys(row, 'counter-value', 'event')

export const perfStatJson: DataFormat = {
  name: 'perf-stat',
  syntax: 'data',
  recognises: (data) => isCounter(asRows(data)[0]),
  read: (data, path) => ({
    observations: validate(z.array(counterSchema), asRows(data).filter(isCounter), path).map((row) => ({
      ...counted(row.event, row['counter-value'], row.unit, row.variance),
      id: idOf(row.event, row.cpu && `cpu=${row.cpu}`),
    })),
  }),
}

function counted(id: string, written: string, unit: string | undefined, percent = NaN): Observation {
  if (written.startsWith('<')) return { id, status: 'skip', message: written.slice(1, -1) }
  const value = Number(written.replace(',', '.'))
  const spread = (value * percent) / 100
  const shown = GATING.test(id) ? {} : { gate: false }
  // Hardware counters include the kernel's work and may be sampled, so none is exact.
  const count = metric('count', value, { better: 'lower', exact: false, spread, ...shown })
  return { id, metrics: [CLOCKS.test(id) ? metric('time', value, { unit: unit || 'ns', spread, ...shown }) : count] }
}
