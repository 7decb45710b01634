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

const COARSE_SHARE = 0.25

/** The runs of one comparison, already parsed. */
export interface Runs {
  current: Run
  baseline?: Run
  /** Oldest first, without the baseline. Read once and not kept, so it can be a generator. */
  history?: Iterable<Run>
  remeasured?: Iterable<Run>
  /** Of a paired measurement: every run of each case, by its key. `current` and `baseline` pool them, and are renamed. */
  rounds?: ReadonlyMap<string, CaseRounds>
  /** Both sides were measured from the same files. */
  identical?: boolean
}

/** Older runs leave only numbers behind, so a long history stays small. */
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
      if (sameWork(match.current, item)) fill(aligned, match, item)
      visit?.(match, item)
    })
    return aligned
  }

  // The baseline run is offered first, so that older runs are kept only for what it lacks.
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
      remember(match, item, run)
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
      if (entry && !(emptySizes.has(metric) && wouldGainByNothing(entry))) series.push(entry)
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

/** Whether a value of zero would pass as the best there is. Under a `min` it fails instead. */
function wouldGainByNothing({ gates, sign, policy }: Series): boolean {
  return gates && sign > 0 && policy.min === undefined
}

function legKey({ shard = '', variant }: Case): string {
  return caseKey(shard, variant)
}

/** Runs mostly list their cases in the same order, which saves the look-up. */
function matchFinder(matches: Match[]): (item: Case, position: number) => Match | undefined {
  let byKey: Map<string, Match> | undefined
  return ({ id, variant }, position) => {
    const match = matches[position]
    if (match?.current.id === id && match.current.variant === variant) return match
    byKey ??= new Map(matches.map((each) => [caseKey(each.current.id, each.current.variant), each]))
    return byKey.get(caseKey(id, variant))
  }
}

function fill(aligned: RunValues, match: Match, item: Case): void {
  for (const series of match.series) {
    const metric = counterpartIn(item, series.metric)
    if (!metric || metric.unit !== series.metric.unit || !sameWork(metric, series.metric)) continue
    const known = metric === series.metric ? series : series.baseline
    aligned.values[series.index] = known?.metric === metric ? known.value : valueOf(metric)
    if (aligned.references) aligned.references[series.index] = referenceOf(metric)
  }
}

/** A time of zero or less is a gap. Only a coarse timer often gives zero, and its history must show that as noise. */
function dropVoidTimes({ index }: Series, history: RunValues[], measurements: RunValues[]): void {
  let zeros = 0
  for (const { values } of history) if (values[index] === 0) zeros++
  const isCoarse = zeros > 1 && zeros >= COARSE_SHARE * history.length
  for (const { values } of history) if (values[index]! < 0 || (values[index] === 0 && !isCoarse)) values[index] = NaN
  for (const { values } of measurements) if (values[index]! <= 0) values[index] = NaN
}

/** A run becomes the baseline of the case, and of each metric that it measured, unless the baseline run itself is. */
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

/** A crash is a case only in the runs that have it. Once its leg has run without it, it is no longer a known failure. */
function forgetPastFailures(matches: Match[], latestRunOfLeg: Map<string, number>): void {
  for (const match of matches) {
    const { baseline, standIn } = match
    if (!standIn || !fails(baseline!.status) || latestRunOfLeg.get(legKey(baseline!)) === standIn.run) continue
    match.baseline = undefined
    match.standIn = undefined
  }
}

/** A time cannot be compared once its declared work has changed, but the throughput can, and gates in its place. */
function gateOnThroughput({ series }: Match): void {
  const time = series.find(({ metric, baseline, gates }) => gates && baseline && !sameWork(metric, baseline.metric))
  const throughput = time && series.find(({ metric }) => metric.name === 'throughput' && metric.work === undefined)
  if (!throughput?.baseline || throughput.gates || throughput.policy.gate === false) return
  throughput.gates = true
  time!.gates = false
}

/** Notes what one base-branch run shows about a case besides its numbers. */
function remember(match: Match, item: Case, run: Run): void {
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
