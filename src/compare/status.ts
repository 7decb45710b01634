import type { Status } from '../model/run.ts'
import type { Policy } from './rules.ts'
import type { Finding, Pair } from './types.ts'

/** A case with no status ran, so it passed. */
export function judgeStatus(pair: Pair, policy: Policy, hasBaseline: boolean): Finding {
  const was = pair.baseline && (pair.baseline.status ?? 'pass')
  const now = pair.current.status ?? 'pass'
  const { message } = pair.current
  if (now === 'pass' && was !== 'fail' && failsWhenRemeasured(pair)) {
    return { outcome: 'suspect', reason: 'passed at first, but failed when measured again' }
  }
  if (was === now)
    return { outcome: 'unchanged', reason: fails(now) ? (message ?? 'a known failure') : 'the same status' }
  if (fails(now) && hasBaseline) return judgeFailure(pair, policy, was, now)
  if (was === undefined) return { outcome: 'added', reason: fails(now) ? (message ?? 'fails') : 'a new case' }

  if (now === 'skip') {
    if (was === 'fail') return { outcome: 'unchanged', reason: 'a known failure, now skipped' }
    return judgeMissing(policy, 'suspect', message ? `now skipped: ${message}` : 'now skipped')
  }
  if (was === 'skip') return { outcome: 'added', reason: 'no longer skipped' }
  const excuse = whyFlaky(pair, policy)
  return excuse
    ? { outcome: 'unchanged', reason: `passes, but ${excuse}` }
    : { outcome: 'improved', reason: 'now passes' }
}

export function failsWhenRemeasured({ remeasured = [] }: Pair): boolean {
  return remeasured.some(({ status = 'pass' }) => fails(status))
}

/** Applies `missing` to lost coverage. */
export function judgeMissing(policy: Policy, outcome: 'suspect' | 'removed', reason: string): Finding {
  if (policy.missing === 'ignore') return { outcome: 'unchanged', reason }
  if (policy.missing !== 'fail') return { outcome, reason, missing: true }
  return { outcome: 'regressed', reason: `${reason}, and missing is set to fail`, missing: true }
}

/** Why a wrong result of this case may be chance, if there is a reason to think so. */
export function whyFlaky(pair: Pair, policy: Policy): string | undefined {
  if (policy.flaky !== undefined) return policy.flaky ? 'a rule marks it as flaky' : undefined
  if (pair.baseline?.status === 'flaky') return "it is flaky: the baseline's repetitions disagree"
  if (pair.failureSpells < 2) return undefined
  return `it is flaky: it had ${pair.failureSpells} separate spells of failure on the base branch`
}

function judgeFailure(pair: Pair, policy: Policy, was: Status | undefined, now: Status): Finding {
  if (was === 'fail') return { outcome: 'unchanged', reason: 'a known failure that now passes some repetitions' }
  const failure = now === 'flaky' ? 'fails in some repetitions' : 'fails'
  const described = was === undefined ? `a new case that ${failure}` : `now ${failure}`
  const reason = pair.current.message ?? described
  const passedLater = pair.remeasured?.some(({ status = 'pass' }) => status === 'pass')
  const excuse = passedLater ? 'it passed when measured again' : whyFlaky(pair, policy)
  return excuse ? { outcome: 'suspect', reason: `${reason}, but ${excuse}` } : { outcome: 'regressed', reason }
}

function fails(status: Status): boolean {
  return status === 'fail' || status === 'flaky'
}
