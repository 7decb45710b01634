import { type Case, caseKey, differingKey, type Run } from '../model/run.ts'
import { areaOf } from '../words/metric-names.ts'
import type { RuleBook } from './rules.ts'
import type { Alignment, Column, Pair, Runs, Series } from './types.ts'
import { metricOf, outputsOf, referenceOf, sameWork, valueOf } from './values.ts'

type Visitor = (pair: Pair, item: Case) => void

/** Lines every run up with the current one. Older runs leave only numbers behind, so a long history stays small. */
export function align(runs: Runs, rules: RuleBook, renames: Map<string, string>): Alignment {
  const { pairs, series } = indexCurrent(runs.current, rules)
  const byKey = new Map(pairs.map((pair) => [caseKey(pair.current.id, pair.current.variant), pair]))
  const hasReferences = series.some(({ metric }) => metric.reference !== undefined)

  function columnOf(run: Run, visit: Visitor, unmatched?: Case[]): Column {
    const gaps = (): Float64Array => new Float64Array(series.length).fill(NaN)
    const references = hasReferences ? gaps() : undefined
    const column: Column = { commit: run.commit, time: run.time, values: gaps(), references, environments: [] }
    run.cases.forEach((item, position) => {
      // Runs mostly list their cases in the same order, which saves the look-up.
      let pair = pairs[position]
      if (pair?.current.id !== item.id || pair.current.variant !== item.variant) {
        pair = byKey.get(caseKey(item.id, item.variant))
      }
      if (!pair) return void unmatched?.push(item)
      column.environments[pair.leg] ??= item.environment ?? run.environment
      if (sameWork(pair.current, item)) fill(column, pair, item)
      visit(pair, item)
    })
    return column
  }

  const history: Column[] = []
  const gone: Case[] = []
  const addBaseRun = (run: Run, isBaseline: boolean): void => {
    const standIn = isBaseline ? undefined : { run: history.length, commit: run.commit }
    const visit: Visitor = (pair, item) => {
      remember(pair, item, run)
      if (!isBaseline && pair.baseline && !pair.standIn) return
      pair.baseline = item
      pair.baselineEnvironment = item.environment ?? run.environment
      pair.standIn = standIn
    }
    history.push(columnOf(run, visit, isBaseline ? gone : undefined))
  }

  const baseline = runs.baseline && renamed(runs.baseline, renames)
  // Claimed first, so that older runs are kept only for the cases that the baseline lacks.
  for (const item of baseline?.cases ?? []) {
    const pair = byKey.get(caseKey(item.id, item.variant))
    if (pair) pair.baseline = item
  }
  for (const run of runs.history ?? []) addBaseRun(renamed(run, renames), false)
  if (baseline) addBaseRun(baseline, true)

  const measurements = [columnOf(runs.current, () => {})]
  for (const run of runs.remeasured ?? []) {
    measurements.push(columnOf(run, (pair, item) => (pair.remeasured ??= []).push(item)))
  }
  return { pairs, series, gone, history, measurements }
}

function indexCurrent(run: Run, rules: RuleBook): Pick<Alignment, 'pairs' | 'series'> {
  const legs = new Map<string, number>()
  const series: Series[] = []
  const pairs = run.cases.map((item) => {
    const legKey = caseKey(item.shard ?? '', item.variant)
    if (!legs.has(legKey)) legs.set(legKey, legs.size)
    const pair: Pair = {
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
      const entry = { pair, metric, index: series.length, area, policy, better, gates }
      series.push(entry)
      pair.series.push(entry)
    }
    return pair
  })
  return { pairs, series }
}

function fill(column: Column, pair: Pair, item: Case): void {
  for (const { metric: wanted, index, area } of pair.series) {
    const metric = metricOf(item, wanted.name)
    if (!metric || metric.unit !== wanted.unit || !sameWork(metric, wanted)) continue
    if (item.status === 'fail' && area === 'speed') continue
    column.values[index] = valueOf(metric)
    if (column.references) column.references[index] = referenceOf(metric)
  }
}

/** Notes what one base-branch run shows about a case besides its numbers. */
function remember(pair: Pair, item: Case, run: Run): void {
  if (item.status !== 'skip') {
    const failed = item.status === 'fail' || item.status === 'flaky'
    if (failed && !pair.failedLast) pair.failureSpells++
    pair.failedLast = failed
  }
  if (item.output !== undefined && item.status !== 'fail' && sameWork(pair.current, item)) {
    pair.pastOutputs = [...(pair.pastOutputs ?? []), ...outputsOf(item)]
  }
  const environment = item.environment ?? run.environment
  if (environment && !pair.hardwareSeen) pair.hardwareSeen = differingKey(environment, pair.environment) === undefined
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
