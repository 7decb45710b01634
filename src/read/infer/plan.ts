// Works out how to read one group of records, given how its parent is read.
import type { Condition, Field, IdPart, Mapping } from '../../model/mapping.ts'
import { listOf } from '../../model/run.ts'
import { CONTAINERS, FILES, SETTINGS } from '../../words/lexicon/layout.ts'
import { isScore } from '../../words/metric-names.ts'
import { hasDirection } from '../../words/unit-in-name.ts'
import { has, only } from '../../words/vocabulary.ts'
import { textOf } from '../mapping/cells.ts'
import { dependsOnSide } from '../mapping/fields.ts'
import { isRound } from '../syntax/numbers.ts'
import { claimColumns, type Claims } from './claims.ts'
import { type Column, columnOf, distinctTexts, numbersOf, sparseField } from './columns.ts'
import type { Group } from './groups.ts'
import { findOwnName, isIncidental, isName, isNameInDigits } from './id-columns.ts'
import { chooseIdentity, idPartOf } from './identity.ts'
import { isMetricName } from './long-form.ts'
import type { Measure } from './measures.ts'
import { chooseMeasures } from './metrics.ts'
import { type Partition, refine, whole } from './partition.ts'
import { unitInfoOf, type Role, roleOf } from './roles.ts'
import { armSeparator, type SideNames } from './sides.ts'

export interface GroupPlan {
  group: Group
  parent?: GroupPlan
  /** The group's own parts of the id. As with `arm`, `exclude` and `work`, the parents' parts are in their own plans. */
  id: IdPart[]
  arm?: string
  exclude: Condition[]
  work: (Field & {})[]
  /** Whether the id includes a name, and not only parameters. */
  isNamed: boolean
  sides?: SideNames
  partition: Partition
  units: Column[]
  context?: string
  hardware: Record<string, string>
  measures: Measure[]
  /** The columns that only describe one of the measures. */
  statistics: Column[]
  doubt?: string
  /** The mapping's keys for statuses and outputs, and for records with one id. */
  checks: Claims['mapping'] & Pick<Mapping, 'same-id' | 'latest'>
}

/** What the file says of all its records, outside the records themselves. */
export interface FileFacts {
  /** Whether the file may hold sides or arms. */
  mayCompare: boolean
  units: Column[]
  better?: Column
  context?: string
}

export function lineageOf(plan: GroupPlan): GroupPlan[] {
  return plan.parent ? [...lineageOf(plan.parent), plan] : [plan]
}

export function planGroup(group: Group, parent: GroupPlan | undefined, outside: FileFacts): GroupPlan {
  const key = keyColumn(group)
  const { free, arm, longForm, isPaired, ...claims } = claimColumns(group, key, outside.mayCompare)
  const roles = new Map(free.filter(isNumeric).map((column) => [column, roleOf(column)]))
  const inherited = refine(inheritedPartition(group, parent), ...listOf(key), ...listOf(arm))
  const start = refine(inherited, ...listOf(longForm.name))
  const identity = group.kind === 'single' ? undefined : chooseIdentity(free, roles, start, key !== undefined)
  const idColumns = identity?.columns ?? (group.keys.length === 0 ? findOwnName(free) : [])
  if (identity?.partition.count === 1 && claims.mapping.status) idColumns.push(...serialOf(roles))
  const areFiles = [...listOf(key), ...idColumns].some(namesFiles)
  const givenSizes = areFiles ? [] : findGivenSizes(roles).filter((column) => !idColumns.includes(column))
  for (const column of [...idColumns, ...givenSizes]) roles.delete(column)

  // A number that both sides share cannot differ between them.
  const measured = new Map([...roles].filter(([{ field }]) => !isPaired || dependsOnSide(field)))
  const context = group.heading ?? group.keys.findLast(hasDirection) ?? parent?.context ?? outside.context
  const units = [...longForm.units, ...(parent?.units.map(ofParent) ?? outside.units)]
  const name = longForm.name ?? [...listOf(key), ...idColumns].find((column) => namesMetrics(column, measured, units))
  const better = longForm.better ?? outside.better
  const keyIsName = key && key !== arm && !(distinctTexts(key).size === 1 && isIncidental(String(key.cells[0])))
  return {
    group,
    parent,
    id: [...(keyIsName ? [key] : []), ...idColumns].map((column) => withoutArm(column, arm)),
    arm: arm?.field as string | undefined,
    exclude: claims.exclude,
    work: [...listOf(claims.input), ...(isPaired ? [] : [...fixedParameters(roles), ...givenSizes])].map(sparseField),
    isNamed: key !== undefined || idColumns.some(isName),
    sides: claims.sides,
    partition: identity?.partition ?? inherited,
    units,
    context,
    hardware: claims.hardware,
    ...chooseMeasures(measured, { name, units, better, context, isHeaded: group.heading !== undefined, areFiles }),
    doubt: identity?.doubt,
    checks: { ...identity?.sameId, ...claims.mapping },
  }
}

