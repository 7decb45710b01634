// How runs are named and linked. The pages' scripts use this too, so it imports no schema.
import type { Onset, TrendRun } from '../../history/trend/result.ts'
import { code, joined, type Phrase } from '../document.ts'
import { clip } from '../printable.ts'

const LONGEST_NAME = 60
const COMMIT = /^[\da-f]+$/

export function shortCommit(commit: string): string {
  return /^[\da-f]{12,}$/.test(commit) ? commit.slice(0, 7) : commit
}

/** `9f8e7d6, 2026-05-04`, from whatever is known of a run. */
export function runLabel({ commit, time }: Pick<TrendRun, 'commit' | 'time'>, index: number): string {
  return [commit && shortCommit(commit), time?.slice(0, 10)].filter(Boolean).join(', ') || `run ${index + 1}`
}

/**
 * The words for a series of runs. Each method takes indexes in `runs`, and links commits where the repository is
 * known.
 */
export class RunWords {
  /** Each run by its commit, or else by its name without the folder that they all share. */
  readonly names: string[]
  readonly #runs: TrendRun[]
  readonly #repositoryUrl: string | undefined

  constructor(runs: TrendRun[], repositoryUrl?: string) {
    let folder = /^.*[/\\](?=.)/.exec(runs[0]?.name ?? '')?.[0] ?? ''
    if (!runs.every(({ name }) => name.startsWith(folder))) folder = ''
    const commits = new Set(runs.map(({ commit }) => commit))
    this.names = runs.map(({ name, commit }) =>
      shortCommit(commit && commits.size > 1 ? commit : name.slice(folder.length)),
    )
    this.#runs = runs
    this.#repositoryUrl = repositoryUrl
  }

  date(run: number): string | undefined {
    return this.#runs[run]?.time?.slice(0, 10)
  }

  /** `2026-01-02 to 2026-05-04`, or nothing if either end has no date. */
  period(): string {
    const dates = [this.date(0), this.date(this.#runs.length - 1)]
    return dates.every(Boolean) ? dates.join(' to ') : ''
  }

  name(run: number): Phrase {
    return this.#linked('commit', [run])
  }

  /** `9f8e7d6, 2026-05-04`. */
  dated(run: number): Phrase {
    return joined([this.name(run), this.date(run)], ', ')
  }

  /** `1a2b3c4...9f8e7d6`: the commits after the run `from`, up to the run `to`. */
  range(from: number, to: number): Phrase {
    return this.#linked('compare', [from, to])
  }

  /** `or elsewhere in 1a2b3c4...9f8e7d6`, or nothing if only one run can have begun the change. */
  doubt({ lastBefore, firstAfter }: Pick<Onset, 'lastBefore' | 'firstAfter'>): Phrase {
    const candidates = new Set(this.names.slice(lastBefore + 1, firstAfter + 1))
    return candidates.size > 1 ? ['or elsewhere in ', ...this.range(lastBefore, firstAfter)] : []
  }

  /** Where a change began, with any doubt about that. */
  onset(onset: Onset): Phrase {
    return joined([this.dated(onset.run), this.doubt(onset)], ', ')
  }

  #linked(page: 'commit' | 'compare', runs: number[]): Phrase {
    const text = runs.map((run) => clip(this.names[run]!, LONGEST_NAME)).join('...')
    const commits = runs.map((run) => this.#runs[run]!.commit ?? '')
    if (!this.#repositoryUrl || !commits.every((commit) => COMMIT.test(commit))) return [code(text)]
    return [{ kind: 'link', text, url: `${this.#repositoryUrl}/${page}/${commits.join('...')}` }]
  }
}
