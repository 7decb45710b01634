// Runs to series: each metric's values over time, and the machine that measured them. The runs are not kept.
import { renamed } from '../../compare/renames.ts'
import { isTime, metricOf, valueOf } from '../../compare/values.ts'
import { type Case, caseKey, differingKey, type Environment, type Metric, type Run, sameWork } from '../../model/run.ts'
import type { Machines } from '../../stats/trend/suite.ts'
import type { TrendRun } from './result.ts'

/** A metric for as long as its values are comparable. Another unit, other work or the end of an import starts a new one. */
export interface Stretch {
  /** As they were in its last run. */
  item: Case
  metric: Metric
  firstRun: number
  values: (number | null)[]
  isImported: boolean
}

/** A variant or a shard. Its lists have gaps where it did not run. */
export interface Leg extends Machines {
  variant: string | undefined
  /** What the machine was called. */
  names: (string | undefined)[]
}

export class Table {
  readonly runs: TrendRun[] = []
  /** By case, and then by metric. */
  readonly cases = new Map<string, Map<string, Stretch[]>>()
  readonly legs = new Map<string, Leg>()
  readonly #renames: Map<string, string>
  readonly #environments: Environment[] = []
  readonly #runners: string[] = []

  constructor(renames: Map<string, string>) {
    this.#renames = renames
  }

  add(name: string, run: Run): void {
    const index =
      this.runs.push({ name, commit: run.commit, time: run.time, ...(run.imported && { imported: true }) }) - 1
    for (const item of renamed(run, this.#renames).cases) {
      if (!item.metrics) continue
      this.#noteMachine(index, item, run)
      const key = caseKey(item.id, item.variant)
      const metrics = this.cases.get(key) ?? this.cases.set(key, new Map()).get(key)!
      for (const metric of item.metrics) {
        const value = metricOf(item, metric.name) ? valueOf(metric) : NaN
        if (Number.isNaN(value) || (value < 0 && isTime(metric))) continue
        const stretches = metrics.get(metric.name) ?? metrics.set(metric.name, []).get(metric.name)!
        const stretch = continued(stretches, {
          item,
          metric,
          firstRun: index,
          values: [],
          isImported: Boolean(run.imported),
        })
        while (stretch.firstRun + stretch.values.length < index) stretch.values.push(null)
        stretch.values.push(value)
      }
    }
  }

  legOf({ shard = '', variant }: Case): Leg {
    const key = caseKey(shard, variant)
    return this.legs.get(key) ?? this.legs.set(key, { variant, hardware: [], runners: [], names: [] }).get(key)!
  }

  #noteMachine(index: number, item: Case, { runner, environment: ofRun }: Run): void {
    const leg = this.legOf(item)
    if (leg.hardware[index] !== undefined) return
    const environment = item.environment ?? ofRun
    const [environments, runners] = [this.#environments, this.#runners]
    const known = environments.findIndex((other) => differingKey(environment, other) === undefined)
    leg.hardware[index] = environment ? known + 1 || environments.push(environment) : 0
    leg.runners[index] = runner ? runners.indexOf(runner) + 1 || runners.push(runner) : 0
    const facts = Object.entries(environment ?? {}).flatMap(([key, value]) =>
      typeof value === 'object' ? [] : { key, text: String(value) },
    )
    const models = facts.filter(({ key }) => key === 'cpu' || key === 'gpu')
    const named = models.length > 0 || runner ? models : facts
    leg.names[index] = [runner, ...named.map(({ text }) => text)].filter(Boolean).join(', ') || undefined
  }
}

/** The last stretch if `next` is comparable with it, and otherwise `next` as a new one. */
function continued(stretches: Stretch[], next: Stretch): Stretch {
  const last = stretches.at(-1)
  const goesOn =
    last?.isImported === next.isImported &&
    last.metric.unit === next.metric.unit &&
    sameWork(last.metric, next.metric) &&
    sameWork(last.item, next.item)
  if (!goesOn) return stretches[stretches.push(next) - 1]!
  last.item = next.item
  last.metric = next.metric
  return last
}
