import { differingKey } from '../model/environment.ts'
import { formatPercent } from '../model/wording.ts'
import { NOTEWORTHY, ROUNDING, SURE_FACTOR } from './defaults.ts'
import type { Finding, Series } from './types.ts'
import { followsMachine, isCounted, worseSign, type Yardstick } from './yardstick.ts'

/** A finding, and whether a second measurement could change it. */
export interface Judgement extends Finding {
  unsettled: boolean
}

const NOISE_SOURCE: Record<Yardstick['evidence'], string> = {
  history: 'the noise seen on the base branch',
  samples: "its samples' scatter",
  'single-run': 'its measured scatter',
  exact: 'its baseline',
  threshold: 'its baseline',
  budget: 'its budget',
  tolerance: 'its tolerance',
}

/**
 * Judges a number against its baseline `was`. `values` is the first measurement and any further ones: a change counts
 * only if all of them show it.
 */
export function judgeMeasurement(series: Series, was: number, values: number[], yard: Yardstick): Judgement {
  const sign = worseSign(series)
  const lines = linesOf(series, was, yard)
  const slack = Math.abs(was) * ROUNDING
  const worseThan = (value: number, line: number): boolean =>
    sign * (value - was) > slack && sign * (value - line) >= -slack
  const betterThan = (value: number, line: number): boolean =>
    sign * (was - value) > slack && sign * (line - value) >= -slack
  const verdict = (outcome: Finding['outcome'], reason: string, unsettled = false): Judgement => ({
    outcome,
    reason,
    expected: lines.expected,
    limit: lines.limit,
    evidence: yard.evidence,
    unsettled: unsettled && yard.evidence !== 'exact' && yard.evidence !== 'threshold' && series.area === 'speed',
  })
  const now = values[0]!
  const noise = NOISE_SOURCE[yard.evidence]

  if (values.every((value) => worseThan(value, lines.limit))) {
    const obstacle = whyUnprovable(series, yard, was)
    if (obstacle) return verdict('suspect', `looks worse, but ${obstacle}`)
    return verdict(
      'regressed',
      `${whyRegressed(series, was, yard)}${values.length > 1 ? ', in every measurement' : ''}`,
      true,
    )
  }
  if (values.every((value) => betterThan(value, lines.gain))) {
    const obstacle = whyUnprovable(series, yard, Math.min(Math.abs(was), Math.abs(now)))
    if (obstacle) return verdict('incomparable', `looks better, but ${obstacle}`)
    return verdict('improved', `better by more than the threshold${yard.limit === was ? '' : ` and ${noise}`}`)
  }
  if (worseThan(now, lines.limit)) return verdict('suspect', 'worse at first, but not when measured again')
  if (values.every((value) => worseThan(value, lines.doubt))) {
    const settled = whyUnprovable(series, yard, was) !== undefined
    return verdict('suspect', `looks worse, but ${noise} could explain it`, !settled)
  }
  if (yard.relapse !== undefined) {
    const past = (line: number): boolean => values.every((value) => worseThan(value, line))
    if (past(yard.relapse) && past(shifted(was, sign * (series.policy.threshold ?? NOTEWORTHY)))) {
      return verdict('suspect', 'back at an earlier level: the baseline run was either improved or lucky')
    }
    if ([was, yard.expected].every((usual) => usual > 0 && past(usual * SURE_FACTOR ** sign))) {
      return verdict('suspect', `at least twice as bad as the baseline, but ${noise} could explain it`)
    }
  }

  const { threshold } = series.policy
  const overOwnThreshold = threshold !== undefined && worseThan(now, shifted(was, sign * threshold))
  if (lines.expected !== yard.expected && worseThan(now, shifted(was, sign * NOTEWORTHY))) {
    if (!worseThan(now, lines.noteworthy)) {
      return verdict(
        overOwnThreshold ? 'suspect' : 'unchanged',
        "its reference slowed too, so the change is the machine's",
      )
    }
  }
  if (overOwnThreshold) return verdict('suspect', `over the ${percent(threshold)} threshold, but within ${noise}`)
  if (worseThan(now, lines.noteworthy)) return verdict('suspect', `looks worse, but ${whyTooSmall(series, yard)}`)
  if (was === 0 || now === was) return verdict('unchanged', now === was ? 'no change' : 'within noise')
  return verdict('unchanged', `it would have to be ${percent((lines.limit - was) / was)} worse to fail`)
}

/** Where the threshold and the noise together draw each line. A reference can excuse a change but never makes one. */
function linesOf(
  series: Series,
  was: number,
  yard: Yardstick,
): Record<'expected' | 'limit' | 'doubt' | 'noteworthy' | 'gain', number> {
  const sign = worseSign(series)
  const worst = (a: number, b: number): number => (sign * a > sign * b ? a : b)
  const best = (a: number, b: number): number => (sign * a > sign * b ? b : a)
  const machineIsWorse = sign * (yard.machineFactor - 1) > 0
  const [worseMachine, betterMachine] = machineIsWorse ? [yard.machineFactor, 1] : [1, yard.machineFactor]
  const threshold = shifted(was, sign * (series.policy.threshold ?? yard.threshold))
  const gainThreshold = shifted(was, -sign * (series.policy.threshold ?? yard.gainThreshold))
  const withoutHistory = yard.evidence === 'samples' || yard.evidence === 'single-run'
  return {
    expected: yard.expected * worseMachine,
    limit: worst(threshold, yard.limit) * worseMachine,
    doubt: worst(threshold, yard.doubt) * worseMachine,
    noteworthy: withoutHistory ? worst(shifted(was, sign * NOTEWORTHY), yard.doubt) * worseMachine : sign * Infinity,
    gain: best(gainThreshold, yard.gain) * betterMachine,
  }
}

function shifted(value: number, fraction: number): number {
  return value + Math.abs(value) * fraction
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
  const noiseUnknown = yard.evidence === 'samples' || yard.evidence === 'single-run'
  return smallerSide === 0 && measured && noiseUnknown ? 'one side was too small to measure' : undefined
}

function whyRegressed(series: Series, was: number, yard: Yardstick): string {
  const threshold = `the ${percent(series.policy.threshold ?? yard.threshold)} threshold`
  if (yard.evidence === 'exact') return was === 0 ? 'it was always zero' : `past ${threshold}, and it has no noise`
  if (yard.evidence === 'threshold') return `past ${threshold}, with noise turned off`
  const assumed = series.policy.threshold === undefined && yard.evidence === 'single-run' && series.area === 'speed'
  if (assumed) return 'at least twice as bad as the baseline'
  return yard.limit === was ? `past ${threshold}` : `past ${threshold} and ${NOISE_SOURCE[yard.evidence]}`
}

function whyTooSmall(series: Series, yard: Yardstick): string {
  const { threshold } = series.policy
  if (threshold === undefined && yard.evidence === 'single-run') return 'without history only a factor of two is proof'
  return `it is under the ${percent(threshold ?? yard.threshold)} threshold`
}
