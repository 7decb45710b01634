// Whether a case still passes, and still gives the same output.
import { sameWork, type Status } from '../model/run.ts'
import type { Match } from './alignment.ts'
import { failedRuns, type Failures, howOften, keepsFailing, wrongOutputs } from './failures.ts'
import { type Finding, gated, type Judged } from './finding.ts'
import { judgeMissing, judgeMissingMetric } from './missing.ts'
import type { Policy, RuleBook } from './rules.ts'
import { fails, isFar, outputsOf, wanders } from './values.ts'

export interface Circumstances {
  hasBaseline: boolean
  /** The current run was cut short, by a crash or a failed build. */
  crashed: boolean
  /** Cases of the baseline are gone. */
  lostCases: boolean
}

/**
 * The finding about a case's status. There is none for a benchmark that states no status on either side, since its
 * numbers show that it ran.
 */
export function judgedStatus(match: Match, rules: RuleBook, circumstances: Circumstances): Judged[] {
  const { current, baseline } = match
  const { hasBaseline, crashed, lostCases } = circumstances
  // A failed build is listed as a case that only this run has, and no rule excuses it. Nor does `flaky` excuse a crash
  // that loses cases.
  const isBrokenBuild = crashed && !baseline && current.status === 'fail' && !current.metrics?.length
  const statusPolicy = isBrokenBuild ? {} : rules.policyFor({ item: current, metric: 'status', area: 'correctness' })
  const policy = crashed && lostCases ? { ...statusPolicy, flaky: false } : statusPolicy
  if (match.rounds?.caveat === 'not-reached' && !policy.ignore) {
    const finding: Finding = { outcome: 'unchanged', reason: 'the time limit came first', unchecked: 'not-reached' }
    return [{ metric: 'time', area: 'speed', finding, figures: {}, statuses: match.pastStatuses }]
  }
  const implied = current.status === undefined && baseline?.status === undefined && current.metrics?.length
  if (policy.ignore || (implied && !failsWhenRemeasured(match))) return []
  const finding = gated(judgeStatus(match, policy, hasBaseline), policy.gate ?? true)
  if (isBrokenBuild) finding.isBrokenBuild = true
  const figures = { baseline: baseline && (baseline.status ?? 'pass'), current: current.status ?? 'pass' }
  return [
    { metric: 'status', area: 'correctness', finding, figures, standIn: match.standIn, statuses: match.pastStatuses },
  ]
}

export function judgedOutput(match: Match, rules: RuleBook): Judged[] {
  const { current, baseline } = match
  if (current.output === undefined && baseline?.output === undefined) return []
  const policy = rules.policyFor({ item: current, metric: 'output', area: 'correctness' })
  const finding = policy.ignore ? undefined : judgeOutput(match, policy)
  if (!finding) return []
  const [was, now] = [baseline!, current].map((item) => outputsOf(item).join(', ') || undefined)
  const gates = policy.gate ?? current.gateOutput ?? true
  const final = gated(finding, gates)
  // A number that is far off withholds the tick even if the output does not gate, unless it is the user's rule that
  // says `gate: false`.
  const isNumberFarOff = finding.outcome === 'regressed' && isFar(Number(was), Number(now))
  if (!gates && policy.gate === undefined && isNumberFarOff) final.unchecked = 'shown-only'
  const figures = { baseline: was, current: now }
  return [{ metric: 'output', area: 'correctness', finding: final, figures, standIn: match.standIn }]
}

/** A case with no status ran, so it passed. */
function judgeStatus(match: Match, policy: Policy, hasBaseline: boolean): Finding {
  const was = match.baseline && (match.baseline.status ?? 'pass')
  const now = match.current.status ?? 'pass'
  const { message } = match.current
  if (now === 'pass' && was !== 'fail' && failsWhenRemeasured(match)) {
    return { outcome: 'suspect', reason: 'passed at first, but failed when measured again' }
  }
  if (match.rounds && fails(now) && hasBaseline && !match.standIn) {
    const failures = failedRuns(match.rounds)
    if (failures.baseline.wrong === 0 || keepsFailing(failures)) return judgeFailedRuns(match, policy, failures)
    return knownFailure(match, message ?? 'a known failure')
  }
  if (was === now) {
    return fails(now)
      ? knownFailure(match, message ?? 'a known failure')
      : { outcome: 'unchanged', reason: 'the same status' }
  }
  if (fails(now) && hasBaseline) return judgeFailure(match, policy, was, now)
  if (was === undefined) return { outcome: 'added', reason: fails(now) ? (message ?? 'fails') : 'a new case' }

  if (now === 'skip') {
    if (was === 'fail') return knownFailure(match, 'a known failure, now skipped')
    return judgeMissing(policy, 'suspect', message ? `now skipped: ${message}` : 'now skipped')
  }
  if (was === 'skip') return { outcome: 'added', reason: 'no longer skipped' }
  const excuse = whyFlaky(match, policy)
  return excuse
    ? { outcome: 'unchanged', reason: `passes, but ${excuse}` }
    : { outcome: 'improved', reason: 'now passes' }
}

