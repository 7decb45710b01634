// Lines every run up with the current one, by case and metric.
import { type Case, caseKey, differingKey, keyOfCase, type Metric, type Run, sameWork } from '../model/run.ts'
import { areaOf } from '../words/metric-names.ts'
import type { Alignment, Match, RunValues, Series, StandIn } from './alignment.ts'
import { emptySizesOf } from './empty-sizes.ts'
import { levelImported } from './imported.ts'
import type { CaseRounds } from './rounds.ts'
import type { RuleBook } from './rules.ts'
import { renamed } from './renames.ts'
import { counterpartIn, fails, isTime, metricOf, outputsOf, referenceOf, valueOf } from './values.ts'

/** A timer is coarse if it gave zero in at least this share of the base branch's runs. */
const COARSE_SHARE = 0.25

/** The runs of one comparison, already parsed. */
export interface Runs {
  current: Run
  baseline?: Run
  /** Oldest first, without the baseline. Read once and not kept, so it can be a generator. */
  history?: Iterable<Run>
  remeasured?: Iterable<Run>
  /**
   * For a paired measurement: every run of each case, by the case's key. `current` and `baseline` then pool those runs,
   * and `renames` is already applied.
   */
  rounds?: ReadonlyMap<string, CaseRounds>
  /** Both sides were measured from the same files. */
  identical?: boolean
}

/** Lines the runs up. Of older runs only the numbers are kept, so that a long history takes little memory. */
export function align(runs: Runs, rules: RuleBook, renames: Map<string, string>): Alignment {
  const baseline = runs.baseline && (runs.rounds ? runs.baseline : renamed(runs.baseline, renames))
  const { matches, series } = indexCurrent(runs, rules, emptySizesOf(runs.current, baseline))
  const matchOf = matchFinder(matches)
  const hasReferences = series.some(({ metric }) => metric.reference !== undefined)

  function valuesOf(run: Run, visit?: (match: Match, item: Case) => void): RunValues {
    const gaps = (): Float64Array => new Float64Array(series.length).fill(NaN)
    const references = hasReferences ? gaps() : undefined
    const { commit, time, runner, imported } = run
    const aligned: RunValues = { commit, time, runner, imported, values: gaps(), references, environments: [] }
    run.cases.forEach((item, position) => {
      const match = matchOf(item, position)
      if (!match) return
      aligned.environments[match.leg] ??= item.environment ?? run.environment
      if (sameWork(match.current, item)) fillValues(aligned, match, item)
      visit?.(match, item)
    })
    return aligned
  }

  // The baseline run is offered first, so that cases of older runs are kept only where the baseline run lacks
  // something.
  const gone = (baseline?.cases ?? []).filter((item, position) => {
    const match = matchOf(item, position)
    if (match) offerBaseline(match, item, baseline!, undefined)
    return !match
  })

  const history: RunValues[] = []
  const latestRunOfLeg = new Map<string, number>()
  const addBaseRun = (run: Run, standIn?: StandIn): void => {
    for (const item of run.cases) latestRunOfLeg.set(legKey(item), history.length)
    const values = valuesOf(run, (match, item) => {
      noteBaseBranchFacts(match, item, run)
      if (match.pastStatuses) match.pastStatuses[history.length] = item.status ?? 'pass'
      if (standIn) offerBaseline(match, item, run, standIn)
    })
    history.push(values)
  }
  for (const run of runs.history ?? []) addBaseRun(renamed(run, renames), { run: history.length, commit: run.commit })
  if (baseline) addBaseRun(baseline)
  forgetPastFailures(matches, latestRunOfLeg)
  for (const match of matches) gateOnThroughput(match)

  const measurements = [valuesOf(runs.current)]
  for (const run of runs.remeasured ?? []) {
    measurements.push(valuesOf(run, (match, item) => (match.remeasured ??= []).push(item)))
  }
  for (const entry of series) if (entry.positive) dropVoidTimes(entry, history, measurements)
  if (!runs.current.imported && history.some(({ imported }) => imported)) {
    for (const entry of series) levelImported(entry, history)
  }
  return { matches, series, gone, history, measurements }
}

function indexCurrent(
  { current: run, rounds }: Runs,
  rules: RuleBook,
  emptySizes: Set<Metric>,
): Pick<Alignment, 'matches' | 'series'> {
  const legs = new Map<string, number>()
  const series: Series[] = []
  const matches = run.cases.map((item) => {
    const leg = legKey(item)
    if (!legs.has(leg)) legs.set(leg, legs.size)
    const match: Match = {
      current: item,
      environment: item.environment ?? run.environment,
      leg: legs.get(leg)!,
      series: [],
      baseline: undefined,
      standIn: undefined,
      remeasured: undefined,
      rounds: rounds?.get(keyOfCase(item)),
      failureSpells: 0,
      failedLast: false,
      pastStatuses: fails(item.status) ? [] : undefined,
      wasMeasured: false,
      pastOutputs: undefined,
      hardwareSeen: false,
    }
    const first = series.length
    for (const metric of item.metrics ?? []) {
      const entry = seriesOf(match, metric, series.length, rules)
      if (entry && !(emptySizes.has(metric) && wouldGainByZero(entry))) series.push(entry)
    }
    match.series = series.slice(first)
    return match
  })
  return { matches, series }
}

