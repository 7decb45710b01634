import { differingKey } from '../model/run.ts'
import { formatPercent } from '../words/numbers.ts'
import { NOTEWORTHY } from './defaults.ts'
import { lacksHistory, type Lines, linesOf, reaches } from './lines.ts'
import type { Finding, Series } from './types.ts'
import { followsMachine, isCounted, worseSign, type Yardstick } from './yardstick.ts'

/** A finding, and whether a second measurement could change it. */
export interface Judgement extends Finding {
  unsettled: boolean
}

type Decision = [outcome: Finding['outcome'], reason: string, unsettled?: boolean]

/**
 * Judges a number against its baseline `was`. `values` is the first measurement and any further ones: a change counts
 * only if all of them show it.
 */
export function judgeMeasurement(series: Series, was: number, values: number[], yard: Yardstick): Judgement {
  const lines = linesOf(series, was, yard)
  const [outcome, reason, unsettled = false] = decide(series, was, values, yard, lines)
  const { evidence } = yard
  const noisy = series.area === 'speed' && evidence !== 'exact' && evidence !== 'threshold'
  return { outcome, reason, expected: lines.expected, limit: lines.limit, evidence, unsettled: unsettled && noisy }
}

function decide(series: Series, was: number, values: number[], yard: Yardstick, lines: Lines): Decision {
  const sign = worseSign(series)
  const now = values[0]!
  const firstIsPast = (line: number): boolean => reaches(now, line, was, sign)
  const allArePast = (line: number, direction = sign): boolean =>
    values.every((value) => reaches(value, line, was, direction))
  const noise = yard.evidence === 'history' ? 'the noise seen on the base branch' : 'its measured scatter'

  if (allArePast(lines.limit)) {
    const obstacle = whyUnprovable(series, yard, was)
    if (obstacle) return ['suspect', `looks worse, but ${obstacle}`]
    return [
      'regressed',
      whyRegressed(series, was, yard, noise) + (values.length > 1 ? ', in every measurement' : ''),
      true,
    ]
  }
  if (allArePast(lines.gain, -sign)) {
    const obstacle = whyUnprovable(series, yard, Math.min(Math.abs(was), Math.abs(now)))
    if (obstacle) return ['incomparable', `looks better, but ${obstacle}`]
    return ['improved', `better by more than the threshold${yard.limit === was ? '' : ` and ${noise}`}`]
  }
  if (firstIsPast(lines.limit)) return ['suspect', 'worse at first, but not when measured again']
  if (allArePast(lines.doubt)) {
    return ['suspect', `looks worse, but ${noise} could explain it`, !whyUnprovable(series, yard, was)]
  }
  if (allArePast(lines.relapse))
    return ['suspect', 'back at an earlier level: the baseline run was either improved or lucky']
  if (allArePast(lines.doubled))
    return ['suspect', `at least twice as bad as the baseline, but ${noise} could explain it`]
  if (firstIsPast(lines.noteworthy) && !firstIsPast(lines.ownThreshold)) {
    return ['suspect', `looks worse, but ${whyTooSmall(series, yard)}`]
  }

  const referenceSlowed = lines.expected !== yard.expected && sign * (now - was) > Math.abs(was) * NOTEWORTHY
  if (firstIsPast(lines.ownThreshold)) {
    const excuse = referenceSlowed ? 'its reference slowed too' : `within ${noise}`
    return ['suspect', `over the ${percent(series.policy.threshold!)} threshold, but ${excuse}`]
  }
  if (referenceSlowed) return ['unchanged', "its reference slowed too, so the change is the machine's"]
  if (was === 0 || now === was) return ['unchanged', now === was ? 'no change' : 'within noise']
  return ['unchanged', `it would have to be ${percent((lines.limit - was) / was)} worse to fail`]
}

function percent(fraction: number): string {
  return formatPercent(fraction * 100)
}

/** The recorded hardware differs from the baseline's, and history cannot bridge that. Names what differs. */
export function unfamiliarHardware(series: Series, learned: boolean): string | undefined {
  const { pair } = series
  if (!followsMachine(series) || (learned && pair.hardwareSeen)) return undefined
  return differingKey(pair.environment, pair.baselineEnvironment)
}

function whyUnprovable(series: Series, yard: Yardstick, smallerSide: number): string | undefined {
  const key = unfamiliarHardware(series, yard.evidence === 'history')
  if (key !== undefined) return `the hardware differs from the baseline's (${key})`
  const measured = series.area === 'speed' && !isCounted(series.metric)
  return smallerSide === 0 && measured && lacksHistory(yard) ? 'one side was too small to measure' : undefined
}

function whyRegressed(series: Series, was: number, yard: Yardstick, noise: string): string {
  const threshold = `the ${percent(series.policy.threshold ?? yard.threshold)} threshold`
  if (yard.evidence === 'exact') return was === 0 ? 'it was always zero' : `past ${threshold}, and it has no noise`
  if (yard.evidence === 'threshold') return `past ${threshold}, with noise turned off`
  const assumed = series.policy.threshold === undefined && yard.evidence === 'single-run' && series.area === 'speed'
  if (assumed) return 'at least twice as bad as the baseline'
  return yard.limit === was ? `past ${threshold}` : `past ${threshold} and ${noise}`
}

function whyTooSmall(series: Series, yard: Yardstick): string {
  const { threshold } = series.policy
  if (threshold === undefined && yard.evidence === 'single-run') return 'without history only a factor of two is proof'
  return `it is under the ${percent(threshold ?? yard.threshold)} threshold`
}
