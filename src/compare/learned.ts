// Hands the noise model the metrics that have a history, one table for each machine, and collects its answers.
import { groupBy } from '../model/collections.ts'
import { differingKey, type Environment } from '../model/run.ts'
import type { Limits, SuiteLimits } from '../stats/limits.ts'
import { learnNoise, type NoiseLeg } from '../stats/noise/index.ts'
import type { Alignment, RunValues, Series } from './alignment.ts'
import { FEWEST_HISTORY_RUNS, isExact } from './evidence.ts'
import { followsMachine } from './values.ts'

export interface Learned {
  /** The limits of each metric, by the index of its series. */
  metrics: (Limits | undefined)[]
  /** The limits of each leg's suite, by the index of the leg. */
  suites: Map<number, SuiteLimits>
}

export function learn(alignment: Alignment, falseAlarmRate: number): Learned {
  const { series, history } = alignment
  const noisy = history.length >= FEWEST_HISTORY_RUNS ? series.filter((entry) => isNoisy(entry, history)) : []
  if (noisy.length === 0) return { metrics: [], suites: new Map() }

  const legs = [...groupBy(noisy, ({ match }) => match.leg)]
  const tables = legs.map(([leg, members]) => noiseLegOf(leg, members, alignment))
  const learned: Learned = { metrics: series.map(() => undefined), suites: new Map() }
  for (const [i, { metrics, suite }] of learnNoise(tables, falseAlarmRate).entries()) {
    const [leg, members] = legs[i]!
    members.forEach(({ index }, place) => (learned.metrics[index] = metrics[place]))
    if (suite) learned.suites.set(leg, suite)
  }
  return learned
}

function isNoisy(series: Series, history: RunValues[]): boolean {
  if (!series.better || series.policy.noise === 'off' || series.metric.tolerance !== undefined) return false
  return series.baseline !== undefined && !isExact(series, history)
}

function noiseLegOf(leg: number, members: Series[], { history, measurements, series }: Alignment): NoiseLeg {
  const pick = (all: Float64Array): Float64Array =>
    members.length === series.length ? all : Float64Array.from(members, ({ index }) => all[index]!)
  const values = (runs: RunValues[]): Float64Array[] => runs.map((run) => pick(run.values))
  const references = (runs: RunValues[]): Float64Array[] => runs.map((run) => pick(run.references!))
  const known: Environment[] = []
  const hardware = (runs: RunValues[]): number[] =>
    runs.map(({ environments: { [leg]: environment } }) => {
      if (!environment) return 0
      return known.findIndex((other) => differingKey(environment, other) === undefined) + 1 || known.push(environment)
    })
  return {
    history: values(history),
    measurements: values(measurements),
    references: members.some(({ metric }) => metric.reference !== undefined)
      ? { history: references(history), measurements: references(measurements) }
      : undefined,
    hardware: { measurements: hardware(measurements), history: hardware(history) },
    cases: Int32Array.from(members, ({ match }) => match.series[0]!.index),
    worse: Int8Array.from(members, ({ sign }) => sign),
    timing: Uint8Array.from(members, (member) => Number(followsMachine(member))),
    gating: Uint8Array.from(members, ({ gates }) => Number(gates)),
  }
}