/**
 * The finding for a failure that the base branch shares. For a benchmark it is a gap, since the benchmark goes
 * unmeasured for as long as it fails.
 */
function knownFailure({ wasMeasured, series, rounds }: Match, reason: string): Finding {
  // Only benchmarks get a run of the kind `look`.
  const isBenchmark = wasMeasured || rounds?.entries[0]!.kind === 'look'
  return { outcome: 'unchanged', reason, unchecked: isBenchmark && series.length === 0 ? 'failing' : 'known-failure' }
}

function failsWhenRemeasured({ remeasured = [] }: Match): boolean {
  return remeasured.some(({ status = 'pass' }) => fails(status))
}

/** Why a wrong result of this case may be chance, if there is a reason to think so. */
export function whyFlaky(match: Match, policy: Policy): string | undefined {
  if (policy.flaky !== undefined) return policy.flaky ? 'a rule marks it as flaky' : undefined
  if (match.baseline?.status === 'flaky') return "it is flaky: the baseline's repetitions disagree"
  if (match.failureSpells < 2) return undefined
  return `it is flaky: it had ${match.failureSpells} separate spells of failure on the base branch`
}

/** Like `whyFlaky`, for a case whose rounds have counted how often each side goes wrong. */
export function whyChance(failures: Failures, { flaky }: Policy): string | undefined {
  if (flaky) return 'a rule marks it as flaky'
  return flaky === false || keepsFailing(failures) ? undefined : howOften(failures)
}

function judgeFailedRuns({ current, baseline }: Match, policy: Policy, failures: Failures): Finding {
  const reason = current.message ?? (baseline ? 'now fails' : 'a new case that fails')
  const excuse = whyChance(failures, policy)
  return excuse ? { outcome: 'suspect', reason: `${reason}, but ${excuse}` } : { outcome: 'regressed', reason }
}

function judgeFailure(match: Match, policy: Policy, was: Status | undefined, now: Status): Finding {
  if (was === 'fail') return knownFailure(match, 'a known failure that now passes some repetitions')
  const failure = now === 'flaky' ? 'fails in some repetitions' : 'fails'
  const described = was === undefined ? `a new case that ${failure}` : `now ${failure}`
  const reason = match.current.message ?? described
  const passedLater = match.remeasured?.some(({ status = 'pass' }) => status === 'pass')
  const excuse = passedLater ? 'it passed when measured again' : whyFlaky(match, policy)
  return excuse ? { outcome: 'suspect', reason: `${reason}, but ${excuse}` } : { outcome: 'regressed', reason }
}

/**
 * Compares a case's output. Undefined when there is nothing to say, as when a side failed or was skipped, which the
 * status row already shows.
 */
function judgeOutput(match: Match, policy: Policy): Finding | undefined {
  const { baseline, current } = match
  if (!baseline || [baseline, current].some(({ status }) => status === 'fail' || status === 'skip')) return undefined
  const [was, now] = [outputsOf(baseline), outputsOf(current)]
  if (was.length === 0) return now.length > 0 ? { outcome: 'added', reason: 'the baseline has no output' } : undefined
  if (now.length === 0) return judgeMissingMetric(policy, 'its output is no longer recorded')
  if (!sameWork(baseline, current)) return { outcome: 'incomparable', reason: 'it was given different work' }
  if (was.join('\n') === now.join('\n')) return { outcome: 'unchanged', reason: 'the same output' }

  const failures = match.rounds && !match.standIn ? wrongOutputs(match.rounds) : undefined
  if (failures?.current.wrong === 0) return { outcome: 'unchanged', reason: 'the same output' }
  const excuse =
    failures?.baseline.wrong === 0 || (failures && keepsFailing(failures))
      ? whyChance(failures, policy)
      : whyUnstable(match, policy, was.length > 1 || now.length > 1)
  if (excuse) return { outcome: 'suspect', reason: `the output changed, but ${excuse}` }
  return { outcome: 'regressed', reason: 'the output changed' }
}

function whyUnstable(match: Match, policy: Policy, variesInRepetitions: boolean): string | undefined {
  if (policy.flaky !== undefined) return policy.flaky ? 'a rule marks it as flaky' : undefined
  if (variesInRepetitions) return 'it also varies between repetitions'
  const [first] = outputsOf(match.current)
  const changedAgain = match.remeasured?.some((again) => outputsOf(again).some((output) => output !== first))
  if (changedAgain) return 'it was different again when measured again'
  return wanders(match.pastOutputs ?? []) ? 'it also varies on the base branch' : undefined
}
