// Lines every run up with the current one, by case and metric.
import { type Area, type Case, caseKey, differingKey, type Environment, type Metric, type Run } from '../model/run.ts'
import type { Direction } from '../model/units.ts'
import { areaOf } from '../words/metric-names.ts'
import type { Policy, RuleBook } from './rules.ts'
import { metricOf, outputsOf, referenceOf, sameWork, valueOf } from './values.ts'

/** The runs of one comparison, already parsed. */
export interface Runs {
  current: Run
  baseline?: Run
  /** Oldest first, without the baseline. Read once and not kept, so it can be a generator. */
  history?: Iterable<Run>
  remeasured?: Iterable<Run>
}

/** A case of the current run, with what the other runs say about it. */
export interface Match {
  current: Case
  environment: Environment | undefined
  /** Index of its machine: one for each variant and shard. */
  leg: number
  series: Series[]
  baseline: Case | undefined
  baselineEnvironment: Environment | undefined
  /** Where `baseline` came from, when the baseline run lacks the case. */
  standIn: { run: number; commit: string | undefined } | undefined
  remeasured: Case[] | undefined
  /** Separate spells of failure on the base branch. */
  failureSpells: number
  failedLast: boolean
  /** Its outputs on the base branch, oldest first, where it did the same work. */
  pastOutputs: string[] | undefined
  /** Whether a base-branch run measured it on the hardware of this one. */
  hardwareSeen: boolean
}

/** One metric of one case of the current run. */
export interface Series {
  match: Match
  metric: Metric
  /** Its place in every `RunValues`. */
  index: number
  area: Area
  policy: Policy
  better: Direction | undefined
  /** 1 if a higher value is worse, -1 if it is better. */
  sign: 1 | -1
  gates: boolean
}

/** One run's value for every series, with NaN where it has none that is comparable. */
export interface RunValues {
  commit: string | undefined
  time: string | undefined
  values: Float64Array
  references: Float64Array | undefined
  /** By leg. */
  environments: (Environment | undefined)[]
}

/** Every run, lined up with the current one. */
export interface Alignment {
  matches: Match[]
  series: Series[]
  /** Cases of the baseline run that the current run lacks. */
  gone: Case[]
  /** Oldest first, ending with the baseline. */
  history: RunValues[]
  /** The current run, then each further measurement. */
  measurements: RunValues[]
}

type Visitor = (match: Match, item: Case) => void

/** Older runs leave only numbers behind, so a long history stays small. */
export function align(runs: Runs, rules: RuleBook, renames: Map<string, string>): Alignment {
  const { matches, series } = indexCurrent(runs.current, rules)
  const byKey = new Map(matches.map((match) => [caseKey(match.current.id, match.current.variant), match]))
  const hasReferences = series.some(({ metric }) => metric.reference !== undefined)

  function valuesOf(run: Run, visit: Visitor, unmatched?: Case[]): RunValues {
    const gaps = (): Float64Array => new Float64Array(series.length).fill(NaN)
    const references = hasReferences ? gaps() : undefined
    const aligned: RunValues = { commit: run.commit, time: run.time, values: gaps(), references, environments: [] }
    run.cases.forEach((item, position) => {
      // Runs mostly list their cases in the same order, which saves the look-up.
      let match = matches[position]
      if (match?.current.id !== item.id || match.current.variant !== item.variant) {
        match = byKey.get(caseKey(item.id, item.variant))
      }
      if (!match) return void unmatched?.push(item)
      aligned.environments[match.leg] ??= item.environment ?? run.environment
      if (sameWork(match.current, item)) fill(aligned, match, item)
      visit(match, item)
    })
    return aligned
  }

  const history: RunValues[] = []
  const gone: Case[] = []
  const addBaseRun = (run: Run, isBaseline: boolean): void => {
    const standIn = isBaseline ? undefined : { run: history.length, commit: run.commit }
    const visit: Visitor = (match, item) => {
      remember(match, item, run)
      if (!isBaseline && match.baseline && !match.standIn) return
      match.baseline = item
      match.baselineEnvironment = item.environment ?? run.environment
      match.standIn = standIn
    }
    history.push(valuesOf(run, visit, isBaseline ? gone : undefined))
  }

  const baseline = runs.baseline && renamed(runs.baseline, renames)
  // Claimed first, so that older runs are kept only for the cases that the baseline lacks.
  for (const item of baseline?.cases ?? []) {
    const match = byKey.get(caseKey(item.id, item.variant))
    if (match) match.baseline = item
  }
  for (const run of runs.history ?? []) addBaseRun(renamed(run, renames), false)
  if (baseline) addBaseRun(baseline, true)

  const measurements = [valuesOf(runs.current, () => {})]
  for (const run of runs.remeasured ?? []) {
    measurements.push(valuesOf(run, (match, item) => (match.remeasured ??= []).push(item)))
  }
  return { matches, series, gone, history, measurements }
}

