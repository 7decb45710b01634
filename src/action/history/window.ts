// Which base-branch runs, and which parts of them, are worth keeping.
import { type Case, caseKey, type Leg } from '../../model/run.ts'

/** The most runs that are learned from, and that a case which no longer runs is remembered for. */
export const MOST_RUNS = 300

/** What one workflow run measured. */
export interface MeasuredRun {
  id: number
  attempt: number
  commit: string
  time: string
  legs: Leg[]
}

export interface Window {
  /** Runs to keep of each variant. */
  size: number
  /** The legs are parts of one suite. */
  shards: boolean
}

/** Legs with one key share a window. */
export function variantKey(leg: string, { shards }: Window): string {
  return shards ? '' : leg
}

export function keysOf(legs: Leg[], window: Window): string[] {
  return legs.flatMap(({ name, run }) => run.cases.map((item) => keyInSuite(name, item, window)))
}

function keyInSuite(leg: string, item: Case, window: Window): string {
  return caseKey(caseKey(item.id, item.variant), variantKey(leg, window))
}

/**
 * Keeps each variant's newest runs whole. Of older runs it keeps the cases that no newer one has, which can still stand
 * in as those cases' baseline. Runs are newest first.
 */
export function trim(
  runs: MeasuredRun[],
  window: Window,
  isWanted: (key: string) => boolean = () => true,
): MeasuredRun[] {
  const runsKept = new Map<string, number>()
  const seen = new Set<string>()
  const trimLeg = ({ name, run }: Leg): Leg => {
    const isInWindow = (runsKept.get(variantKey(name, window)) ?? 0) < window.size
    const cases = run.cases.filter((item) => {
      const key = keyInSuite(name, item, window)
      return seen.size < seen.add(key).size ? isInWindow || isWanted(key) : isInWindow
    })
    return { name, run: { ...run, cases } }
  }
  return runs
    .map((run) => {
      const legs = run.legs.map(trimLeg).filter((leg) => leg.run.cases.length > 0)
      for (const key of new Set(legs.map(({ name }) => variantKey(name, window)))) {
        runsKept.set(key, (runsKept.get(key) ?? 0) + 1)
      }
      return { ...run, legs }
    })
    .filter(({ legs }) => legs.length > 0)
    .slice(0, MOST_RUNS)
}
