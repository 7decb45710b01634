// Finds possible renames. A case that is gone and a new case with a similar name may be one case that was renamed and
// changed in the same commit.
import { distance } from 'fastest-levenshtein'
import { groupBy } from '../model/collections.ts'
import type { PossibleRename } from '../model/report.ts'
import { type Case, caseKey, type Run } from '../model/run.ts'
import type { Alignment, Match, Series } from './alignment.ts'
import { changePercent, metricOf, valueOf } from './values.ts'

/** Every gone case is tried against every new case, so only this many of each are considered. */
const MOST_CANDIDATES = 300
/** Similar names differ in at most this share of their letters (by Levenshtein distance). */
const MOST_EDITED = 0.5
const SHORTEST_STEM = 3
/** What a harness requires a name to start with: `Benchmark`, `BM_`, `test_`. */
const HARNESS_PREFIX = /^(?:benchmark|bench|bm|test)/

interface Candidate {
  old: Case
  match: Match
  edits: number
}

/** Pairs two cases only if each is closer to the other than to any third. The result is worst first. */
export function possibleRenamesOf({ matches, gone }: Alignment): PossibleRename[] {
  const added = gone.length > 0 ? matches.filter(({ baseline }) => !baseline).slice(0, MOST_CANDIDATES) : []
  const candidates = gone
    .slice(0, added.length > 0 ? MOST_CANDIDATES : 0)
    .flatMap((old) => added.filter((match) => isSameKind(old, match)).map((match) => ({ old, match })))
    .filter(({ old, match }) => areSimilarIds(old.id, match.current.id))
    .map((pair) => ({ ...pair, edits: editsBetween(pair.old.id, pair.match.current.id) }))

  const forOld = soleClosest(candidates, ({ old }) => old)
  return soleClosest(candidates, ({ match }) => match.current)
    .filter((candidate) => forOld.includes(candidate))
    .map(({ old, match }) => renameOf(old, match))
    .sort((a, b) => worseningOf(b) - worseningOf(a))
}

/** For each case, the candidate with the fewest edits. A case with a tie gets none. */
function soleClosest(candidates: Candidate[], caseOf: (candidate: Candidate) => Case): Candidate[] {
  return [...groupBy(candidates, caseOf).values()].flatMap((rivals) => {
    const [best, second] = rivals.toSorted((a, b) => a.edits - b.edits)
    return best!.edits === second?.edits ? [] : best!
  })
}

/**
 * The edit distance of two ids. Parts added at the end count as no edit, so that `parse` is equally close to
 * `parse/small` and `parse/large`.
 */
function editsBetween(a: string, b: string): number {
  return oneExtendsOther(a, b) ? 0 : distance(a, b)
}

function oneExtendsOther(a: string, b: string): boolean {
  return a.startsWith(`${b}/`) || b.startsWith(`${a}/`)
}

/**
 * Whether two cases are of one kind. Two benchmarks must share a gating metric. A test has no such metric, and pairs
 * only with another test, if neither failed.
 */
function isSameKind(old: Case, match: Match): boolean {
  if (old.variant !== match.current.variant) return false
  if (isBenchmark(old) || isBenchmark(match.current)) return sharedSeries(old, match).length > 0
  return old.status !== 'fail' && match.current.status !== 'fail'
}

function isBenchmark({ metrics = [] }: Case): boolean {
  return metrics.some(({ gate }) => gate !== false)
}

function sharedSeries(old: Case, { series }: Match): Series[] {
  return series.filter(({ metric, gates }) => {
    const before = metricOf(old, metric.name)
    return gates && before !== undefined && before.gate === metric.gate && before.unit === metric.unit
  })
}

/**
 * Whether two ids are similar. Only the parts in which they differ count, since a shared package makes any two ids look
 * alike.
 */
function areSimilarIds(a: string, b: string): boolean {
  if (oneExtendsOther(a, b)) return true
  const [partsA, partsB] = [a.split(/\/|::/), b.split(/\/|::/)]
  const [distinctA, distinctB] = [distinctPart(partsA, partsB), distinctPart(partsB, partsA)]
  // Ids that differ in a number, such as `sort/100` and `sort/1000`, are different cases.
  if (!shareArguments(partsA, partsB)) return false
  if (distinctA !== distinctB && distinctA.replace(/\d/g, '') === distinctB.replace(/\d/g, '')) return false
  const wasMoved = partsA.at(-1) === partsB.at(-1) && HARNESS_PREFIX.test(partsA.at(-1)!.toLowerCase())
  const [shorter, longer] = distinctA.length < distinctB.length ? [distinctA, distinctB] : [distinctB, distinctA]
  if (wasMoved || ((shorter === '' || shorter.length >= SHORTEST_STEM) && longer.includes(shorter))) return true
  return distance(distinctA, distinctB) <= MOST_EDITED * longer.length
}

/** Whether the parts that are numbers agree in order, as far as both ids have them. */
function shareArguments(partsA: string[], partsB: string[]): boolean {
  const numbersIn = (parts: string[]): string[] => parts.filter((part) => /^\d+$/.test(part))
  const otherParts = numbersIn(partsB)
  return numbersIn(partsA).every((number, i) => number === (otherParts[i] ?? number))
}

/** The parts of an id that the other id lacks, in lower case, and without punctuation or a harness's prefix. */
function distinctPart(parts: string[], otherParts: string[]): string {
  const plain = (part: string): string =>
    part
      .toLowerCase()
      .replace(HARNESS_PREFIX, '')
      .replace(/[^\p{L}\d]/gu, '')
  return parts
    .filter((part) => !otherParts.includes(part))
    .map(plain)
    .join('')
}

function renameOf(old: Case, match: Match): PossibleRename {
  const ids = { from: old.id, to: match.current.id, variant: old.variant }
  const changes = sharedSeries(old, match).map(({ metric, better }): PossibleRename => {
    const [baseline, current] = [valueOf(metricOf(old, metric.name)!), valueOf(metric)]
    const { name, unit } = metric
    return { ...ids, metric: name, unit, better, baseline, current, changePercent: changePercent(baseline, current) }
  })
  return changes.sort((a, b) => worseningOf(b) - worseningOf(a))[0] ?? { ...ids, metric: 'status' }
}

function worseningOf({ changePercent: percent = 0, better }: PossibleRename): number {
  return better === 'higher' ? -percent : percent
}

/**
 * Applies `renames` to a run. A case is not renamed if the run already has the new id, since renames stay in the
 * settings after they are merged.
 */
export function renamed(run: Run, renames: Map<string, string>): Run {
  if (renames.size === 0) return run
  const kept = new Set(run.cases.filter(({ id }) => !renames.has(id)).map(({ id, variant }) => caseKey(id, variant)))
  const cases = run.cases.map((item) => {
    const id = renames.get(item.id)
    if (id === undefined || kept.has(caseKey(id, item.variant))) return item
    kept.add(caseKey(id, item.variant))
    return { ...item, id }
  })
  return { ...run, cases }
}
