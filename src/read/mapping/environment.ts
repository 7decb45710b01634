import { isObject } from '../../model/collections.ts'
import type { Mapping } from '../../model/mapping.ts'
import { type Environment, listOf } from '../../model/run.ts'
import { isBlank } from './cells.ts'
import type { Fields } from './fields.ts'
import type { Row } from './records.ts'

/** Reads the hardware that a record was measured on. Consecutive records with equal facts share one object. */
export function environmentReader({ environment }: Mapping, fields: Fields): (row: Row) => Environment | undefined {
  const named = isObject(environment)
    ? Object.entries(environment)
    : listOf(environment).map((path) => [path.replace(/^(?:[$^]\.)+/, ''), path] as const)
  const getters = named.map(([, path]) => fields.getter(path, undefined, 'expected'))
  let lastCells: unknown[] = []
  let last: Environment | undefined
  return (row) => {
    const cells = getters.map((get) => get(row))
    if (cells.every((cell, index) => cell === lastCells[index])) return last
    const facts = named.map(([name], index) => [name, cells[index]] as const).filter(([, cell]) => !isBlank(cell))
    lastCells = cells
    last = facts.length > 0 ? (Object.fromEntries(facts) as Environment) : undefined
    return last
  }
}