function seriesOf(match: Match, metric: Metric, index: number, rules: RuleBook): Series | undefined {
  const area = areaOf(metric)
  const policy = rules.policyFor({ item: match.current, metric: metric.name, area, measured: metric })
  const better = policy.better ?? metric.better
  const sign = better === 'higher' ? -1 : 1
  const gates = policy.gate ?? metric.gate ?? true
  const positive = gates && sign > 0 && isTime(metric)
  if (policy.ignore || !metricOf(match.current, metric.name)) return undefined
  const value = valueOf(metric)
  if (positive && value <= 0) return undefined
  return { match, metric, value, index, area, policy, better, sign, gates, positive, baseline: undefined }
}

/** Whether a value of zero would pass as the best possible value. Under a `min` budget it fails instead. */
function wouldGainByZero({ gates, sign, policy }: Series): boolean {
  return gates && sign > 0 && policy.min === undefined
}

function legKey({ shard = '', variant }: Case): string {
  return caseKey(shard, variant)
}

/**
 * Makes a function that finds a case's match. It tries the same position first, since runs mostly list their cases in
 * the same order.
 */
function matchFinder(matches: Match[]): (item: Case, position: number) => Match | undefined {
  let byKey: Map<string, Match> | undefined
  return ({ id, variant }, position) => {
    const match = matches[position]
    if (match?.current.id === id && match.current.variant === variant) return match
    byKey ??= new Map(matches.map((each) => [caseKey(each.current.id, each.current.variant), each]))
    return byKey.get(caseKey(id, variant))
  }
}

function fillValues(aligned: RunValues, match: Match, item: Case): void {
  for (const series of match.series) {
    const metric = counterpartIn(item, series.metric)
    if (!metric || metric.unit !== series.metric.unit || !sameWork(metric, series.metric)) continue
    const known = metric === series.metric ? series : series.baseline
    aligned.values[series.index] = known?.metric === metric ? known.value : valueOf(metric)
    if (aligned.references) aligned.references[series.index] = referenceOf(metric)
  }
}

/**
 * Turns times of zero or less into gaps. A coarse timer often gives zero, so its zeros stay in the history, where they
 * count as noise.
 */
function dropVoidTimes({ index }: Series, history: RunValues[], measurements: RunValues[]): void {
  let zeros = 0
  for (const { values } of history) if (values[index] === 0) zeros++
  const isCoarse = zeros > 1 && zeros >= COARSE_SHARE * history.length
  for (const { values } of history) if (values[index]! < 0 || (values[index] === 0 && !isCoarse)) values[index] = NaN
  for (const { values } of measurements) if (values[index]! <= 0) values[index] = NaN
}

/**
 * Makes `item` the baseline of its case and of each metric that it measured. It replaces a stand-in, but never what the
 * baseline run itself gave.
 */
function offerBaseline(match: Match, item: Case, run: Run, standIn: StandIn | undefined): void {
  if (!match.baseline || match.standIn) {
    match.baseline = item
    match.standIn = standIn
  }
  for (const series of match.series) {
    const metric = !series.baseline || series.baseline.standIn ? counterpartIn(item, series.metric) : undefined
    if (!metric) continue
    const value = valueOf(metric)
    if (series.positive && value <= 0) continue
    series.baseline = { metric, value, item, environment: item.environment ?? run.environment, standIn }
  }
}

/**
 * Drops the stand-in baselines that are failures of the past. A crash is listed as a case only in the runs that
 * crashed, so once its leg has run without that case, the crash is no longer a known failure.
 */
function forgetPastFailures(matches: Match[], latestRunOfLeg: Map<string, number>): void {
  for (const match of matches) {
    const { baseline, standIn } = match
    if (!standIn || !fails(baseline!.status) || latestRunOfLeg.get(legKey(baseline!)) === standIn.run) continue
    match.baseline = undefined
    match.standIn = undefined
  }
}

/**
 * Makes a case's throughput gate in place of its time if the declared work has changed, since only the throughput can
 * still be compared.
 */
function gateOnThroughput({ series }: Match): void {
  const time = series.find(({ metric, baseline, gates }) => gates && baseline && !sameWork(metric, baseline.metric))
  const throughput = time && series.find(({ metric }) => metric.name === 'throughput' && metric.work === undefined)
  if (!throughput?.baseline || throughput.gates || throughput.policy.gate === false) return
  throughput.gates = true
  time!.gates = false
}

/** Notes what one base-branch run shows about a case besides its numbers. */
function noteBaseBranchFacts(match: Match, item: Case, run: Run): void {
  if (item.status !== 'skip') {
    const failed = fails(item.status)
    if (failed && !match.failedLast) match.failureSpells++
    match.failedLast = failed
  }
  match.wasMeasured ||= item.status !== 'fail' && (item.metrics ?? []).some(({ gate }) => gate !== false)
  if (item.output !== undefined && item.status !== 'fail' && sameWork(match.current, item)) {
    match.pastOutputs = [...(match.pastOutputs ?? []), ...outputsOf(item)]
  }
  const environment = item.environment ?? run.environment
  if (environment && !match.hardwareSeen)
    match.hardwareSeen = differingKey(environment, match.environment) === undefined
}
