// Accounts for the lines of console output: one that looks like a result is either read, or reported.
import { quote } from '../../model/validate.ts'
import { count } from '../../words/numbers.ts'
import type { FileResults } from '../observations.ts'
import type { TextFormat } from './format.ts'

/** A result's figures are at the end of its line, and a pattern is slow on a very long one. */
const SEARCHED_CHARACTERS = 500
const FIGURE = /(?<![\w/-])\d[\d.,]*/g

interface LineReader extends Omit<TextFormat, 'syntax' | 'read'> {
  /**
   * Matches a line with the tool's figures even if it is damaged, or is of a version that `read` does not know. Does
   * not match logs, progress or a compiler's output.
   */
  resultLike: RegExp
  /** Reads as `TextFormat.read` does, and calls `ledger.take` for each line that it understands, in order. */
  read(lines: string[], path: string, ledger: Ledger): FileResults
}

/** Makes a `TextFormat` whose results are marked incomplete if the reader leaves a result-like line unread. */
export function lineFormat({ resultLike, ...reader }: LineReader): TextFormat {
  return {
    ...reader,
    syntax: 'text',
    read(lines, path) {
      const ledger = new Ledger(lines, resultLike)
      const results = reader.read(lines, path, ledger)
      if (results.observations.length === 0) return results
      return { ...results, incomplete: [...(results.incomplete ?? []), ...ledger.gaps(path)] }
    },
  }
}

/** Tracks which lines a reader has taken, and notes the result-like lines that it skipped. */
export class Ledger {
  readonly #lines: string[]
  readonly #resultLike: RegExp
  readonly #unread: number[] = []
  #next = 0
  #lastTaken = -1

  constructor(lines: string[], resultLike: RegExp) {
    this.#lines = lines
    this.#resultLike = resultLike
  }

  take(index: number): void {
    this.#passTo(index)
    this.#next = index + 1
    this.#lastTaken = index
  }

  /**
   * Whether the figures on this line may go to the benchmark of the last line taken. They may not if an unread
   * result-like line lies between the two, since that may have started another benchmark.
   */
  continues(index: number): boolean {
    this.#passTo(index)
    return (this.#unread.at(-1) ?? -1) <= this.#lastTaken
  }

  /** The message about unread lines, if there are any. Call it once the reader has finished. */
  gaps(path: string): string[] {
    this.#passTo(this.#lines.length)
    const [first, ...others] = this.#unread
    if (first === undefined) return []
    // Without its figures the message is the same for every run, and is given once.
    const text = quote(
      this.#lines[first]!.slice(0, SEARCHED_CHARACTERS).trim().replace(/\s+/g, ' ').replace(FIGURE, 'N'),
    )
    const more = others.length > 0 ? `, nor ${count(others.length, 'more such line')}` : ''
    const cure = 'Check the line and the heading above it, and keep other output out of the file.'
    return [`${path}: line ${first + 1} looks like a result but was not read (${text})${more}. ${cure}`]
  }

  #passTo(index: number): void {
    for (; this.#next < index; this.#next++) {
      if (this.#resultLike.test(this.#lines[this.#next]!.slice(-SEARCHED_CHARACTERS))) this.#unread.push(this.#next)
    }
  }
}
