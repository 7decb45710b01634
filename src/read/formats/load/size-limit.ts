import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { idOf, numberRepeats, portableFile } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { metric, recorded } from '../cases.ts'
import { type DataFormat, figure, hasKeys } from '../format.ts'

const entrySchema = z.object({
  name: z.string(),
  passed: z.boolean().optional(),
  size: figure,
  sizeLimit: figure,
  running: figure,
  loading: figure,
})
const isEntry = (row: unknown): boolean =>
  hasKeys(row, 'name', 'size') && Object.keys(row).every((key) => Object.hasOwn(entrySchema.shape, key))

export const sizeLimit: DataFormat = {
  name: 'size-limit',
  syntax: 'data',
  // Any program may write a bare name and size, so some entry needs a third key unless the format was asked for.
  recognises: (data, askedAs) =>
    Array.isArray(data) &&
    data.every(isEntry) &&
    data.some((row: object) => askedAs !== undefined || Object.keys(row).length > 2),
  read: (data, path) => ({
    observations: numberRepeats(validate(z.array(entrySchema), data, path).flatMap(readEntry)),
  }),
}

function readEntry({ name, passed, size, running }: z.infer<typeof entrySchema>): Observation[] {
  const id = portableFile(name) || 'bundle'
  if (size === 0 && !name) return [{ id, status: 'fail', message: 'no file was found' }]
  const metrics = [
    metric('size', size, { unit: 'B' }),
    ...recorded(metric('running', running, { unit: 's', gate: false })),
  ]
  // The limit is a case of its own, so that the size of a bundle that is over its limit is still compared.
  const limit: Observation = { id: idOf(id, 'limit'), status: passed ? 'pass' : 'fail' }
  return passed === undefined ? [{ id, metrics }] : [{ id, metrics }, limit]
}