function isNumeric(column: Column): boolean {
  return /number/.test(column.kind) && !isNameInDigits(column)
}

/** A column of the records' keys, for a map or for a table whose rows are named. */
function keyColumn({ kind, records }: Group): Column | undefined {
  const isKeyed = kind === 'map' || (kind === 'columns' && records.some(({ key }) => !/^\d+$/.test(String(key))))
  if (!isKeyed) return undefined
  const keys = records.map(({ key }) => key)
  return { ...columnOf(['name'], keys), field: '~', kind: 'text' }
}

function inheritedPartition({ records }: Group, parent: GroupPlan | undefined): Partition {
  if (!parent) return whole(records.length)
  const classes = new Map(parent.group.records.map((record, index) => [record, parent.partition.classes[index]]))
  return refine(whole(records.length), { cells: records.map((record) => classes.get(record.parent!)) })
}

/** The column that numbers the records. It tells apart records with a status and no name, as in an evaluation. */
function serialOf(roles: Map<Column, Role>): Column[] {
  const isSerial = ({ leaf }: Column, role?: Role): boolean =>
    role === 'serial' ? !leaf.includes('request') : role === 'repetition' && leaf[0] === 'sample'
  return listOf([...roles.keys()].find((column) => isSerial(column, roles.get(column))))
}

/** The constant parameters outside the id. If one differs in the baseline, the two runs did not do the same work. */
function fixedParameters(roles: Map<Column, Role>): Column[] {
  const isFixed = ([column, role]: [Column, Role]): boolean =>
    role === 'parameter' &&
    (column.above.length === 0 || only(column.above, SETTINGS)) &&
    !only(column.above, CONTAINERS) &&
    distinctTexts(column).size === 1 &&
    (column.cells.length > 1 || numbersOf(column).every(isRound))
  return [...roles].filter(isFixed).map(([column]) => column)
}

/** The sizes that are inputs: round ones beside a measure, unless they have a unit and stand among the results. */
function findGivenSizes(roles: Map<Column, Role>): Column[] {
  const first = [...roles.values()].indexOf('measure')
  const isGiven = (column: Column, index: number): boolean =>
    roles.get(column) === 'size' && numbersOf(column).every(isRound) && (index < first || !unitInfoOf(column).unit)
  return first < 0 ? [] : [...roles.keys()].filter(isGiven)
}

function namesFiles({ kind, leaf, sample }: Column): boolean {
  return kind === 'text' && (has(leaf, FILES) || sample.every((cell) => /\w\.[a-z]\w{0,4}$/.test(String(cell))))
}

/** Whether the column that names the case names the metric too, as in `{ name: "p50_latency_ms", value: 12 }`. */
function namesMetrics(column: Column, measured: Map<Column, Role>, units: Column[]): boolean {
  const names = column.sample.map((cell) => textOf(cell) ?? '')
  // Even where the units give most directions, a score such as `accuracy` in % gets its own only from its name.
  const isNeeded = units.length > 0 && names.some((name) => isScore(name, undefined))
  return (
    ![...measured].some(([{ name }, role]) => role === 'measure' && (!isMetricName(column) || hasDirection(name))) &&
    (isNeeded || names.filter(hasDirection).length >= names.length / 2)
  )
}

function withoutArm(column: Column, arm: Column | undefined): IdPart {
  const after = arm && armSeparator(column, arm)
  return after ? { field: column.field as string, after } : idPartOf(column)
}

function ofParent(column: Column): Column {
  const field = column.field as string
  return field.startsWith('$') ? column : { ...column, field: `^.${field}` }
}
