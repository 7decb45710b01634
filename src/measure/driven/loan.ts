// Lends the change's benchmark files to the baseline, so that both sides do the same work.
import type { Harness, Target } from '../../harness/harness.ts'
import { quote } from '../../model/validate.ts'
import type { Driver } from './driver.ts'
import { altersExistingCode, type BenchmarkFile, type Edits } from '../sides/edits.ts'

const MOST_NAMED = 5

export class Loan {
  readonly #harness: Harness
  readonly #edits: Edits
  readonly #rebuild: () => Promise<Driver | undefined>

  /** `rebuild` builds the baseline from the files that it has at the time, and gives undefined if that fails. */
  constructor(harness: Harness, edits: Edits, rebuild: () => Promise<Driver | undefined>) {
    this.#harness = harness
    this.#edits = edits
    this.#rebuild = rebuild
  }

  get isMade(): boolean {
    return this.#edits.lent.length > 0
  }

  /** Whether the change edits a file that defines the target. */
  isEdited(target: Target): boolean {
    return this.#files.some((file) => this.#harness.defines(file, target))
  }

  /**
   * Lends the files and rebuilds the baseline. Tries all edited benchmark files first, and then only those that define
   * one of the change's `targets`, since a new test often needs the new code. Undefined if there are no such files, or
   * if neither try builds.
   */
  async make(targets: Target[]): Promise<Driver | undefined> {
    const all = this.#files
    const fewer = all.filter((file) => targets.some((target) => this.#harness.defines(file, target)))
    for (const files of [all, fewer.length < all.length ? fewer : []].filter(({ length }) => length > 0)) {
      this.#edits.lend(files)
      const driver = await this.#rebuild()
      if (driver) return driver
    }
    return undefined
  }

  /** Takes the lent files back, and builds the baseline with its own. */
  callIn(): Promise<Driver | undefined> {
    this.#edits.lend([])
    return this.#rebuild()
  }

  /**
   * The warnings and notes about the loan, given the cases that both sides ran. `unlike` has the ids of the cases for
   * which the two sides ran different benchmark code.
   */
  account(cases: { ids: string[]; target: Target }[]): { unlike: string[]; warnings: string[]; notes: string[] } {
    const { lent } = this.#edits
    const kept = this.#files.filter((file) => !lent.includes(file))
    const hiding = lent.filter(
      (file) => altersExistingCode(file) && cases.some(({ target }) => this.#harness.defines(file, target)),
    )
    const differs = (target: Target): boolean =>
      kept.some((file) => this.#harness.defines(file, target) && altersExistingCode(file, target.symbol))
    const unlike = cases.flatMap(({ ids, target }) => (differs(target) ? ids : []))
    const [warnings, notes]: [string[], string[]] = [[], []]

    const blind = 'Both sides ran the edited ones, so a slowdown in those files themselves does not show.'
    if (hiding.length > 0) warnings.push(`The change edits benchmarks in ${listFiles(hiding)}. ${blind}`)
    else if (lent.length > 0) notes.push(`Both sides ran the change's version of ${listFiles(lent)}.`)
    const ranItsOwn = `The baseline cannot run the change's version of ${listFiles(kept)}, and ran its own.`
    if (unlike.length > 0) warnings.push(`${ranItsOwn} So these are not like for like: ${named(unlike)}.`)
    else if (kept.length > 0) notes.push(ranItsOwn)
    return { unlike, warnings, notes }
  }

  get #files(): BenchmarkFile[] {
    return this.#edits.benchmarks(this.#harness)
  }
}

function listFiles(files: BenchmarkFile[]): string {
  return named(files.map(({ path }) => path))
}

function named(texts: string[]): string {
  const more = texts.length > MOST_NAMED ? ` and ${texts.length - MOST_NAMED} more` : ''
  return texts.slice(0, MOST_NAMED).map(quote).join(', ') + more
}
