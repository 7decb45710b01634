// Works out how to read one group of records, given how its parent is read.
import type { Condition, Field, IdPart, Mapping } from '../../model/mapping.ts'
import { textOf } from '../mapping/cells.ts'
import { type Column, columnOf, distinctTexts, numbersOf, only, sparseField } from './columns.ts'
import { findHardwareColumns } from './environment.ts'
import type { Group } from './groups.ts'
import { chooseIdentity, idPartOf, isIncidental, isName } from './identity.ts'
import { findLongForm } from './long-form.ts'
import type { Measure } from './measures.ts'
import { chooseMeasures } from './metrics.ts'
import { isRound, type Role, roleOf } from './numbers.ts'
import { findExclusions, findHashes, findOutcome, findSameOutput } from './outcome.ts'
import { type Partition, refine, whole } from './partition.ts'
import { hasDirection } from './shapes.ts'
import { armSeparator, findArm, pairSides, type Sides, sidesAmong } from './sides.ts'
import { CONTAINERS, SETTINGS } from './vocabulary.ts'

export interface Plan {
  group: Group
  parent?: Plan
  /** The group's own parts of the id, arm, exclusions and work. Its parents have theirs. */
  id: IdPart[]
  arm?: string
  exclude: Condition[]
  work: (Field & {})[]
  /** Whether one of the parts is a name, rather than only parameters. */
  isNamed: boolean
  sides?: Sides
  partition: Partition
  units: Column[]
  context?: string
  hardware: Record<string, string>
  measures: Measure[]
  rest: Pick<Mapping, 'same-id' | 'status' | 'error' | 'message' | 'output' | 'same-output' | 'gate-output'>
}

/** What is said of the records from outside them. */
export interface Outside {
  /** Whether the file may hold sides or arms. */
  mayCompare: boolean
  units: Column[]
  context?: string
}

export function lineageOf(plan: Plan): Plan[] {
  return plan.parent ? [...lineageOf(plan.parent), plan] : [plan]
}

export function planGroup(group: Group, parent: Plan | undefined, outside: Outside): Plan {
  const pairing = outside.mayCompare ? pairSides(group.columns) : undefined
  const free = new Set(pairing ? [...pairing.paired, ...pairing.shared] : group.columns)
  const take = (...columns: (Column | undefined)[]): void => columns.forEach((column) => free.delete(column!))

  const exclusions = findExclusions([...free])
  take(...exclusions.used)
  const sameOutput = pairing && findSameOutput(pairing.shared)
  const { output, input } = findHashes([...free])
  take(sameOutput, output, input)
  const outcome = findOutcome(
    [...free].map((column) => (pairing?.shared.includes(column) ? ofCurrent(column) : column)),
  )
  take(...[...free].filter(({ name }) => outcome.used.some((used) => used.name === name)))
  const hardware = group.kind === 'single' ? [] : findHardwareColumns([...free])
  const longForm = findLongForm([...free])
  take(...hardware.map(([, column]) => column), longForm.name, longForm.better, ...longForm.units)

  const key = keyColumn(group)
  const keySides = key && sidesAmong(distinctTexts(key))
  const found = keySides ? { column: key, sides: keySides } : findArm([...free])
  const arm = outside.mayCompare && !pairing ? found : undefined
  take(arm?.column)
  const roles = new Map([...free].filter(isNumeric).map((column) => [column, roleOf(column)]))
  const inherited = refine(inheritedPartition(group, parent), ...[key, arm?.column].filter((column) => !!column))
  const start = longForm.name ? refine(inherited, longForm.name) : inherited
  const identity = group.kind === 'single' ? undefined : chooseIdentity([...free], roles, start, key !== undefined)
  const idColumns = identity?.columns ?? []
  const hasOutcome = outcome.mapping.status !== undefined
  if (identity?.partition.count === 1 && hasOutcome) idColumns.push(...serialOf(roles))
  for (const column of idColumns) roles.delete(column)
  // A number that both sides share cannot differ between them.
  const measured = new Map([...roles].filter(([column]) => !pairing || pairing.paired.includes(column)))

  const context = group.keys.findLast(hasDirection) ?? parent?.context ?? outside.context
  const units = [...longForm.units, ...(parent?.units.map(ofParent) ?? outside.units)]
  const name = longForm.name ?? [key, ...idColumns].find((column) => column && namesMetrics(column, measured))
  const keyIsName = key && key !== arm?.column && !(distinctTexts(key).size === 1 && isIncidental(String(key.cells[0])))
  return {
    group,
    parent,
    id: [...(keyIsName ? ['~'] : []), ...idColumns.map((column) => withoutArm(column, arm?.column))],
    arm: arm?.column.field as string | undefined,
    exclude: [
      ...(group.asides.length > 0 ? [{ field: '~', is: group.asides }] : []),
      ...exclusions.conditions,
      ...longForm.exclude,
    ],
    work: [...(input ? [input] : []), ...(pairing ? [] : fixedParameters(roles))].map(sparseField),
    isNamed: key !== undefined || idColumns.some(isName),
    sides: pairing?.sides ?? arm?.sides,
    partition: identity?.partition ?? inherited,
    units,
    context,
    hardware: Object.fromEntries(hardware.map(([fact, { field }]) => [fact, field as string])),
    measures: chooseMeasures(measured, { name, units, better: longForm.better, context }),
    rest: {
      ...(identity?.separate && { 'same-id': 'separate' }),
      ...outcome.mapping,
      ...(output && { output: sparseField(output) }),
      ...(sameOutput && !output && { 'same-output': sameOutput.field }),
      ...((output ?? sameOutput) && { 'gate-output': false }),
    },
  }
}

