// Decides what a change in one number means, given the evidence, and says why.
import { differingKey } from '../model/run.ts'
import { FEWEST_ROUNDS } from '../stats/paired.ts'
import { SURE_FACTOR } from '../stats/samples.ts'
import { count, formatPercent, formatValue } from '../words/numbers.ts'
import { remembered } from '../words/remembered.ts'
import type { Series } from './alignment.ts'
import { type Evidence, lacksHistory, NOTEWORTHY, type RoundsEvidence } from './evidence.ts'
import type { Finding } from './finding.ts'
import { isCounted, ROUNDING } from './values.ts'

type Decision = [outcome: Finding['outcome'], reason: string, unsettled?: boolean]

/** The reason of most rows of a large report. It is remembered so that those rows share their strings. */
const toFail = remembered((change) => `it would have to be ${change} worse to fail`)
/** A slowdown by this factor is more than one kind of runner usually differs from another. */
const FAR_OUT = 4
const NO_CHANGE: Decision = ['unchanged', 'no change']
/** The reason of an undecided row that more rounds would not help. */
export const SAME_IN_EVERY_RUN = 'every run printed the same value, so it was measured only once'
const TOO_SMALL = 'one side was too small to measure'

/** `values` is the first measurement and any further ones: a change counts only if all of them show it. */
export function decide(series: Series, values: number[], evidence: Evidence): Finding {
  if (evidence.rounds) return decideByRounds(series, evidence, evidence.rounds)
  const decision = values[0] === evidence.baseline ? NO_CHANGE : proven(series, values, evidence)
  const [outcome, reason, unsettled = false] = decision ?? unproven(series, values, evidence)
  const { source, expected, limit } = evidence
  const noisy = series.area === 'speed' && source !== 'exact' && source !== 'threshold'
  return {
    outcome,
    reason,
    expected,
    limit: Number.isFinite(limit) ? limit : undefined,
    evidence: source,
    unsettled: unsettled && noisy,
    unchecked: evidence.otherHardware !== undefined && outcome !== 'regressed' ? 'other-hardware' : undefined,
  }
}

/** The finding of a paired measurement. A metric that the rounds neither blame nor clear is undecided. */
function decideByRounds({ sign }: Series, evidence: Evidence, rounds: RoundsEvidence): Finding {
  const { baseline, threshold, limit, gain, doubt } = evidence
  const { current, margin, isCleared, isCached } = rounds
  const found = (outcome: Finding['outcome'], reason: string, unchecked?: 'undecided'): Finding => ({
    outcome,
    reason,
    unchecked,
    expected: baseline,
    limit: outcome === 'regressed' ? limit : margin,
    evidence: 'paired',
  })
  const all = count(rounds.count, 'round')
  const beyond = `by more than the ${percent(threshold)} threshold and the scatter of ${all}`
  const isFew = rounds.count < FEWEST_ROUNDS
  if (reaches(current, limit, baseline, sign))
    return found('regressed', isFew ? 'at least twice as bad as the baseline' : `worse ${beyond}`)
  if (reaches(current, gain, baseline, -sign))
    return found('improved', isFew ? 'at least twice as good as the baseline' : `better ${beyond}`)
  const size = baseline > 0 ? `${percent(margin / baseline - 1)} worse` : 'worse'
  const tooFew = `${count(rounds.count, 'round is', 'rounds are')} too few`
  if (isCleared) {
    const isUnder = Math.abs(current - baseline) < threshold * Math.abs(baseline)
    if (isUnder) return found('unchanged', `under the ${percent(threshold)} threshold`)
    const looksBetter = sign * (current - baseline) < 0
    return found(
      'unchanged',
      looksBetter ? `looks better, but ${tooFew} to prove it` : `${all} show that it is not ${size}`,
    )
  }
  if (isCached) return found('unchanged', SAME_IN_EVERY_RUN, 'undecided')
  if (reaches(current, doubt, baseline, sign))
    return found('suspect', `looks worse, but ${tooFew} to prove it`, 'undecided')
  if (rounds.count === 0) return found('unchanged', 'no round measured it on both sides', 'undecided')
  return found('unchanged', `${tooFew} to rule out that it is ${size}`, 'undecided')
}

/** The decision for values that are all past the limit for worse or for better. Undefined for any others. */
function proven(series: Series, values: number[], evidence: Evidence): Decision | undefined {
  const { baseline, limit, gain } = evidence
  if (values.every((value) => reaches(value, limit, baseline, series.sign))) {
    if (baseline === 0 && cannotMeasureZero(series, evidence)) return ['suspect', `looks worse, but ${TOO_SMALL}`]
    return ['regressed', whyRegressed(series, evidence) + (values.length > 1 ? ', in every measurement' : ''), true]
  }
  if (values.every((value) => reaches(value, gain, baseline, -series.sign))) {
    if (evidence.otherHardware !== undefined) return ['incomparable', `looks better, but ${hardwareWords(evidence)}`]
    const hasZero = baseline === 0 || values[0] === 0
    if (hasZero && cannotMeasureZero(series, evidence)) return ['incomparable', `looks better, but ${TOO_SMALL}`]
    return ['improved', `better by more than the threshold${andNoise(evidence)}`]
  }
  return undefined
}

