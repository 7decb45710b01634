import type { WorkflowRun } from '../../github/workflow-runs.ts'
import type { Leg } from '../../model/run.ts'
import type { CarriedHistory } from './format.ts'
import type { RawRun } from './source.ts'
import { keysOf, type MeasuredRun, variantKey, type Window } from './window.ts'

/** The base-branch runs gathered so far, and what the current results still lack. */
export class Collection {
  /** Runs whose results could not be read. */
  readonly unreadable = new Set<number>()
  /** The current cases that no gathered run has. */
  readonly unmatched: Set<string>
  hasCarried = false
  readonly #runs = new Map<number, MeasuredRun>()
  readonly #current: Leg[]
  readonly #window: Window
  readonly #depthOf: (commit: string) => number

  constructor(current: Leg[], window: Window, depthOf: (commit: string) => number) {
    this.#current = current
    this.#window = window
    this.#depthOf = depthOf
    this.unmatched = new Set(keysOf(current, window))
  }

  get size(): number {
    return this.#runs.size
  }

  /** A run that was re-run since it was carried has newer results than those in hand. */
  has({ id, attempt }: WorkflowRun): boolean {
    return (this.#runs.get(id)?.attempt ?? 0) >= attempt || (this.unreadable.has(id) && attempt === 1)
  }

  get(id: number): MeasuredRun | undefined {
    return this.#runs.get(id)
  }

  addRaw({ measured, faults }: RawRun): void {
    if (measured.legs.length > 0) this.#add(measured)
    else if (faults.length > 0) this.unreadable.add(measured.id)
  }

  addCarried({ runs, unreadable }: CarriedHistory): void {
    this.hasCarried = true
    for (const run of runs) this.#add(run)
    for (const id of unreadable) this.unreadable.add(id)
  }

  /** For each variant of the current results, how many gathered runs have it, down to this depth. */
  countsTo(depth: number): Map<string, number> {
    const runs = [...this.#runs.values()].filter(({ commit }) => this.#depthOf(commit) <= depth)
    const has = (key: string, { legs }: MeasuredRun): boolean =>
      legs.some(({ name }) => variantKey(name, this.#window) === key)
    const keys = this.#current.map(({ name }) => variantKey(name, this.#window))
    return new Map(keys.map((key) => [key, runs.filter((run) => has(key, run)).length]))
  }

  /** The current legs that no gathered run has, except shards whose cases were all found in others. */
  legsWithoutBaseline(): Set<string> {
    const gathered = new Set([...this.#runs.values()].flatMap(({ legs }) => legs.map(({ name }) => name)))
    const isLacking = (leg: Leg): boolean =>
      !gathered.has(leg.name) && keysOf([leg], this.#window).some((key) => this.unmatched.has(key))
    return new Set(this.#current.filter(isLacking).map(({ name }) => name))
  }

  /** Nearest commit first, and on one commit the latest run first. Runs beyond the known line keep their order. */
  inOrder(): MeasuredRun[] {
    const byDepth = (a: MeasuredRun, b: MeasuredRun): number => this.#depthOf(a.commit) - this.#depthOf(b.commit) || 0
    return [...this.#runs.values()].toSorted((a, b) => (a.commit === b.commit ? b.id - a.id : byDepth(a, b)))
  }

  #add(run: MeasuredRun): void {
    if ((this.#runs.get(run.id)?.attempt ?? 0) >= run.attempt) return
    this.#runs.set(run.id, run)
    if (this.unmatched.size > 0) for (const key of keysOf(run.legs, this.#window)) this.unmatched.delete(key)
  }
}
