import type { Mapping } from '../../model/mapping.ts'
import { directionOf } from '../../model/metric-names.ts'
import { isObject, quantityOf } from '../mapping/cells.ts'
import { unitInName } from '../mapping/unit-in-name.ts'
import type { Table } from '../types.ts'

/** Writes the mappings that read a file; none when it does not look like results. */
export function inferMappings({ data }: Table): Mapping[] {
  const first: unknown = Array.isArray(data) ? data[0] : data
  if (!isObject(first)) return []
  const keys = Object.keys(first)
  const metrics = keys.filter((key) => quantityOf(first[key]) && directionOf(key, unitInName(key)))
  const id = keys.find((key) => !quantityOf(first[key]))
  return metrics.length > 0 ? [{ id, metrics }] : []
}
