import type { IdPart, Mapping } from '../../model/mapping.ts'
import { NOT_RESULT_FILES } from '../../words/lexicon/layout.ts'
import { has, wordsOf } from '../../words/vocabulary.ts'
import type { Table } from '../syntax/source.ts'
import { findEnvironment } from './environment.ts'
import { findGroups, type Group } from './groups.ts'
import { isDirectionColumn, isMetricName, isUnitColumn } from './long-form.ts'
import { metricsMapping } from './metrics.ts'
import { oneOrAll } from './outcome.ts'
import { lineageOf, type Outside, type Plan, planGroup } from './plan.ts'
import { isComparison, isSided, selectPlans, withoutCommentary } from './select.ts'
import { hasDirection, isGeneric } from './shapes.ts'

export interface Inferred {
  mappings: Mapping[]
  /** The limits that left something unread. */
  warnings: string[]
  /** The names of the numbers with no direction that the mappings leave out. */
  unshown: string[]
}

/** Writes the mappings that read a file; none when it does not look like results. */
export function inferMappings({ path, data }: Table): Inferred {
  const fileName = path
    .split('/')
    .at(-1)!
    .replace(/(?:\.\w+){1,2}$/, '')
  if (has(wordsOf(fileName).slice(-1), NOT_RESULT_FILES)) return { mappings: [], warnings: [], unshown: [] }
  const found = findGroups(data)
  const groups = found.groups.filter(({ rows }) => rows.length > 0)
  const aboutFile = outsideOf(groups, fileName)
  const plansOf = (mayCompare: boolean): Plan[] => {
    const outside = { mayCompare, ...aboutFile }
    const plans = new Map<Group | undefined, Plan>()
    for (const group of groups) plans.set(group, planGroup(group, plans.get(group.parent), outside))
    return selectPlans([...plans.values()], fileName)
  }
  let selected = plansOf(true)
  if (selected.some(isSided)) selected = isComparison(selected) ? withoutCommentary(selected) : plansOf(false)
  const environment = findEnvironment(data)
  return {
    mappings: selected.map((plan, index) => mappingOf(plan, selected, index === 0 ? environment : {})),
    warnings: Array.from(
      found.unread,
      ([limit, place]) =>
        `${path}: inference stops at ${limit}, so ${place} and any more like it were not read. If they are results, name them in a \`read:\` mapping.`,
    ),
    unshown: selected.flatMap(({ unshown }) => unshown),
  }
}

/** What the top of the file, or its name, says of all its records: `"metric": "latency"`, or `latency.json`. */
function outsideOf(groups: Group[], fileName: string): Omit<Outside, 'mayCompare'> {
  const root = groups.find(({ kind, keys }) => kind === 'single' && keys.length === 0)
  const columns = root?.columns.map((column) => ({ ...column, field: `$.${column.name}` })) ?? []
  const texts = columns.filter(({ kind }) => kind === 'text')
  const metricNames = texts.filter(isMetricName).map(({ cells }) => String(cells[0]))
  return {
    units: texts.filter(isUnitColumn),
    better: columns.find((column) => isDirectionColumn(column) && column.leaf.includes('better')),
    context: [...metricNames, ...wordsOf(fileName)].find(hasDirection),
  }
}

function mappingOf(plan: Plan, selected: Plan[], fileEnvironment: Record<string, string>): Mapping {
  const lineage = lineageOf(plan)
  /** What the plan and its parents say, with each parent's fields reached through `^`. */
  const gather = <T>(pick: (plan: Plan) => T[]): T[] =>
    lineage.flatMap((member, index) => pick(member).map((item) => lifted(item, lineage.length - 1 - index)))
  const id = gather((member) => [...labelOf(member, selected), ...member.id])
  const [arm] = gather((member) => (member.arm === undefined ? [] : [member.arm]))
  const sides = lineage.findLast((member) => member.sides)?.sides
  const exclude = gather((member) => member.exclude)
  const work = plan.work.length > 0 ? plan.work : gather((member) => member.work)
  const environment = { ...fileEnvironment, ...plan.hardware }
  return {
    records: plan.group.path,
    ...(plan.group.kind === 'columns' && { columns: true }),
    ...(id.length > 0 && { id: oneOrAll(id) }),
    ...(arm !== undefined && { arm }),
    ...(sides && { sides }),
    ...(exclude.length > 0 && { exclude: oneOrAll(exclude) }),
    ...plan.rest,
    ...(work.length > 0 && { work: oneOrAll(work) }),
    ...(plan.measures.length > 0 && { metrics: metricsMapping(plan.measures, plan.context) }),
    ...(Object.keys(environment).length > 0 && { environment }),
  }
}

/** The group's place in the file, where its ids could otherwise be taken for those of another group. */
function labelOf(plan: Plan, selected: Plan[]): IdPart[] {
  const { keys, kind } = plan.group
  const telling = (member: Plan): string => member.group.keys.filter((key) => !isGeneric(key)).join('/')
  const siblings = [...new Set(selected.flatMap(lineageOf))].filter(({ parent }) => parent === plan.parent)
  const namesakes = siblings.filter(
    (other) => other.id.length > 0 && other.group.kind !== 'single' && telling(other) === telling(plan),
  )
  const isAmbiguous =
    plan.id.length > 0 ? namesakes.indexOf(plan) > 0 : siblings.length > 1 || selected.includes(plan.parent!)
  const isNeeded = siblings.length > 1 || kind === 'single'
  const text = isAmbiguous ? keys.join('/') : isNeeded ? telling(plan) : ''
  return text ? [{ text }] : []
}

/** A path, or an object with one under `field`, as seen from `levels` records further in. */
function lifted<T>(item: T, levels: number): T {
  if (typeof item === 'string') return ('^.'.repeat(levels) + item) as T
  const hasField = typeof item === 'object' && item !== null && 'field' in item
  return hasField ? { ...item, field: lifted(item.field, levels) } : item
}
