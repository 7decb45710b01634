// Lighthouse's report of one page. Of its hundreds of audits, only those that measure the page are read.
import * as z from 'zod'
import type { Metric } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import type { Observation } from '../../observations.ts'
import { gatingFrom, messageFrom, metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys, remark } from '../format.ts'
import { routeOf } from './requests.ts'

const time = (value: number): Metric => metric('time', value, { unit: 'ms' })
// Blocking time and layout shift are zero on a good page, where the least noise is a huge percentage.
const AUDITS: Record<string, (value: number) => Metric> = {
  'first-contentful-paint': time,
  'largest-contentful-paint': time,
  'speed-index': time,
  'interaction-to-next-paint': time,
  'total-blocking-time': (value) => gatingFrom(50, time(value)),
  'cumulative-layout-shift': (value) => gatingFrom(0.01, metric('shift', value, { better: 'lower' })),
  'total-byte-weight': (value) => metric('size', value, { unit: 'B' }),
}

const reportSchema = z.object({
  requestedUrl: remark,
  finalDisplayedUrl: remark,
  fetchTime: remark,
  runtimeError: z.object({ code: remark, message: remark }).nullish(),
  configSettings: z.object({ formFactor: remark }).catch({}),
  audits: z.record(z.string(), z.object({ numericValue: figure, errorMessage: remark })),
  categories: z.record(z.string(), z.object({ score: figure })).catch({}),
})

export const lighthouse: DataFormat = {
  name: 'lighthouse',
  syntax: 'data',
  recognises: (data) => hasKeys(data, 'lighthouseVersion', 'audits'),
  claims: (_, { path }) =>
    /(?:\.report\.csv|(?:^|\/)(?:manifest|assertion-results|links|flags-[\w-]+)\.json)$/.test(path),
  read(data, path) {
    const { audits, categories, runtimeError: error, configSettings, ...report } = validate(reportSchema, data, path)
    const route = routeOf(report.requestedUrl ?? report.finalDisplayedUrl ?? '').replace(/\/$/, '')
    const page = `${configSettings.formFactor === 'desktop' ? 'desktop:' : ''}${route}/`
    const observations = Object.entries(AUDITS).flatMap(([name, metricOf]): Observation[] => {
      const { numericValue, errorMessage } = audits[name] ?? {}
      if (numericValue !== undefined) return [{ id: page + name, metrics: [metricOf(numericValue)] }]
      return errorMessage ? [{ id: page + name, status: 'fail', message: messageFrom(errorMessage) }] : []
    })
    for (const [name, { score }] of Object.entries(categories)) {
      if (score !== undefined)
        observations.push({ id: page + name, metrics: [metric('score', score, { gate: false })] })
    }
    if (error && error.code !== 'NO_ERROR')
      observations.push({ id: page, status: 'fail', message: messageFrom(error.message, error.code) })
    return { observations, time: report.fetchTime, isRepetition: true }
  },
}
