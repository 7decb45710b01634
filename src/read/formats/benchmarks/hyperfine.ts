import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { numberRepeats, portable, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { measuredCase, metric, samplesOr } from '../cases.ts'
import { type DataFormat, figure, figures, hasKeys, listsRecords, remark } from '../format.ts'

const resultSchema = z.object({
  command: z.string(),
  mean: figure,
  median: figure,
  stddev: figure,
  user: figure,
  system: figure,
  times: figures,
  memory_usage_byte: figures,
  // A process that was killed by a signal has no exit code.
  exit_codes: z.array(figure).nullish(),
  parameters: z.record(z.string(), z.unknown()).nullish(),
})
type Result = z.infer<typeof resultSchema>

// Version 2 lists its runs, with every figure in seconds or bytes. It is read as the same result in version 1.
const reading = z.object({ value: figure }).nullish()
const summary = z.object({ mean: figure, median: figure, stddev: figure }).nullish()
const result2Schema = z
  .object({
    command: z.string(),
    name: remark,
    measurements: z.array(z.object({ time_wall_clock: reading, memory_peak_resident: reading, exit_code: figure })),
    summary: z.object({ time_wall_clock: summary, time_user: summary, time_system: summary }).catch({}),
    parameters: z.record(z.string(), z.unknown()).nullish(),
  })
  .transform(
    ({
      command,
      name,
      measurements: runs,
      summary: { time_wall_clock, time_user, time_system },
      parameters,
    }): Result => ({
      ...time_wall_clock,
      command: name ?? command,
      user: time_user?.mean,
      system: time_system?.mean,
      times: runs.map((run) => run.time_wall_clock?.value ?? NaN),
      memory_usage_byte: runs.map((run) => run.memory_peak_resident?.value ?? 0),
      exit_codes: runs.map((run) => run.exit_code),
      parameters,
    }),
  )

interface TimedCommand extends Result {
  id: string
  /**
   * Whether the memory is this command's own. Version 1 reports the peak of all commands so far, which belongs to this
   * command only if it is a new peak.
   */
  ownsMemory: boolean
}

const isVersion2 = (data: unknown): boolean =>
  hasKeys(data, 'schema_version') && listsRecords(data, 'results', 'command', 'measurements')
const isCsv = (data: unknown): boolean =>
  Array.isArray(data) && hasKeys(data[0], 'command', 'mean', 'stddev', 'median', 'user', 'system')

export const hyperfine: DataFormat = {
  name: 'hyperfine',
  syntax: 'data',
  recognises: (data) =>
    isCsv(data) ||
    isVersion2(data) ||
    ['times', 'user'].some((key) => listsRecords(data, 'results', 'command', 'mean', key)),
  read(data, path) {
    const isExact = isVersion2(data)
    const fileSchema = z.object({ results: z.array(isExact ? result2Schema : resultSchema) })
    let record = 0
    const commands = validate(fileSchema, isCsv(data) ? { results: data } : data, path).results.map((result) => {
      const peak = result.memory_usage_byte.reduce((most, bytes) => (bytes > most ? bytes : most), 0)
      const ownsMemory = isExact || peak !== record
      record = peak
      return { ...result, id: portable(result.command) || 'command', ownsMemory, settings: result.parameters ?? {} }
    })
    return { observations: numberRepeats(tellApart<TimedCommand>(commands)).flatMap(readCommand) }
  },
}

function readCommand(command: TimedCommand): Observation[] {
  const { id } = command
  const codes = command.exit_codes ?? []
  const failedAt = codes.findIndex((code) => code !== 0)
  const ofGoodRuns = (values: number[]): number[] => values.filter((_, i) => i >= codes.length || codes[i] === 0)
  const success = measuredCase(
    id,
    metric('time', samplesOr(ofGoodRuns(command.times), command.median ?? command.mean), {
      unit: 's',
      spread: command.stddev,
    }),
    metric('user', command.user, { unit: 's', gate: false }),
    metric('system', command.system, { unit: 's', gate: false }),
    // Zero means that it was not measured.
    metric('memory', ofGoodRuns(command.memory_usage_byte).filter(Boolean), {
      unit: 'B',
      ...(!command.ownsMemory && { gate: false }),
    }),
  )
  if (failedAt < 0) return [success]
  const message = codes[failedAt] === undefined ? 'killed by a signal' : `exit code ${codes[failedAt]}`
  return [...(codes.includes(0) ? [success] : []), { id, status: 'fail', message }]
}