/** The decision for values within the limits: `suspect` if they are still worth showing, and otherwise `unchanged`. */
function unproven(series: Series, values: number[], evidence: Evidence): Decision {
  const { sign, policy } = series
  const { baseline, limit, threshold } = evidence
  const now = values[0]!
  if (Math.abs(now - baseline) < evidence.floor) {
    return ['unchanged', `a change counts from ${formatValue(evidence.floor, series.metric.unit)}`]
  }
  const firstIsPast = (line: number | undefined): boolean => reaches(now, line, baseline, sign)
  const allArePast = (line: number | undefined): boolean =>
    values.every((value) => reaches(value, line, baseline, sign))
  const noise = noiseWords(evidence)

  if (firstIsPast(limit)) return ['suspect', 'worse at first, but not when measured again']
  if (allArePast(evidence.doubt)) {
    if (evidence.otherHardware !== undefined) return ['suspect', `looks worse, but ${hardwareWords(evidence)}`]
    return ['suspect', `looks worse, but ${noise} could explain it`, true]
  }
  if (allArePast(evidence.relapse)) {
    return ['suspect', 'back at an earlier level: the baseline run was either improved or lucky']
  }
  if (evidence.repeatsRevert && values.length === 1) {
    return ['suspect', 'as bad as it once was on the base branch, before that was undone']
  }
  if (allArePast(doubled(series, evidence))) {
    return ['suspect', `at least twice as bad as the baseline, but ${noise} could explain it`]
  }
  if (allArePast(farOut(series, evidence))) {
    return ['suspect', 'far worse than the baseline, but some base-branch runs were too']
  }

  const referenceSlowed = evidence.referenceSlowed && sign * (now - baseline) > Math.abs(baseline) * NOTEWORTHY
  if (policy.threshold !== undefined && firstIsPast(baseline + sign * Math.abs(baseline) * threshold)) {
    const excuse = referenceSlowed ? 'its reference slowed too' : `within ${noise}`
    return ['suspect', `over the ${percent(threshold)} threshold, but ${excuse}`]
  }
  if (firstIsPast(evidence.noteworthy)) return ['suspect', `looks worse, but ${whyTooSmall(series, evidence)}`]
  if (referenceSlowed) return ['unchanged', "its reference slowed too, so the change is the machine's"]
  if (evidence.otherHardware !== undefined) return ['unchanged', hardwareWords(evidence)]
  if (baseline === 0) return ['unchanged', 'within its limit']
  return ['unchanged', toFail(percent((limit - baseline) / baseline))]
}

/** Whether a value has moved from the baseline to a line or beyond, in a direction (1 is up). */
function reaches(value: number, line: number | undefined, baseline: number, direction: number): boolean {
  const slack = Math.abs(baseline) * ROUNDING
  return line !== undefined && direction * (value - baseline) > slack && direction * (value - line) >= -slack
}

/** The value that is twice as bad as both the baseline and the expected value. Undefined unless noise could hide it. */
function doubled({ sign }: Series, { baseline, expected, noiseLimit }: Evidence): number | undefined {
  if (baseline <= 0 || expected <= 0) return undefined
  const line = sign > 0 ? Math.max(baseline, expected) * SURE_FACTOR : Math.min(baseline, expected) / SURE_FACTOR
  return sign * (noiseLimit - line) > 0 ? line : undefined
}

/**
 * The value that is `FAR_OUT` times as bad as the baseline, where spikes in history make the noise model allow it.
 * Undefined if a change of recorded hardware or a reference could explain such a value.
 */
function farOut(
  { sign, metric, match, baseline: was }: Series,
  { source, baseline, noiseLimit }: Evidence,
): number | undefined {
  const isExplained = metric.reference !== undefined || differingKey(match.environment, was?.environment) !== undefined
  const line = baseline * FAR_OUT ** sign
  return source === 'history' && baseline > 0 && !isExplained && sign * (noiseLimit - line) > 0 ? line : undefined
}

/** A measured zero may be any value below the instrument's resolution, unless history shows what that is. */
function cannotMeasureZero({ area, metric }: Series, { source }: Evidence): boolean {
  return area === 'speed' && !isCounted(metric) && lacksHistory(source)
}

function hardwareWords({ otherHardware }: Evidence): string {
  return `the hardware differs from the baseline's (${otherHardware})`
}

function whyRegressed({ policy, area }: Series, evidence: Evidence): string {
  const { source, baseline } = evidence
  const threshold = `the ${percent(evidence.threshold)} threshold`
  if (evidence.otherHardware !== undefined)
    return 'far slower than the other cases, which other hardware does not explain'
  if (source === 'exact') return baseline === 0 ? 'it was always zero' : `past ${threshold}, and it has no noise`
  if (source === 'threshold') return `past ${threshold}, with noise turned off`
  const assumed = policy.threshold === undefined && source === 'single-run' && area === 'speed'
  return assumed ? 'at least twice as bad as the baseline' : `past ${threshold}${andNoise(evidence)}`
}

function whyTooSmall({ policy }: Series, { source, threshold }: Evidence): string {
  if (policy.threshold === undefined && source === 'single-run') return 'without history only a factor of two is proof'
  return `it is under the ${percent(threshold)} threshold`
}

function andNoise(evidence: Evidence): string {
  return evidence.noiseLimit === evidence.baseline ? '' : ` and ${noiseWords(evidence)}`
}

function noiseWords({ source }: Evidence): string {
  return source === 'history' ? 'the noise seen on the base branch' : 'its measured scatter'
}

function percent(fraction: number): string {
  return formatPercent(fraction * 100)
}
