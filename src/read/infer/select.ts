// Chooses which groups of a file are its results, and which of their measures gate.
import { max, mean, median, min, sum } from 'simple-statistics'
import { BENCHMARKS, RESULTS, TESTS } from '../../words/lexicon/layout.ts'
import { MEASURED_NAME, MEASURED_SIZE, WHOLE_RUN_TIME } from '../../words/lexicon/measures.ts'
import { REPEATS } from '../../words/lexicon/roles.ts'
import { has, only, wordsOf } from '../../words/vocabulary.ts'
import { flagOf } from '../mapping/rest.ts'
import { isRound } from '../syntax/numbers.ts'
import { type Column, numbersOf } from './columns.ts'
import { demoteTestDurations, gates, FILE_ROUNDING } from './gating.ts'
import type { Measure } from './measures.ts'
import { lineageOf, type GroupPlan } from './plan.ts'
import { isGeneric, isSummary } from './shapes.ts'

/** Numbers under more keys than this are details, once the file has other results. */
const DEEPEST_RESULT = 2

/** The plans whose records are the file's cases. Measures that only sum up other measures are kept from gating. */
export function selectPlans(plans: GroupPlan[], fileName: string): GroupPlan[] {
  const wordsAround = (plan: GroupPlan): string[] => [fileName, ...keysOf(plan)].flatMap(wordsOf)
  const found = plans.filter((plan) => looksLikeResults(plan, has(wordsAround(plan), RESULTS)))
  const hasMainResults = found.some((plan) => plan.group.kind !== 'single' && plan.measures.some(isDirect))
  for (const plan of found) {
    const words = wordsAround(plan)
    const isSection = plan.group.kind === 'single' && hasMainResults
    if (isSection || (isPassOrFail(plan) && !has(words, BENCHMARKS) && !isBenchmark(plan))) {
      demoteTestDurations(plan.measures, isSection || has(words, TESTS))
    }
    if (hasMainResults) plan.measures = plan.measures.filter((measure) => !isDetail(measure, plan))
  }
  const summaries = found.filter((plan) => demoteSummaries(plan, found))
  return found.filter((plan) => {
    const isAside = summaries.includes(plan) || (plan.group.kind === 'single' && hasMainResults)
    const counts = (measure: Measure): boolean => !isAside || gates(measure) || measure.category === 'score'
    return plan.measures.some(counts) || (plan.checks.status ?? plan.checks.error) !== undefined
  })
}

export function isSided(plan: GroupPlan): boolean {
  return lineageOf(plan).some(({ sides, arm }) => sides ?? arm)
}

/** Whether the file is mainly a comparison: more of its records have sides or arms than are plain results. */
export function isComparison(plans: GroupPlan[]): boolean {
  const recordCount = (some: GroupPlan[]): number => some.reduce((sum, { group }) => sum + group.records.length, 0)
  const plain = plans.filter((plan) => !isSided(plan) && plan.measures.some(isDirect))
  return recordCount(plans.filter(isSided)) > recordCount(plain)
}

function keysOf(plan: GroupPlan): string[] {
  return lineageOf(plan).flatMap(({ group }) => group.keys)
}

/** Whether a measure is a detail beside the main results: a speed-up, or a deeply nested number that is no timing. */
function isDetail(measure: Measure, plan: GroupPlan): boolean {
  const { category, column, spec } = measure
  if (column.words.includes('speedup')) return gates(measure)
  if (plan.group.kind === 'single' && column.above.length > DEEPEST_RESULT) return !/time|rate/.test(category)
  const depth = keysOf(plan).filter((key) => !isGeneric(key)).length
  return depth > DEEPEST_RESULT && !/time|rate/.test(category) && spec.tolerance === undefined
}

/** Whether the measure gates and was measured directly, unlike a speed-up. */
export function isDirect(measure: Measure): boolean {
  return gates(measure) && !measure.column.words.includes('speedup')
}

function looksLikeResults(plan: GroupPlan, isAnnounced: boolean): boolean {
  const { group, measures, checks, isNamed, id, partition } = plan
  const isFractional = ({ column }: Measure): boolean => !numbersOf(column).every(Number.isInteger)
  // Settings have times and sizes too, but round ones.
  const isMeasured = (measure: Measure): boolean =>
    isAnnounced || MEASURED_NAME.test(measure.column.name) || !numbersOf(measure.column).every(isRound)
  const directed = measures.filter(gates)
  if (group.kind === 'single') {
    const isSection = group.keys.length > 0 && checks.status !== undefined
    const isUsed = (measure: Measure): boolean =>
      measure.category !== 'size' || isAnnounced || MEASURED_SIZE.test(measure.column.name)
    return isSection || directed.filter(isUsed).some(isMeasured) || (isAnnounced && measures.some(isFractional))
  }
  if (checks.error !== undefined && id.length > 0 && only(group.keys.flatMap(wordsOf), TESTS)) return true
  if (checks.status !== undefined && (id.length > 0 || measures.length > 0)) return true
  const isTable = group.kind === 'list' && !group.parent && group.keys.length === 0
  const isTelling = id.length > 0 || directed.some(({ category }) => category !== 'size')
  if (directed.length > 0 && isTelling && (isTable || directed.some(isMeasured))) return true
  if (measures.length === 0) return false
  if (isAnnounced || measures.some(({ statistic }) => /samples|median|mean/.test(statistic))) return true
  if (id.length > 0 && isTable && (isNamed || group.columns.length === 2)) return true
  const isKeyed = isNamed || (id.length > 0 && partition.count === group.records.length)
  const isSnapshot = group.kind === 'map' && group.keys.length === 0 && group.columns[0]?.field === '@'
  return (isKeyed && measures.some(isFractional)) || (isSnapshot && measures.some(isIrregular))
}