function indexCurrent(run: Run, rules: RuleBook): Pick<Alignment, 'matches' | 'series'> {
  const legs = new Map<string, number>()
  const series: Series[] = []
  const matches = run.cases.map((item) => {
    const legKey = caseKey(item.shard ?? '', item.variant)
    if (!legs.has(legKey)) legs.set(legKey, legs.size)
    const match: Match = {
      current: item,
      environment: item.environment ?? run.environment,
      leg: legs.get(legKey)!,
      series: [],
      baseline: undefined,
      baselineEnvironment: undefined,
      standIn: undefined,
      remeasured: undefined,
      failureSpells: 0,
      failedLast: false,
      pastOutputs: undefined,
      hardwareSeen: false,
    }
    for (const metric of item.metrics ?? []) {
      const area = areaOf(metric)
      const policy = rules.policyFor({ item, metric: metric.name, area, measured: metric })
      if (policy.ignore || metric.samples.length === 0 || (item.status === 'fail' && area === 'speed')) continue
      const better = policy.better ?? metric.better
      const gates = policy.gate ?? metric.gate ?? true
      const sign = better === 'higher' ? -1 : 1
      const entry: Series = { match, metric, index: series.length, area, policy, better, sign, gates }
      series.push(entry)
      match.series.push(entry)
    }
    return match
  })
  return { matches, series }
}

function fill(aligned: RunValues, match: Match, item: Case): void {
  for (const { metric: wanted, index, area } of match.series) {
    const metric = metricOf(item, wanted.name)
    if (!metric || metric.unit !== wanted.unit || !sameWork(metric, wanted)) continue
    if (item.status === 'fail' && area === 'speed') continue
    aligned.values[index] = valueOf(metric)
    if (aligned.references) aligned.references[index] = referenceOf(metric)
  }
}

/** Notes what one base-branch run shows about a case besides its numbers. */
function remember(match: Match, item: Case, run: Run): void {
  if (item.status !== 'skip') {
    const failed = item.status === 'fail' || item.status === 'flaky'
    if (failed && !match.failedLast) match.failureSpells++
    match.failedLast = failed
  }
  if (item.output !== undefined && item.status !== 'fail' && sameWork(match.current, item)) {
    match.pastOutputs = [...(match.pastOutputs ?? []), ...outputsOf(item)]
  }
  const environment = item.environment ?? run.environment
  if (environment && !match.hardwareSeen)
    match.hardwareSeen = differingKey(environment, match.environment) === undefined
}

/** A run that already has the new id keeps it: renames stay in the settings after they are merged. */
function renamed(run: Run, renames: Map<string, string>): Run {
  if (renames.size === 0) return run
  const kept = new Set(run.cases.filter(({ id }) => !renames.has(id)).map(({ id, variant }) => caseKey(id, variant)))
  const cases = run.cases.map((item) => {
    const id = renames.get(item.id)
    if (id === undefined || kept.has(caseKey(id, item.variant))) return item
    kept.add(caseKey(id, item.variant))
    return { ...item, id }
  })
  return { ...run, cases }
}
