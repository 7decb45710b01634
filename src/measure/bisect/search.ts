// A binary search for the first slow commit on a line, which steps around those that cannot be measured.
import type { BisectMark } from '../../model/bisection.ts'

/** After this many skips, only the edges of what is skipped are looked for. A long broken stretch would take a build for each commit. */
const MOST_SKIPS = 6

export class Search {
  /** Places on the line, whose first commit is fast and whose last is slow. */
  lastFast = 0
  firstSlow: number
  readonly #skipped = new Set<number>()

  constructor(length: number) {
    this.firstSlow = length - 1
  }

  /** The middle of the longest stretch that has not been tried. Undefined when the search is over. */
  next(): number | undefined {
    const skipped = [...this.#skipped].filter((place) => place > this.lastFast && place < this.firstSlow)
    const tried = [this.lastFast, ...skipped.sort((a, b) => a - b), this.firstSlow]
    const all = tried.slice(1).map((end, i) => ({ start: tried[i]!, end }))
    const stretches = skipped.length < MOST_SKIPS ? all : [all[0]!, all.at(-1)!]
    const { start, end } = stretches.reduce((best, each) =>
      each.end - each.start > best.end - best.start ? each : best,
    )
    return end - start > 1 ? (start + end) >> 1 : undefined
  }

  mark(place: number, mark: BisectMark): void {
    if (mark === 'fast') this.lastFast = place
    else if (mark === 'slow') this.firstSlow = place
    else this.#skipped.add(place)
  }

  /** How many more steps it takes if none is skipped. */
  get stepsLeft(): number {
    return Math.ceil(Math.log2(this.firstSlow - this.lastFast))
  }
}