/** Whether there are several numbers, and most are not ones that someone would choose. */
function isIrregular({ column }: Measure): boolean {
  const numbers = numbersOf(column)
  return numbers.filter((value) => !isRound(value)).length > Math.max(2, numbers.length / 2)
}

function isPassOrFail({ group, checks }: GroupPlan): boolean {
  const saysPass = (cell: unknown): boolean => typeof cell === 'string' && /^(?:pass|fail)(?:ed)?$/i.test(cell)
  const isVerdict = group.columns.some(({ leaf, sample }) => /^pass(?:ed)?$/.test(leaf.join()) || sample.some(saysPass))
  return checks.status === undefined ? checks.error !== undefined && has(group.keys.flatMap(wordsOf), TESTS) : isVerdict
}

/** Whether records with a pass or a failure are benchmarks all the same. A test runs once, and has no throughput. */
function isBenchmark({ group, measures, partition }: GroupPlan): boolean {
  const isRepeated = partition.count > 1 && partition.count <= group.records.length / 2
  return (
    isRepeated ||
    group.columns.some(({ leaf, kind }) => /^bench/.test(leaf[0] ?? '') || (kind === 'number' && has(leaf, REPEATS))) ||
    measures.some(({ category }) => category === 'rate')
  )
}

/**
 * Stops totals and averages over cases from gating, since they move whenever a case is added or removed. Returns
 * whether the plan sums up the whole file.
 */
function demoteSummaries(plan: GroupPlan, plans: GroupPlan[]): boolean {
  const { group } = plan
  const sumsUp = (candidate: GroupPlan): boolean => keysOf(candidate).some(isSummary)
  const sumsUpFile = sumsUp(plan) || (group.kind === 'single' && group.keys.length === 0)
  const isWithin = ({ group: { path } }: GroupPlan): boolean =>
    path.startsWith(group.path) && /^[.[]/.test(path.slice(group.path.length))
  const covered = plans.filter(
    (other) => other.group.kind !== 'single' && !sumsUp(other) && (sumsUpFile || isWithin(other)),
  )
  if (covered.length === 0) return false
  const parts = covered.flatMap(({ measures }) => measures.filter(gates))
  const verdicts = covered.flatMap((other) => other.group.columns).filter(({ kind }) => /boolean|text/.test(kind))
  const hasVerdicts = covered.some(({ checks }) => checks.status !== undefined || checks.error !== undefined)
  plan.measures = plan.measures.filter(({ category, spec, column, statistic, subject }) => {
    const alike = parts.filter((part) => part.category === category)
    const isOfParts = alike.some((part) => part.subject.join() === subject.join())
    const isNamedSo = group.kind !== 'single' || sumsUp(plan) || column.words.some(isSummary)
    const seemsSo =
      category === 'score'
        ? isOfParts || hasVerdicts
        : (isNamedSo && alike.length > 0) || (isOfParts && statistic !== 'plain')
    const isTotal = category === 'time' && parts.length > 0 && WHOLE_RUN_TIME.test(column.name)
    if (spec.gate === false || !(isTotal || (seemsSo && category !== 'unknown' && spec.tolerance === undefined)))
      return true
    const columns = [...alike.map((part) => part.column), ...verdicts]
    const isSure =
      group.kind === 'single' ? isAggregateOf(columns, numbersOf(column)[0]!) : isOfParts || category === 'score'
    if (isTotal || isSure) spec.gate = false
    // A measure that only seems to be a summary is left unplaced. A score stays: it is what an evaluation is for.
    return spec.gate === false || category === 'score'
  })
  if (sumsUpFile && hasVerdicts) plan.checks = {}
  return sumsUpFile
}

/** Whether the value, in some decimal unit, is a column's sum, centre or extreme, or counts its trues or falses. */
function isAggregateOf(columns: Column[], value: number): boolean {
  const isIt = (aggregate: number): boolean =>
    value === aggregate || [1, 1e-3, 1e2, 1e3].some((unit) => Math.abs(value / unit / aggregate - 1) < FILE_ROUNDING)
  return columns.some((column) => {
    const flags = column.sample.flatMap((cell) => flagOf(cell) ?? [])
    const lists = flags.length > 0 ? [flags.map(Number), flags.map((flag) => Number(!flag))] : [numbersOf(column)]
    return lists.some((list) => list.length > 0 && [sum, mean, median, min, max].some((of) => isIt(of(list))))
  })
}