function isNumeric(column: Column): boolean {
  return (
    (column.kind === 'number' || column.kind === 'numbers') &&
    !(isName(column) && column.leaf.at(-1) !== 'id' && column.leaf.includes('name'))
  )
}

/** The keys of a map, or of a table whose rows are named. */
function keyColumn({ kind, rows }: Group): Column | undefined {
  const isKeyed =
    kind === 'map' ||
    (kind === 'columns' && rows.some(({ key }, index) => key !== String(index) && !/^\d+$/.test(String(key))))
  if (!isKeyed) return undefined
  return {
    ...columnOf(
      ['name'],
      rows.map(({ key }) => key),
    ),
    field: '~',
  }
}

function inheritedPartition({ rows }: Group, parent: Plan | undefined): Partition {
  if (!parent) return whole(rows.length)
  const classes = new Map(parent.group.rows.map((row, index) => [row, parent.partition.classes[index]]))
  return refine(whole(rows.length), { cells: rows.map((row) => classes.get(row.parent!)) })
}

/** Records that have a verdict each and no name, as in an evaluation, are told apart by their number. */
function serialOf(roles: Map<Column, Role>): Column[] {
  const isSerial = ([column, role]: [Column, Role]): boolean => role === 'serial' || column.leaf[0] === 'sample'
  const hasTiming = [...roles].some(([{ name }, role]) => role === 'measure' && /latenc/i.test(name))
  const serial = [...roles].find(isSerial)?.[0]
  return serial && !(hasTiming && serial.leaf.includes('request')) ? [serial] : []
}

/** Parameters outside the id. If one differs in the baseline, the two runs did not do the same work. */
function fixedParameters(roles: Map<Column, Role>): Column[] {
  const isFixed = ([column, role]: [Column, Role]): boolean =>
    role === 'parameter' &&
    (column.above.length === 0 || only(column.above, SETTINGS)) &&
    !only(column.above, CONTAINERS) &&
    distinctTexts(column).size === 1 &&
    (column.cells.length > 1 || numbersOf(column).every(isRound))
  return [...roles].filter(isFixed).map(([column]) => column)
}

/** In `{ name: "p50_latency_ms", value: 12 }` the case's name is also the metric's. */
function namesMetrics(column: Column, measured: Map<Column, Role>): boolean {
  const names = column.sample.map((cell) => textOf(cell) ?? '')
  return ![...measured.values()].includes('measure') && names.filter(hasDirection).length >= names.length / 2
}

function withoutArm(column: Column, arm: Column | undefined): IdPart {
  const after = arm && armSeparator(column, arm)
  return after ? { field: column.field as string, after } : idPartOf(column)
}

/** In a record with two sides, a verdict that names neither is about the current one. */
function ofCurrent(column: Column): Column {
  return { ...column, field: { sides: [null, column.field as string] } }
}

function ofParent(column: Column): Column {
  const field = column.field as string
  return field.startsWith('$') ? column : { ...column, field: `^.${field}` }
}
