// Imported runs as a baseline and as history. They stand in until the base branch has enough runs of its own.
import type { Commits } from '../../github/commits.ts'
import { nativeRunOf, type StoredRun } from '../../history/runs.ts'
import { momentOf } from '../../model/time.ts'
import { count } from '../../words/numbers.ts'
import type { Baseline } from '../source.ts'

const SHORTEST_ID = 7

export class ImportedRuns {
  /** The imported runs, oldest first, without those of other branches. */
  readonly runs: StoredRun[]
  readonly #depths: Map<string, number>

  /** `tip` is the latest commit that counts. Its first-parent line is used as far as `commits` has loaded it. */
  constructor(runs: StoredRun[], commits: Commits, tip: string) {
    const line = commits.lineFrom(tip)
    this.#depths = new Map(line.flatMap((sha, depth) => [sha, sha.slice(0, SHORTEST_ID)].map((id) => [id, depth])))
    const onLine = runs.map((run) => this.#depthOf(run) < Infinity)
    // Runs before the first run on the line are kept. They may be beyond the loaded part of the line, or from before
    // history was rewritten.
    const areAllKnown = commits.isRoot(line.at(-1)!) && onLine.filter(Boolean).length > runs.length / 2
    const firstKnown = areAllKnown ? 0 : onLine.indexOf(true)
    this.runs = runs.filter((_, index) => onLine[index] || index < firstKnown || firstKnown < 0)
  }

  /**
   * The latest imported runs from before the branch's `own` runs: enough to fill a window of `size` together with them.
   */
  before(own: StoredRun[], size: number): StoredRun[] {
    const earlier = earlierThan(own, this.runs).sort((a, b) => this.#depthOf(b) - this.#depthOf(a) || 0)
    return earlier.slice(Math.max(0, earlier.length - (size - own.length)))
  }

  /**
   * The imported runs as baseline and history, for a branch with no runs of its own. Undefined unless one of them is of
   * a commit that is known to be on the branch.
   */
  asBaseline(ref: string | undefined, size: number): Omit<Baseline, 'sameMachine'> | undefined {
    const runs = this.before([], size)
    const nearest = runs.pop()
    const commitsBack = nearest ? this.#depthOf(nearest) : Infinity
    if (!nearest || commitsBack === Infinity) return undefined
    const older =
      commitsBack > 0 ? ` It is ${count(commitsBack, 'commit')} older, and a change may come from one in between.` : ''
    return {
      run: nativeRunOf(nearest),
      history: runs.map(nativeRunOf),
      origin: { ref, commitsBack: commitsBack || undefined },
      notes: [`The baseline and its history are imported.${older}`],
    }
  }

  #depthOf({ commit }: StoredRun): number {
    return this.#depths.get(commit) ?? Infinity
  }
}

/**
 * The imported runs from before any of `own`. Later imported runs are left out, since a tool that ran beside deltagate
 * measured the same commits a second time.
 */
export function earlierThan(own: readonly Pick<StoredRun, 'commit' | 'time'>[], imported: StoredRun[]): StoredRun[] {
  const commits = new Set(own.map(({ commit }) => commit))
  const start = own.reduce((first, { time }) => Math.min(first, momentOf(time)), Infinity)
  return imported.filter(({ commit, time }) => !commits.has(commit) && momentOf(time) < start)
}
