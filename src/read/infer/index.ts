// Infers mappings for a file, in five steps: find its groups of records (groups.ts), work out how to read each (plan.ts),
// choose those that are results (select.ts), write their mappings (write.ts), and account for the rest (left-out.ts).
// If a change reads the same files into other ids or values, raise `READER_REVISION` in ../revision.ts.
import { isObject } from '../../model/collections.ts'
import type { Mapping } from '../../model/mapping.ts'
import { NOT_RESULT_FILES } from '../../words/lexicon/layout.ts'
import { hasDirection } from '../../words/unit-in-name.ts'
import { has, wordsOf } from '../../words/vocabulary.ts'
import { baseName } from '../ids.ts'
import type { DataTable } from '../syntax/source.ts'
import { findEnvironment } from './claims.ts'
import { findGroups, type Group } from './groups.ts'
import { withIgnored } from './left-out.ts'
import { isDirectionColumn, isMetricName, isUnitColumn } from './long-form.ts'
import { type FileFacts, type GroupPlan, planGroup } from './plan.ts'
import { isComparison, isDirect, isSided, selectPlans } from './select.ts'
import { mappingsOf } from './write.ts'

export interface Inferred {
  mappings: Mapping[]
  /** Doubts that the data raises about the mappings. */
  warnings: string[]
  /** The fields that have no role ("not placed") and are only shown. A record that is a bare value goes by its JSONPath. */
  unplaced: string[]
}

const NOTHING: Inferred = { mappings: [], warnings: [], unplaced: [] }

/** Writes the mappings that read a file; none when it does not look like results. */
export function inferMappings(table: DataTable): Inferred {
  const { path, data } = table
  const fileName = baseName(path).replace(/(?:\.\w+){1,2}$/, '')
  if (has(wordsOf(fileName).slice(-1), NOT_RESULT_FILES)) return NOTHING
  const groups = findGroups(table)
  const fileFacts = fileFactsOf(groups, fileName)
  const plansOf = (mayCompare: boolean): { all: GroupPlan[]; selected: GroupPlan[] } => {
    const outside = { mayCompare, ...fileFacts }
    const plans = new Map<Group | undefined, GroupPlan>()
    for (const group of groups) plans.set(group, planGroup(group, plans.get(group.parent), outside))
    return { all: [...plans.values()], selected: selectPlans([...plans.values()], fileName) }
  }
  let plans = plansOf(true)
  if (plans.all.some(isSided) && !isComparison(plans.selected)) plans = plansOf(false)
  if (plans.selected.length === 0) return NOTHING

  return {
    ...withIgnored(writeAll(plans.all, plans.selected, data), table),
    warnings: plans.selected.flatMap(({ doubt }) => (doubt ? `${path}: ${doubt}` : [])),
  }
}

/** Writes the mappings of the selected plans, and then mappings for all other records, in which nothing gates. */
function writeAll(all: GroupPlan[], selected: GroupPlan[], data: unknown): Mapping[] {
  const hasSides = selected.some(isSided)
  // In a file with sides or arms, records that measure nothing themselves are the file's own comparison of them.
  const main = selected.filter((plan) => !hasSides || isSided(plan) || plan.measures.some(isDirect))
  const shown = all.filter((plan) => !main.includes(plan) && plan.group.columns.length > 0)
  for (const plan of shown) {
    plan.measures = plan.measures.filter(({ spec }) => spec.gate === false && (!hasSides || isSided(plan)))
    plan.checks = { 'same-id': plan.checks['same-id'], latest: plan.checks.latest }
  }
  const mappings = [...main, ...shown].flatMap((plan, i) =>
    mappingsOf(plan, main, i === 0 ? findEnvironment(data) : {}),
  )
  const lacksRoot = isObject(data) && !mappings.some(({ records, columns }) => records === '$' && !columns)
  return lacksRoot ? [...mappings, { records: '$', rest: true }] : mappings
}

/** What the file's top-level fields or its name say of all its records: `"metric": "latency"`, or `latency.json`. */
function fileFactsOf(groups: Group[], fileName: string): Omit<FileFacts, 'mayCompare'> {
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
