// Follows each timing through the rounds of a paired measurement, until the sequential test decides it.
import { rowKey } from '../model/report.ts'
import { type Case, caseKey, type Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { chancesOf, type Decision, FEWEST_ROUNDS, type Lines, look } from '../stats/paired.ts'
import { clamp } from '../stats/series.ts'
import { align, type Runs, type Series } from './align.ts'
import { renamed } from './renames.ts'
import { RuleBook } from './rules.ts'
import { whyIncomparable } from './timings.ts'
import { fails, isCounted, metricOf, ROUNDING, valueOf } from './values.ts'

/** Two builds of one program differ by a few percent through code layout alone, however often they are measured. */
const PAIRED_THRESHOLD = 0.05
/** A case is clear once it is under the threshold and as much again, within these bounds. */
const MARGIN = { least: 0.01, most: 0.05 }
/** A threshold of 100% or more cannot be reached downwards. */
const SMALLEST_FACTOR = 1e-6

/** Both sides, measured once each. */
export interface Round {
  baseline: Run
  current: Run
}

/** What the rounds show of one metric. */
export interface Trial {
  series: Series
  /** A fraction of the baseline, with `min-change` allowed for. */
  threshold: number
  lines: Lines
  /** For each round that measured it, up to the one that decided it: the log of its slowdown. */
  differences: number[]
  decision: Decision | undefined
}

export class Rounds {
  readonly #first: Round
  readonly #most: number
  readonly #renames: Settings['renames']
  readonly #trials: Map<string, Trial>
  readonly #chances: { early: number; last: number }
  readonly #remeasured: Run[] = []
  /** Cases that newly fail, and have not been tried again. */
  #failing: string[]
  #count = 0

  /** `first` says which cases there are, and gives their statuses, outputs, counts and values. It is no round itself. */
  constructor(first: Round, most: number, settings: Settings) {
    const { matches, series } = align(first, new RuleBook(settings), settings.renames)
    const paired = series.filter(isPaired)
    this.#first = first
    this.#most = most
    this.#renames = settings.renames
    this.#trials = new Map(paired.map((each) => [keyOf(each), trialOf(each)]))
    this.#chances = chancesOf(settings.falseAlarmRate / Math.max(1, paired.filter(({ gates }) => gates).length), most)
    this.#failing = matches
      .filter(({ current, baseline }) => fails(current.status) && baseline?.status !== 'fail')
      .map(({ current }) => current.id)
  }

  /** A second measurement of the change. A failure gets this one more try, since with many it would pass in the end. */
  retry(current: Run): void {
    this.#remeasured.unshift(current)
    this.#failing = []
  }

  add(round: Round): void {
    this.#count++
    const failures = round.current.cases.filter(({ status }) => fails(status))
    if (failures.length > 0 && round !== this.#first) this.#remeasured.push({ ...round.current, cases: failures })
    const baseline = byKey(renamed(round.baseline, this.#renames))
    const current = byKey(round.current)
    for (const trial of this.#undecided()) {
      const { series, differences, lines } = trial
      const difference = series.sign * Math.log(valueIn(current, series) / valueIn(baseline, series))
      if (Number.isFinite(difference)) differences.push(difference)
      if (this.#count < this.#most) trial.decision = look(differences, lines, this.#chances.early, false)
    }
  }

  /** The ids that the next round should measure, as either side names them. None when there is to be no next round. */
  get open(): string[] {
    if (this.#count >= this.#most) return []
    const timings = this.#undecided().filter(({ series }) => series.gates)
    const ids = new Set([...timings.map(({ series }) => series.match.current.id), ...this.#failing])
    for (const [old, id] of this.#renames) if (ids.has(id)) ids.add(old)
    return [...ids]
  }

  /** Takes the last look, and gives what to judge. With too few rounds for the test, only the first values count. */
  finish(): Runs {
    for (const trial of this.#undecided())
      trial.decision = look(trial.differences, trial.lines, this.#chances.last, true)
    const trialFor = (series: Series): Trial | undefined => this.#trials.get(keyOf(series))
    const isEnough = this.#count >= FEWEST_ROUNDS
    return { ...this.#first, remeasured: this.#remeasured, trialFor: isEnough ? trialFor : undefined }
  }

  #undecided(): Trial[] {
    return [...this.#trials.values()].filter(({ decision }) => !decision)
  }
}

/** Whether noise bears on the metric, and a ratio of its two sides means something. */
function isPaired(series: Series): boolean {
  const { area, better, metric, policy, baseline } = series
  if (area !== 'speed' || !better || !baseline || policy.noise === 'off' || whyIncomparable(series)) return false
  return !isCounted(metric) && metric.tolerance === undefined && valueOf(metric) > 0 && valueOf(baseline.metric) > 0
}

function trialOf(series: Series): Trial {
  const { policy, sign, baseline } = series
  const floor = (policy['min-change'] ?? 0) / valueOf(baseline!.metric)
  const threshold = Math.max(policy.threshold ?? PAIRED_THRESHOLD, floor)
  const worseBy = (fraction: number): number => sign * Math.log(Math.max(1 + sign * fraction, SMALLEST_FACTOR))
  // Exactly the threshold meets it, and no change does not meet a threshold of zero.
  const least = Math.max(threshold - ROUNDING, ROUNDING)
  const margin = threshold + clamp(threshold, MARGIN.least, MARGIN.most)
  const lines = { better: worseBy(-least), worse: worseBy(least), margin: worseBy(margin) }
  return { series, threshold, lines, differences: [], decision: undefined }
}

function keyOf({ match: { current }, metric }: Series): string {
  return rowKey({ case: current.id, variant: current.variant, metric: metric.name })
}

function byKey({ cases }: Run): Map<string, Case> {
  return new Map(cases.map((item) => [caseKey(item.id, item.variant), item]))
}

/** NaN where the round has no positive value in the same unit. */
function valueIn(cases: Map<string, Case>, { match: { current }, metric }: Series): number {
  const measured = metricOf(cases.get(caseKey(current.id, current.variant)), metric.name)
  const value = measured && measured.unit === metric.unit ? valueOf(measured) : NaN
  return value > 0 ? value : NaN
}
