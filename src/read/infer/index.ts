// Infers a mapping for a file, in four steps: find its groups of records (groups.ts), work out how to read each
// (plan.ts), keep those that are results (select.ts), and write their mappings (write.ts).
import type { Mapping } from '../../model/mapping.ts'
import { NOT_RESULT_FILES } from '../../words/lexicon/layout.ts'
import { hasDirection } from '../../words/unit-in-name.ts'
import { has, wordsOf } from '../../words/vocabulary.ts'
import type { Table } from '../syntax/source.ts'
import { findEnvironment } from './claims.ts'
import { gates } from './gating.ts'
import { DEPTH_LIMIT, findGroups, type Group } from './groups.ts'
import { isDirectionColumn, isMetricName, isUnitColumn } from './long-form.ts'
import { type Outside, type Plan, planGroup } from './plan.ts'
import { isComparison, isSided, selectPlans, withoutCommentary } from './select.ts'
import { mappingsOf } from './write.ts'

export interface Inferred {
  mappings: Mapping[]
  /** What the data puts in doubt, and what lies too deep to read: that is seldom more than detail. */
  warnings: string[]
  /** The other limits that left something unread. */
  incomplete: string[]
  /** The names of the numbers with no direction that the mappings leave out. */
  unshown: string[]
}

/** Writes the mappings that read a file; none when it does not look like results. */
export function inferMappings(table: Table): Inferred {
  const { path, data } = table
  const fileName = path
    .split('/')
    .at(-1)!
    .replace(/(?:\.\w+){1,2}$/, '')
  if (has(wordsOf(fileName).slice(-1), NOT_RESULT_FILES))
    return { mappings: [], warnings: [], incomplete: [], unshown: [] }
  const found = findGroups(table)
  const groups = found.groups.filter(({ records }) => records.length > 0)
  const aboutFile = outsideOf(groups, fileName)
  const plansOf = (mayCompare: boolean, heedsWords = true): Plan[] => {
    const outside = { mayCompare, heedsWords, ...aboutFile }
    const plans = new Map<Group | undefined, Plan>()
    for (const group of groups) plans.set(group, planGroup(group, plans.get(group.parent), outside))
    return selectPlans([...plans.values()], fileName)
  }
  let selected = plansOf(true)
  if (selected.some(isSided)) selected = isComparison(selected) ? withoutCommentary(selected) : plansOf(false)
  if (!selected.some(({ measures }) => measures.some(gates))) {
    const unheeding = plansOf(false, false)
    if (unheeding.some(({ measures }) => measures.some(gates))) selected = unheeding
  }
  const environment = findEnvironment(data)
  const unread = [...found.unread]
  const describe = ([limit, place]: [string, string]): string =>
    `${path}: inference stops at ${limit}, so ${place} and any more like it were not read. If they are results, name them in a \`read:\` mapping.`
  return {
    mappings: selected.flatMap((plan, index) => mappingsOf(plan, selected, index === 0 ? environment : {})),
    warnings: [
      ...selected.flatMap(({ doubts }) => doubts.map((doubt) => `${path}: ${doubt}`)),
      ...unread.filter(([limit]) => limit === DEPTH_LIMIT).map(describe),
    ],
    incomplete: unread.filter(([limit]) => limit !== DEPTH_LIMIT).map(describe),
    unshown: selected.flatMap(({ unshown }) => unshown),
  }
}

/** What the top of the file, or its name, says of all its records: `"metric": "latency"`, or `latency.json`. */
function outsideOf(groups: Group[], fileName: string): Omit<Outside, 'mayCompare' | 'heedsWords'> {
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
