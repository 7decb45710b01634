import type { Policy } from './rules.ts'
import type { Finding, Pair } from './types.ts'
import { outputsOf, sameWork, wanders } from './values.ts'

/** Undefined when there is nothing to say, as when the status row already tells why a side has no sound output. */
export function judgeOutput(pair: Pair, policy: Policy): Finding | undefined {
  const { baseline, current } = pair
  if (!baseline || [baseline, current].some(({ status }) => status === 'fail' || status === 'skip')) return undefined
  const [was, now] = [outputsOf(baseline), outputsOf(current)]
  if (was.length === 0) return now.length > 0 ? { outcome: 'added', reason: 'the baseline has no output' } : undefined
  if (now.length === 0) return { outcome: 'removed', reason: 'its output is no longer recorded' }
  if (!sameWork(baseline, current)) return { outcome: 'incomparable', reason: 'it was given different work' }
  if (was.join('\n') === now.join('\n')) return { outcome: 'unchanged', reason: 'the same output' }

  const excuse = whyUnstable(pair, policy, was.length > 1 || now.length > 1)
  if (excuse) return { outcome: 'suspect', reason: `the output changed, but ${excuse}` }
  return { outcome: 'regressed', reason: 'the output changed' }
}

function whyUnstable(pair: Pair, policy: Policy, variesInRepetitions: boolean): string | undefined {
  if (policy.flaky !== undefined) return policy.flaky ? 'a rule marks it as flaky' : undefined
  if (variesInRepetitions) return 'it also varies between repetitions'
  const [first] = outputsOf(pair.current)
  const changedAgain = pair.remeasured?.some((again) => outputsOf(again).some((output) => output !== first))
  if (changedAgain) return 'it was different again when measured again'
  return wanders(pair.pastOutputs ?? []) ? 'it also varies on the base branch' : undefined
}
