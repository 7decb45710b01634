// When to stop measuring: the cases of a paired measurement whose verdict more rounds could still change.
import type { Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { chancesOf, FEWEST_ROUNDS, look, roundsToRuleOutLuck } from '../stats/paired.ts'
import { align } from './align.ts'
import type { Match, Series } from './alignment.ts'
import { failedRuns, isUnsettled, runsOverTolerance, wrongOutputs } from './failures.ts'
import { type CaseRounds, countsAsRound, pooledCase, type Rounds, SIDES } from './rounds.ts'
import { RuleBook } from './rules.ts'
import { whyIncomparable } from './timings.ts'
import { isPaired, latestRounds, type Trial, trialOf, valueInEntry } from './trial.ts'
import { isRoundedCount } from './values.ts'

/** After this many rounds in a row of results from a cache, no fresh results are to be expected. */
const MOST_REPEATS = 3
/** Every case is tested again once the number of trials has grown by this factor. */
const RETEST_GROWTH = 1.25

export interface OpenCase {
  /** The case, with its `rounds`. */
  match: Match
  /** The trials of the case's gating metrics that the test has not decided. */
  trials: Trial[]
  /** A status, an output or a numerical error went wrong, and that may yet be chance. */
  mayBeWrong: boolean
}

/** What was found when a case was last tested. */
interface TestedCase {
  /** How many entries the case had then. */
  entries: number
  match: Match | undefined
  trials: Trial[]
  open?: OpenCase
}

export class OpenCases {
  readonly #rounds: Rounds
  readonly #rules: RuleBook
  readonly #falseAlarmRate: number
  readonly #known = new Map<string, TestedCase>()
  #trials = 0
  /** The number of trials when every case was last tested. */
  #trialsAtLastRetest = 0

  /**
   * The false-alarm rate is divided by `legs`, so that a slowdown stays open until it would hold in a matrix of that
   * many legs.
   */
  constructor(rounds: Rounds, settings: Settings, legs: number) {
    this.#rounds = rounds
    this.#rules = new RuleBook(settings)
    this.#falseAlarmRate = settings.falseAlarmRate / legs
  }

  /** The cases that are still open. It tests again only the cases that were measured since the last call. */
  list(): OpenCase[] {
    const changed: TestedCase[] = []
    for (const [key, rounds] of this.#rounds.cases) {
      const before = this.#known.get(key)
      if (before?.entries === rounds.entries.length) continue
      const match = this.#matchOf(key, rounds)
      const trials = match?.series.flatMap((series) => (series.gates && trialOf(series)) || []) ?? []
      changed.push({ entries: rounds.entries.length, match, trials })
      this.#known.set(key, changed.at(-1)!)
      this.#trials += trials.length - (before?.trials.length ?? 0)
    }
    // More trials leave each a smaller share of the false-alarm rate, which a decision may no longer meet.
    const hasGrown = this.#trials > this.#trialsAtLastRetest * RETEST_GROWTH
    if (hasGrown) this.#trialsAtLastRetest = this.#trials
    for (const known of hasGrown ? this.#known.values() : changed)
      known.open = known.match && this.#ifOpen(known.match, known.trials)
    return [...this.#known.values()].flatMap(({ open }) => open ?? [])
  }

  #matchOf(key: string, rounds: CaseRounds): Match | undefined {
    const [baseline, current] = SIDES.map((side): Run | undefined => {
      const item = pooledCase(rounds, side)
      return item && { deltagate: 1, cases: [item] }
    })
    return current && align({ baseline, current, rounds: new Map([[key, rounds]]) }, this.#rules, new Map()).matches[0]
  }

  #ifOpen(match: Match, all: Trial[]): OpenCase | undefined {
    const rounds = match.rounds!
    const measured = rounds.entries.filter(countsAsRound)
    if (measured.length >= rounds.mostRounds) return undefined
    const isCached = measured.length >= MOST_REPEATS && measured.slice(-MOST_REPEATS).every(({ isRepeat }) => isRepeat)
    const chance = this.#falseAlarmRate / Math.max(1, this.#trials)
    const { early } = chancesOf(chance, rounds.mostRounds)
    const done = latestRounds(rounds.entries).length
    const isUndecided = ({ differences, lines }: Trial): boolean =>
      done < FEWEST_ROUNDS || !look(differences, lines, early, false)
    const trials = isCached ? [] : all.filter(isUndecided)
    const mayBeWrong = this.#mayBeWrong(match)
    // A case whose only run is one round gets another round, since a first run may be cold.
    const isFirst = rounds.entries.length === 1 && measured.length === 1
    const withoutTrial = match.series.filter((series) => !all.some((trial) => trial.series === series))
    const lacksRounds =
      !isCached && withoutTrial.some((series) => done < roundsNeededBy(series, this.#falseAlarmRate / this.#known.size))
    return trials.length > 0 || mayBeWrong || lacksRounds || isFirst ? { match, trials, mayBeWrong } : undefined
  }

  #mayBeWrong({ current: item, rounds, series }: Match): boolean {
    const matters = (metric: string): boolean => {
      const { ignore, gate = true, flaky } = this.#rules.policyFor({ item, metric, area: 'correctness' })
      return gate && !ignore && !flaky
    }
    const isOverTolerance = ({ gates, metric: { name, tolerance } }: Series): boolean =>
      gates && tolerance !== undefined && isUnsettled(runsOverTolerance(rounds!, name, tolerance))
    return (
      (isUnsettled(failedRuns(rounds!)) && matters('status')) ||
      (item.output !== undefined && isUnsettled(wrongOutputs(rounds!)) && matters('output')) ||
      series.some(isOverTolerance)
    )
  }
}

/**
 * The number of rounds needed by a metric that has no trial: none if every run agrees, and otherwise enough to tell its
 * level from one run's luck.
 */
function roundsNeededBy(series: Series, chance: number): number {
  const { gates, better, policy, metric, match, baseline } = series
  const hasBudget = (policy.max ?? policy.min) !== undefined
  if (
    !isPaired(series) ||
    whyIncomparable(series) ||
    metric.tolerance !== undefined ||
    !((gates && better) || hasBudget)
  )
    return 0
  const now = series.value
  const values = match.rounds!.entries.flatMap((entry) => SIDES.map((side) => valueInEntry(entry, side, series)))
  if (values.every((value) => value === now || Number.isNaN(value))) return 0
  // A count that is rounded down can land on the higher of two values several times running.
  const mayBeStreak = isRoundedCount(metric) && now !== baseline!.value
  return mayBeStreak ? roundsToRuleOutLuck(chance) : FEWEST_ROUNDS
}
