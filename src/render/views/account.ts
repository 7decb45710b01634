// What was not checked, and how finely the rest was, in words: for the headline, and for the advice that goes with it.
import type { Account, Gap, Report } from '../../model/report.ts'
import { count, formatPercent } from '../../words/numbers.ts'
import { code, joined, type Phrase } from '../document.ts'
import { label } from './names.ts'
import type { ReportOptions } from './options.ts'

export const MOST_VARIANTS_NAMED = 3
const RUNS_TO_LEARN_NOISE = 3

type Tally = Account['unchecked'][number]
type Sensitivity = Pick<Report['summary'], 'detectablePercent' | 'coarse'>

const GAP_WORDS: Record<Exclude<Gap, 'variant-missing'>, (tally: Tally) => string> = {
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
  undecided: ({ metrics }) => count(metrics, 'timing is undecided', 'timings are undecided'),
  'known-failure': ({ cases }) => count(cases, 'known failure'),
  new: ({ cases }) => count(cases, 'new, not compared', 'new, not compared'),
}

/** One phrase for each reason that something was not checked. */
export function gapPhrases({ unchecked, incomplete }: Account, missingVariants: string[]): (Phrase | string)[] {
  const named = missingVariants.length <= MOST_VARIANTS_NAMED
  const variants = named ? joined(missingVariants.map(label), ', ') : [count(missingVariants.length, 'variant')]
  return [
    incomplete.length > 0 ? 'the results are incomplete' : '',
    variants.length > 0 ? [...variants, ' did not run'] : '',
    ...unchecked.map((tally) => (tally.why === 'variant-missing' ? '' : GAP_WORDS[tally.why](tally))),
  ]
}

/** `slowdowns above about 18% would typically show, but 2 cases need 70% or more`. It is a median, and no promise. */
export function sensitivityWords({ detectablePercent, coarse }: Sensitivity): string {
  if (detectablePercent === undefined) return ''
  const others = coarse && `, but ${count(coarse.cases, 'case needs', 'cases need')} ${about(coarse.percent)} or more`
  return `slowdowns above about ${about(detectablePercent)} would typically show${others ?? ''}`
}

/** Why speed was not checked finely enough, as the start of a headline. */
export function whyTooCoarse(report: Report): string {
  const cause = report.summary.limitedBy
  if (cause === 'settings') return 'the thresholds are too wide to tell'
  return cause === 'noise' ? 'too noisy to tell' : 'too early to tell'
}

/** `a timing typically has to be 100% slower to fail`. */
export function coarsenessWords({ detectablePercent = 0 }: Sensitivity): string {
  return `a timing typically has to be ${about(detectablePercent)} slower to fail`
}

/** What would let the next comparison check more. */
export function accountAdvice(report: Report, subject: ReportOptions['subject']): Phrase[] {
  const { tooCoarse, unchecked } = report.account
  const decide = ['To decide the rest, allow more ', code('rounds'), ' and a longer ', code('time-limit'), '.']
  const threads = ['To judge the cases with threads, leave ', code('pairing'), ' out: it then suits each case.']
  return [
    tooCoarse ? sharpen(report, subject === 'local') : [],
    unchecked.some(({ why }) => why === 'undecided') ? decide : [],
    unchecked.some(({ why }) => why === 'shared-core') ? threads : [],
  ]
}

function sharpen(report: Report, isLocal: boolean): Phrase {
  const lead = 'To see smaller slowdowns, '
  const cause = report.summary.limitedBy
  if (cause === 'settings') return [lead, 'lower ', code('threshold'), ' or ', code('min-change'), '.']
  const samples = cause === 'noise' ? 'more samples' : 'three or more samples'
  if (report.summary.sameMachine) {
    const history = isLocal ? [', or give earlier runs with ', code('--history')] : []
    return [lead, `take ${samples} of each case`, ...history, '.']
  }
  const oneJob = ['measure both commits, with ', code('run'), ' and ', code('pair-when: in-doubt'), '.']
  if (cause === 'noise') return [lead, 'use a steadier runner, or ', ...oneJob]
  return [lead, `wait for ${RUNS_TO_LEARN_NOISE} base-branch runs to learn the noise from, or `, ...oneJob]
}

/** `noise from 30 runs`, or how far learning has come. */
export function noiseSource({ summary, history }: Report): string {
  if (summary.learnedFromRuns > 0) return `noise from ${count(summary.learnedFromRuns, 'run')}`
  const learning = !summary.sameMachine && summary.comparedCases > 0 && history.length < RUNS_TO_LEARN_NOISE
  return learning ? `Learning noise: ${history.length} of ${RUNS_TO_LEARN_NOISE} runs` : ''
}

function about(percent: number): string {
  return formatPercent(Math.round(percent) || percent)
}
