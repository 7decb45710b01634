// The events of Rust's test harness, which nextest imitates.
import * as z from 'zod'
import type { Status } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import { numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { measuredCase, metric, stoppedEarly, unshownFailures } from '../cases.ts'
import { type DataFormat, figure, hasKeys, remark, asRows } from '../format.ts'
import { testCase } from './outcomes.ts'

const eventSchema = z.object({
  type: z.string(),
  event: remark,
  name: z.string().default(''),
  exec_time: figure,
  stdout: remark,
  message: remark,
  median: figure,
  deviation: figure,
})
const STATUSES = new Map<string | undefined, Status>([
  ['ok', 'pass'],
  ['failed', 'fail'],
  ['ignored', 'skip'],
])

export const libtestJson: DataFormat = {
  name: 'libtest-json',
  aliases: ['cargo', 'nextest'],
  syntax: 'data',
  recognises: (data) => asRows(data).some((row) => hasKeys(row, 'test_count', 'event') && row.type === 'suite'),
  read(data, path) {
    const events = validate(
      z.array(eventSchema),
      asRows(data).filter((row) => hasKeys(row, 'type')),
      path,
    )
    const observations: Observation[] = []
    const running = new Set<string>()
    for (const { type, event, name, exec_time: duration, stdout, message, median, deviation = NaN } of events) {
      // crate::binary$test#2 is nextest's second try, and a documentation test's line moves with every edit above it.
      const id = name.replace('$', '/').replace(/#\d+$| \(line \d+\)/, '') || 'test'
      const status = STATUSES.get(event)
      if (type === 'test' && event === 'started') running.add(id)
      else if (type === 'test' && status) observations.push(testCase(id, status, message ?? stdout, duration))
      // The deviation is the range of the samples, about four standard deviations.
      else if (type === 'bench')
        observations.push(measuredCase(id, metric('time', median, { unit: 'ns', spread: deviation / 4 })))
      if (type === 'bench' || status) running.delete(id)
    }

    const suites = (...kinds: string[]): number =>
      events.filter(({ type, event = '' }) => type === 'suite' && kinds.includes(event)).length
    const incomplete: string[] = []
    if (suites('started') > suites('ok', 'failed')) {
      incomplete.push(stoppedEarly(path, 'cargo'))
      for (const id of running) observations.push(testCase(id, 'fail', 'never finished'))
    } else if (suites('failed') > 0 && observations.every(({ status }) => status !== 'fail')) {
      incomplete.push(unshownFailures(path))
    }
    return { observations: numberRepeats(observations), incomplete }
  },
}
