// Hands the noise model the metrics that have a history, one table for each machine, and collects its answers.
import { differingKey, type Environment } from '../model/run.ts'
import type { Limits, SuiteLimits } from '../stats/limits.ts'
import { learnNoise, type NoiseLeg } from '../stats/noise/index.ts'
import { FEWEST_RUNS } from './defaults.ts'
import type { Alignment, Column, Series } from './types.ts'
import { metricOf } from './values.ts'
import { followsMachine, isExact, worseSign } from './yardstick.ts'

export interface Learned {
  bandOf: (series: Series) => Limits | undefined
  /** By leg. */
  suites: Map<number, SuiteLimits>
}

export function learn(alignment: Alignment, falseAlarmRate: number): Learned {
  const legs = new Map<number, Series[]>()
  const places = new Int32Array(alignment.series.length).fill(-1)
  for (const series of alignment.history.length >= FEWEST_RUNS ? alignment.series : []) {
    if (!isNoisy(series, alignment.history)) continue
    if (!legs.has(series.pair.leg)) legs.set(series.pair.leg, [])
    places[series.index] = legs.get(series.pair.leg)!.push(series) - 1
  }
  const tables = Array.from(legs, ([leg, members]) => tableOf(leg, members, alignment))
  const answers = tables.length > 0 ? learnNoise(tables, falseAlarmRate) : []
  const bands = new Map(Array.from(legs.keys(), (leg, i) => [leg, answers[i]!]))
  return {
    bandOf: ({ index, pair }) => bands.get(pair.leg)?.metrics[places[index]!],
    suites: new Map([...bands].flatMap(([leg, { suite }]) => (suite ? [[leg, suite]] : []))),
  }
}

function isNoisy(series: Series, history: Column[]): boolean {
  if (!series.better || series.policy.noise === 'off' || series.metric.tolerance !== undefined) return false
  const baseline = metricOf(series.pair.baseline, series.metric.name)
  return baseline !== undefined && !isExact(series, baseline, history)
}

function tableOf(leg: number, members: Series[], { history, measurements, series }: Alignment): NoiseLeg {
  const pick = (all: Float64Array): Float64Array =>
    members.length === series.length ? all : Float64Array.from(members, ({ index }) => all[index]!)
  const values = (columns: Column[]): Float64Array[] => columns.map((column) => pick(column.values))
  const references = (columns: Column[]): Float64Array[] => columns.map((column) => pick(column.references!))
  const known: Environment[] = []
  const hardware = (columns: Column[]): number[] =>
    columns.map(({ environments: { [leg]: environment } }) => {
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
    cases: Int32Array.from(members, ({ pair }) => pair.series[0]!.index),
    worse: Int8Array.from(members, worseSign),
    timing: Uint8Array.from(members, (member) => Number(followsMachine(member))),
    gating: Uint8Array.from(members, ({ gates }) => Number(gates)),
  }
}
