// Writes a plan as the mapping that a person could have written.
import { isObject } from '../../model/collections.ts'
import type { IdPart, Mapping, MetricMapping } from '../../model/mapping.ts'
import { listOf } from '../../model/run.ts'
import { CONTAINERS } from '../../words/lexicon/layout.ts'
import { directionOf, isScore } from '../../words/metric-names.ts'
import { only } from '../../words/vocabulary.ts'
import type { Column } from './columns.ts'
import type { Measure } from './measures.ts'
import { lineageOf, type GroupPlan } from './plan.ts'
import { statedUnit } from './roles.ts'
import { isGeneric } from './shapes.ts'
import { oneOrAll } from './statuses.ts'

/** The mappings of a plan. Ids must be unique among the `selected` plans. Any other plan is named after its keys. */
export function mappingsOf(plan: GroupPlan, selected: GroupPlan[], environment: Record<string, string>): Mapping[] {
  const named = plan.measures.filter(({ spec }) => spec.name)
  if (named.length < 2) return [mappingOf(plan, plan.measures, selected, environment)]
  // Columns that take their metric's name from the same row are different cases.
  return plan.measures.map((measure, index) => {
    const { rest, ignore, ...mapping } = mappingOf(plan, [measure], selected, environment)
    const id = [...listOf(mapping.id), { text: measure.column.name }]
    return { ...mapping, id, ...(index === 0 && { rest, ignore }) }
  })
}

function mappingOf(
  plan: GroupPlan,
  measures: Measure[],
  selected: GroupPlan[],
  fileEnvironment: Record<string, string>,
): Mapping {
  const lineage = lineageOf(plan)
  /** Collects a property from the plan and its parents, with each parent's fields reached through `^`. */
  const gather = <T>(pick: (plan: GroupPlan) => T[]): T[] =>
    lineage.flatMap((member, index) => pick(member).map((item) => lifted(item, lineage.length - 1 - index)))
  const id = gather((member) => [...labelOf(member, selected), ...member.id])
  const [arm] = gather((member) => (member.arm === undefined ? [] : [member.arm]))
  const sides = lineage.findLast((member) => member.sides)?.sides
  const exclude = gather((member) => member.exclude)
  const work = plan.work.length > 0 ? plan.work : gather((member) => member.work)
  const statistics = plan.statistics
    .filter(({ field }) => !measures.some(({ spec }) => spec.spread === field))
    .flatMap(({ field, samples }) => samples ?? (isObject(field) && 'sides' in field ? field.sides : field)) as string[]
  const environment = { ...fileEnvironment, ...plan.hardware }
  return {
    records: plan.group.path,
    ...(plan.group.kind === 'columns' && { columns: true }),
    ...(id.length > 0 && { id: oneOrAll(id) }),
    ...(arm !== undefined && { arm }),
    ...(sides && { sides }),
    ...(exclude.length > 0 && { exclude: oneOrAll(exclude) }),
    ...plan.checks,
    ...(work.length > 0 && { work: oneOrAll(work) }),
    ...(measures.length > 0 && { metrics: metricsMapping(measures, plan.context) }),
    rest: true,
    ...(statistics.length > 0 && { ignore: { statistics } }),
    ...(Object.keys(environment).length > 0 && { environment }),
  }
}

/** An id part made of the group's keys, if its ids could otherwise be taken for those of another group. */
function labelOf(plan: GroupPlan, selected: GroupPlan[]): IdPart[] {
  const { keys, kind } = plan.group
  const telling = (member: GroupPlan): string => member.group.keys.filter((key) => !isGeneric(key)).join('/')
  const siblings = [...new Set(selected.flatMap(lineageOf))].filter(({ parent }) => parent === plan.parent)
  if (!siblings.includes(plan))
    return keys.length > 0 || (kind !== 'single' && !plan.parent) ? [{ text: keys.join('/') || 'other' }] : []
  const namesakes = siblings.filter(
    (other) => other.id.length > 0 && other.group.kind !== 'single' && telling(other) === telling(plan),
  )
  const isAmbiguous =
    plan.id.length > 0 ? namesakes.indexOf(plan) > 0 : siblings.length > 1 || selected.includes(plan.parent!)
  const isNeeded = siblings.length > 1 || kind === 'single'
  const text = isAmbiguous ? keys.join('/') : isNeeded ? telling(plan) : ''
  return text ? [{ text }] : []
}

/** Rewrites a path, or an object with a path under `field`, for use in a record that is nested `levels` deeper. */
function lifted<T>(item: T, levels: number): T {
  if (typeof item === 'string') return ('^.'.repeat(levels) + item) as T
  const hasField = typeof item === 'object' && item !== null && 'field' in item
  return hasField ? { ...item, field: lifted(item.field, levels) } : item
}

/** The mapping's `metrics`, without the details that applying the mapping would work out by itself. */
function metricsMapping(measures: Measure[], context: string | undefined): Mapping['metrics'] {
  const shortNames = measures.map(({ column }) => shortNameOf(column) || (context ?? 'value'))
  const isUnique = new Set(shortNames).size === shortNames.length
  const entries = measures.map(({ column, unit, better, category, spec }, index): [string, MetricMapping] => {
    const key = isUnique ? shortNames[index]! : column.name
    const stated = statedUnit(column, key)
    const isImplied = better === undefined || spec.unit !== undefined || better === directionOf(key, unit)
    return [
      key,
      {
        ...((column.samples ?? column.field !== key) && { value: column.samples ?? column.field }),
        ...(unit !== undefined && unit !== stated && { unit }),
        ...(!isImplied && { better }),
        ...(category === 'score' && spec.unit === undefined && !isScore(key, unit) && { area: 'correctness' }),
        ...spec,
      },
    ]
  })
  const isPlain = entries.every(([, spec]) => Object.keys(spec).length === 0)
  const briefly = (spec: MetricMapping): MetricMapping | string =>
    typeof spec.value === 'string' && Object.keys(spec).length === 1 ? spec.value : spec
  return isPlain ? entries.map(([key]) => key) : Object.fromEntries(entries.map(([key, spec]) => [key, briefly(spec)]))
}

/** The column's name without the generic keys above it: `result.stats.time` is called `time`. */
function shortNameOf({ name, above }: Column): string {
  return only(above, CONTAINERS) ? name.slice(name.lastIndexOf('.') + 1) : name
}
