// What nanobench's `templates::json()` renders.
import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { type Configured, idOf, numberRepeats, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { measuredCase, metric, steadyDeviation } from '../cases.ts'
import { type DataFormat, figure, listsRecords, remark } from '../format.ts'

const resultSchema = z.object({
  title: remark,
  name: z.string(),
  batch: figure,
  complexityN: figure,
  'median(elapsed)': figure,
  'median(instructions)': figure,
  'medianAbsolutePercentError(elapsed)': figure,
})
const fileSchema = z.object({ results: z.array(resultSchema) })

export const nanobench: DataFormat = {
  name: 'nanobench',
  syntax: 'data',
  recognises: (data) => listsRecords(data, 'results', 'median(elapsed)'),
  read: (data, path) => ({
    observations: numberRepeats(tellApart<Observation>(validate(fileSchema, data, path).results.map(readResult))),
  }),
}

function readResult(result: z.infer<typeof resultSchema>): Configured<Observation> {
  const { title, name, batch, complexityN } = result
  // The file's figures are for an iteration, and the console's for each of the `batch` units in it.
  const perUnit = (value: number | undefined): number | undefined => value && value / (batch || 1)
  const time = perUnit(result['median(elapsed)'])
  // nanobench's epochs are few and short, so one stall among them would hide any slowdown. Its own error is robust.
  const spread = steadyDeviation(undefined, (time ?? NaN) * (result['medianAbsolutePercentError(elapsed)'] ?? NaN))
  const observation = measuredCase(
    idOf(title === 'benchmark' ? undefined : title, name) || 'benchmark',
    metric('time', time, { unit: 's', spread }),
    // Zero means that the machine has no counters.
    metric('instructions', perUnit(result['median(instructions)']) || undefined, { exact: false, gate: false }),
  )
  return { ...observation, settings: { n: complexityN, batch } }
}
