// The headline's words for what was not checked, and for how small a slowdown the rest could show.
import type { Account, Gap, Report, Row } from '../../model/report.ts'
import { count, formatPercent } from '../../words/numbers.ts'
import { joined, type Phrase } from '../document.ts'
import { onePerCase } from './findings.ts'
import { label } from './names.ts'
import { resourceOf } from './resources.ts'

export const MOST_VARIANTS_NAMED = 3
export const RUNS_TO_LEARN_NOISE = 3

type GapCount = Account['unchecked'][number]
type Sensitivity = Pick<Report['summary'], 'detectablePercent' | 'coarse'>

const GAP_WORDS: Record<Exclude<Gap, 'variant-missing' | 'undecided'>, (gap: GapCount) => string> = {
  'case-missing': ({ cases }) => count(cases, 'case no longer runs', 'cases no longer run'),
  'metric-missing': ({ metrics }) => count(metrics, 'metric is gone', 'metrics are gone'),
  'no-value': ({ metrics }) => count(metrics, 'metric has no value', 'metrics have no value'),
  failing: ({ cases }) =>
    count(cases, 'case still fails, and is not measured', 'cases still fail, and are not measured'),
  'no-baseline': ({ metrics }) => count(metrics, 'metric has no baseline value', 'metrics have no baseline value'),
  incomparable: ({ metrics }) => count(metrics, 'not comparable', 'not comparable'),
  'other-hardware': ({ metrics }) => count(metrics, 'timing is from other hardware', 'timings are from other hardware'),
  'unknown-direction': ({ metrics }) => `${count(metrics, 'number')} of unknown direction moved far`,
  'shown-only': ({ metrics }) =>
    `${count(metrics, 'metric that does not gate', 'metrics that do not gate')} got far worse`,
  'other-benchmark': ({ cases }) => count(cases, 'case is not like for like', 'cases are not like for like'),
  'shared-core': ({ cases }) => count(cases, 'case with threads ran on one core', 'cases with threads ran on one core'),
  'not-reached': ({ cases }) => count(cases, 'benchmark was not reached', 'benchmarks were not reached'),
  'known-failure': ({ cases }) => count(cases, 'known failure'),
  new: ({ cases }) => count(cases, 'new, not compared', 'new, not compared'),
}

/** One phrase for each reason that something was not checked. */
export function gapPhrases(
  { unchecked, incomplete }: Account,
  missingVariants: string[],
  undecided: Row[],
): (Phrase | string)[] {
  const named = missingVariants.length <= MOST_VARIANTS_NAMED
  const variants = named ? joined(missingVariants.map(label), ', ') : [count(missingVariants.length, 'variant')]
  return [
    incomplete.length > 0 ? 'the results are incomplete' : '',
    variants.length > 0 ? [...variants, ' did not run'] : '',
    ...unchecked.map((gap) => {
      if (gap.why === 'variant-missing') return ''
      return gap.why === 'undecided' ? undecidedWords(undecided) : GAP_WORDS[gap.why](gap)
    }),
  ]
}

/** `3 cases are undecided (1 looks worse)`. A case in which only memory is undecided is counted apart. */
function undecidedWords(rows: Row[]): string {
  const cases = onePerCase(rows.filter((row) => resourceOf(row) !== 'memory')).length
  const memoryOnly = onePerCase(rows).length - cases
  const worse = onePerCase(rows.filter(({ outcome }) => outcome === 'suspect')).length
  const aside = worse > 0 ? ` (${count(worse, 'looks worse', 'look worse')})` : ''
  if (cases === 0) return memoryOnly > 0 ? `memory is undecided in ${count(memoryOnly, 'case')}${aside}` : ''
  const memory = memoryOnly > 0 ? `, and so is memory in ${count(memoryOnly, 'more', 'more')}` : ''
  return `${count(cases, 'case is', 'cases are')} undecided${memory}${aside}`
}

/**
 * `slowdowns above about 18% would typically show, but 2 cases need 70% or more`. The first figure is the timings'
 * median.
 */
export function sensitivityWords({ detectablePercent, coarse }: Sensitivity): string {
  if (detectablePercent === undefined) return ''
  const others =
    coarse && `, but ${count(coarse.cases, 'case needs', 'cases need')} ${roundedPercent(coarse.percent)} or more`
  return `slowdowns above about ${roundedPercent(detectablePercent)} would typically show${others ?? ''}`
}

/** Why speed was not checked finely enough, as the start of a headline. */
export function whyTooCoarse(report: Report): string {
  const cause = report.summary.limitedBy
  if (cause === 'settings') return 'the thresholds are too wide to tell'
  return cause === 'noise' ? 'too noisy to tell' : 'too early to tell'
}

/** `a timing typically has to be 100% slower to fail`. */
export function coarsenessWords({ detectablePercent = 0 }: Sensitivity): string {
  return `a timing typically has to be ${roundedPercent(detectablePercent)} slower to fail`
}

/** `noise from 30 runs`, or `Learning noise: 1 of 3 runs` while there are too few. */
export function noiseSource({ summary, history }: Report): string {
  if (summary.learnedFromRuns > 0) return `noise from ${count(summary.learnedFromRuns, 'run')}`
  const learning = !summary.sameMachine && summary.comparedCases > 0 && history.length < RUNS_TO_LEARN_NOISE
  return learning ? `Learning noise: ${history.length} of ${RUNS_TO_LEARN_NOISE} runs` : ''
}

function roundedPercent(percent: number): string {
  return formatPercent(Math.round(percent) || percent)
}
