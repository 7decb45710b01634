// Runs to series: each metric's values over time, and the machine that measured them. The runs are not kept.
import { renamed } from '../../compare/renames.ts'
import { isTime, metricOf, valueOf } from '../../compare/values.ts'
import { type Case, caseKey, differingKey, type Environment, type Metric, type Run, sameWork } from '../../model/run.ts'
import type { Machines } from '../../stats/trend/suite.ts'
import { NO_VALUE, type Numbers, type Shape } from '../packed.ts'
import { nativeRunOf, type StoredRun } from '../runs.ts'
import type { TrendRun } from './result.ts'

/**
 * A metric's values for as long as they are comparable. Another unit, other work or the end of an import starts a new
 * stretch.
 */
export interface Stretch {
  /** The case and the metric as they were in the stretch's last run. */
  item: Case
  metric: Metric
  firstRun: number
  values: (number | null)[]
  isImported: boolean
}

/** The machines of one variant or shard, by run. The lists have gaps where the leg did not run. */
export interface LegMachines extends Machines {
  variant: string | undefined
  /** The name of each run's machine. */
  names: (string | undefined)[]
}

export class TrendTable {
  readonly runs: TrendRun[] = []
  /** The stretches, by case and then by metric. */
  readonly cases = new Map<string, Map<string, Stretch[]>>()
  readonly legs = new Map<string, LegMachines>()
  readonly #renames: Map<string, string>
  readonly #environments: Environment[] = []
  readonly #runners: string[] = []
  /** The last stored run that was unpacked, and the stretch that each of its numbers went to. */
  #unpacked: { run: StoredRun; stretches: (Stretch | undefined)[] } | undefined

  constructor(renames: Map<string, string>) {
    this.#renames = renames
  }

  /** Adds a run. Returns the stretch that each metric's value went to, in the run's order. */
  add(name: string, run: Run): (Stretch | undefined)[] {
    const index = this.#start(name, run)
    const taken: (Stretch | undefined)[] = []
    for (const item of renamed(run, this.#renames).cases) {
      if (!item.metrics) continue
      this.#noteMachine(index, item, item.environment ?? run.environment, run.runner)
      const key = caseKey(item.id, item.variant)
      const metrics = this.cases.get(key) ?? this.cases.set(key, new Map()).get(key)!
      for (const metric of item.metrics) {
        const value = metricOf(item, metric.name) ? valueOf(metric) : NaN
        if (Number.isNaN(value) || (value < 0 && isTime(metric))) {
          taken.push(undefined)
          continue
        }
        const stretches = metrics.get(metric.name) ?? metrics.set(metric.name, []).get(metric.name)!
        const isImported = Boolean(run.imported)
        const stretch = continued(stretches, { item, metric, firstRun: index, values: [], isImported })
        append(stretch, index, value)
        taken.push(stretch)
      }
    }
    return taken
  }

  /**
   * Adds a stored run. Most runs have the same cases as the run before, so their numbers go to the same stretches
   * without being unpacked.
   */
  addStored(run: StoredRun): void {
    const last = this.#unpacked
    if (!last || !continues(run, last.run, last.stretches)) {
      this.#unpacked = { run, stretches: this.add(run.commit, nativeRunOf(run)) }
      return
    }
    const index = this.#start(run.commit, run)
    let at = 0
    for (const { shapes, numbers, environment } of run.legs) {
      let noted: Shape | undefined
      for (const shape of shapes) {
        if (!shape.metrics || (noted && noted.variant === shape.variant && noted.shard === shape.shard)) continue
        this.#noteMachine(index, (noted = shape), shape.environment ?? environment, run.legs[0]!.runner)
      }
      for (const value of numbers) {
        if (value !== NO_VALUE) append(last.stretches[at]!, index, value as number)
        at++
      }
    }
  }

  legOf({ shard = '', variant }: Shape): LegMachines {
    const key = caseKey(shard, variant)
    return this.legs.get(key) ?? this.legs.set(key, { variant, hardware: [], runners: [], names: [] }).get(key)!
  }

  /** Returns the new run's index. */
  #start(
    name: string,
    { commit, time, imported }: Omit<TrendRun, 'name' | 'imported'> & Pick<Run, 'imported'>,
  ): number {
    return this.runs.push({ name, commit, time, ...(imported && { imported: true }) }) - 1
  }

  #noteMachine(index: number, item: Shape, environment: Environment | undefined, runner: string | undefined): void {
    const leg = this.legOf(item)
    if (leg.hardware[index] !== undefined) return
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

function append({ firstRun, values }: Stretch, run: number, value: number): void {
  while (firstRun + values.length < run) values.push(null)
  values.push(value)
}

/**
 * Whether `run` can be added without unpacking: it has the cases of `last`, and each of its numbers is a gap or a plain
 * value with a place in `stretches`.
 */
function continues(run: StoredRun, last: StoredRun, stretches: (Stretch | undefined)[]): boolean {
  let at = 0
  const fits = (value: Numbers): boolean =>
    (stretches[at++] !== undefined && typeof value === 'number' && value >= 0) || value === NO_VALUE
  return (
    Boolean(run.imported) === Boolean(last.imported) &&
    run.legs.length === last.legs.length &&
    run.legs.every(({ shapes, numbers }, leg) => shapes === last.legs[leg]!.shapes && numbers.every(fits))
  )
}

/**
 * The stretch that a value goes to: the last stretch if `next` is comparable with it, and otherwise `next`, which is
 * appended.
 */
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
