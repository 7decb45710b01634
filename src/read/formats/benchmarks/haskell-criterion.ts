// Haskell's criterion: `--csv`, or `--json`, which writes ["criterion", VERSION, REPORTS].
import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import type { Observation } from '../../observations.ts'
import { measuredCase, metric } from '../cases.ts'
import { type DataFormat, figure, hasKeys, label } from '../format.ts'

const rowSchema = z.object({ Name: label, Mean: figure, Stddev: figure })
const estimate = z.object({ estPoint: figure })
const reportSchema = z.object({ reportName: label, reportAnalysis: z.object({ anMean: estimate, anStdDev: estimate }) })
const fileSchema = z.tuple([z.string(), z.string(), z.array(reportSchema)])

const isJson = (data: unknown): boolean => Array.isArray(data) && data[0] === 'criterion' && Array.isArray(data[2])
const timed = (id: string, mean?: number, spread?: number): Observation =>
  measuredCase(id, metric('time', mean, { unit: 's', spread }))

export const haskellCriterion: DataFormat = {
  name: 'haskell-criterion',
  syntax: 'data',
  recognises: (data) => isJson(data) || (Array.isArray(data) && hasKeys(data[0], 'Name', 'Mean', 'MeanLB', 'StddevUB')),
  read: (data, path) => ({
    observations: isJson(data)
      ? validate(fileSchema, data, path)[2].map(({ reportName, reportAnalysis: { anMean, anStdDev } }) =>
          timed(reportName, anMean.estPoint, anStdDev.estPoint),
        )
      : validate(z.array(rowSchema), data, path).map(({ Name, Mean, Stddev }) => timed(Name, Mean, Stddev)),
  }),
}
