// How to measure so that the next comparison can tell more. It names flags to the command's user and inputs to the
// action's.
import { SAME_IN_EVERY_RUN } from '../../compare/decide.ts'
import type { Gap, Report, Row } from '../../model/report.ts'
import { count } from '../../words/numbers.ts'
import { code, joined, type Phrase, type Span } from '../document.ts'
import { RUNS_TO_LEARN_NOISE } from './account.ts'
import type { ReportOptions } from './options.ts'

/** The next step for the rows that the rounds left undecided, or nothing if there are none. */
export function howToDecide(report: Report, undecided: Row[], options: ReportOptions): Phrase {
  const cached = undecided.filter(({ reason }) => reason === SAME_IN_EVERY_RUN)
  const steps = [
    cached.length < undecided.length && measureLonger(report, options),
    cached.length > 0 && 'turn off whatever caches the results',
  ].filter((step) => step !== false)
  return steps.length > 0 ? ['To decide, ', ...joined(steps, ', and '), '.'] : []
}

/** The steps that would close the account's gaps, apart from undecided rows. */
export function howToCheckMore(report: Report, options: ReportOptions): Phrase[] {
  const hasGap = (gap: Gap): boolean => report.account.unchecked.some(({ why }) => why === gap)
  const pairing = option('pairing', 'auto', options)
  return [
    report.account.tooCoarse && report.verdict === 'pass' ? howToSeeSmaller(report, options) : [],
    // The step for undecided rows already gives the time limit.
    hasGap('not-reached') && !hasGap('undecided') ? ['To reach every benchmark, ', ...moreTime(options), '.'] : [],
    hasGap('shared-core') ? ['To judge the cases with threads, use ', pairing, '.'] : [],
  ]
}

/** How to tell a slowdown from noise, where one measurement of each side is all there is. */
export function howToSettleNoise(options: ReportOptions): Phrase {
  if (options.subject === 'commit') return ['Noise? The next runs of this branch will show whether it lasts.']
  const pair = measureBothCommits(options)
  if (pair.length === 0) return []
  const again = options.subject === 'local' ? [', or give a second measurement with ', code('--remeasured')] : []
  return ['Noise? To settle it, ', ...pair, ...again, '.']
}

/** Raises the limit that ended the rounds. The measurement warns, by the option's name, if that was the time limit. */
function measureLonger({ warnings }: Report, options: ReportOptions): Phrase {
  if (warnings.some((warning) => warning.includes('time-limit'))) return moreTime(options)
  const { run } = options
  if (!run) return ['allow more ', code('rounds'), ' where it is measured']
  const { rounds } = run.longerLimits
  if (!rounds) return ['measure on a steadier machine']
  return ['allow more rounds with ', option('rounds', rounds, options)]
}

function moreTime(options: ReportOptions): Phrase {
  const limit = options.run?.longerLimits['time-limit']
  if (!limit) return ['raise ', code('time-limit'), ' where it is measured']
  return ['allow more time with ', option('time-limit', limit, options)]
}

function howToSeeSmaller(report: Report, options: ReportOptions): Phrase {
  const steps = joined(finerMeasurements(report, options), ', or ')
  return steps.length > 0 ? ['To see smaller slowdowns, ', ...steps, '.'] : []
}

function finerMeasurements({ summary, history }: Report, options: ReportOptions): (Phrase | string | false)[] {
  const { limitedBy, sameMachine } = summary
  if (limitedBy === 'settings') return [['lower ', code('threshold'), ' or ', code('min-change')]]
  const isLocal = options.subject === 'local'
  if (options.run && (isLocal || sameMachine)) return []

  const lacking = RUNS_TO_LEARN_NOISE - history.length
  const moreRuns = isLocal
    ? [`give ${count(lacking, 'more base-branch run')} with `, code('--history')]
    : `wait for ${RUNS_TO_LEARN_NOISE} base-branch runs to learn the noise from`
  if (sameMachine) {
    const samples = limitedBy === 'noise' ? 'more samples' : 'three or more samples'
    return [`take ${samples} of each case`, isLocal && lacking > 0 && moreRuns]
  }
  return [limitedBy === 'noise' ? 'use a steadier machine' : lacking > 0 && moreRuns, measureBothCommits(options)]
}

/** Nothing if `run` is in use already, or for a push, which `run` never pairs with another commit. */
function measureBothCommits({ subject, run, conflictsWithRun = [] }: ReportOptions): Phrase {
  if (run || subject === 'commit') return []
  if (subject === 'local') return ['measure both commits with ', code('deltagate run')]
  const replaced = conflictsWithRun.map((name) => [code(name)])
  return [
    'measure both commits in the job that runs the benchmarks, with the inputs ',
    code('run'),
    ' and ',
    code('pair-when: in-doubt'),
    ...(replaced.length > 0 ? [' in place of ', ...joined(replaced, ' and ')] : []),
  ]
}

/** `--rounds 200` for the command, and `rounds: 200` for the action. */
function option(name: string, value: string, { subject }: ReportOptions): Span {
  return code(subject === 'local' ? `--${name} ${value}` : `${name}: ${value}`)
}
