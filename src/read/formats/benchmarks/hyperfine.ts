import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { numberRepeats, portable, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { measured, metric, samplesOr } from '../cases.ts'
import { type DataFormat, figure, figures, hasKeys, listsRecords } from '../format.ts'

const resultSchema = z.object({
  command: z.string(),
  mean: figure,
  median: figure,
  stddev: figure,
  user: figure,
  system: figure,
  times: figures,
  memory_usage_byte: figures,
  // A process killed by a signal has none.
  exit_codes: z.array(figure).nullish(),
  parameters: z.record(z.string(), z.unknown()).nullish(),
})
const fileSchema = z.object({ results: z.array(resultSchema) })
type Command = z.infer<typeof resultSchema> & { id: string }

const isCsv = (data: unknown): boolean =>
  Array.isArray(data) && hasKeys(data[0], 'command', 'mean', 'stddev', 'median', 'user', 'system')

export const hyperfine: DataFormat = {
  name: 'hyperfine',
  syntax: 'data',
  recognises: (data) =>
    isCsv(data) || ['times', 'user'].some((key) => listsRecords(data, 'results', 'command', 'mean', key)),
  read(data, path) {
    const commands = validate(fileSchema, isCsv(data) ? { results: data } : data, path).results.map((result) => ({
      ...result,
      id: portable(result.command) || 'command',
      settings: result.parameters ?? {},
    }))
    return { observations: numberRepeats(tellApart<Command>(commands)).flatMap(readCommand) }
  },
}

function readCommand(command: Command): Observation[] {
  const { id } = command
  const codes = command.exit_codes ?? []
  const failedAt = codes.findIndex((code) => code !== 0)
  const ofGoodRuns = (values: number[]): number[] => values.filter((_, i) => i >= codes.length || codes[i] === 0)
  const success = measured(
    id,
    metric('time', samplesOr(ofGoodRuns(command.times), command.median ?? command.mean), {
      unit: 's',
      spread: command.stddev,
    }),
    metric('user', command.user, { unit: 's', gate: false }),
    metric('system', command.system, { unit: 's', gate: false }),
    // Zero means that it was not measured.
    metric('memory', ofGoodRuns(command.memory_usage_byte).filter(Boolean), { unit: 'B' }),
  )
  if (failedAt < 0) return [success]
  const message = codes[failedAt] === undefined ? 'killed by a signal' : `exit code ${codes[failedAt]}`
  return [...(codes.includes(0) ? [success] : []), { id, status: 'fail', message }]
}
