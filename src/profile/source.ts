// What source text says about a sample: which function holds a line, and whether a benchmark's clock runs there.
// It goes by indentation, which formatted code in every language that we profile has in common.

const COMMENT_OR_BLANK = /^\s*(?:$|\/\/|\/\*|\*(?:\s|\/|$)|#(?!\s*(?:define|if|else|elif|endif|pragma)\b))/
/** Lines that may stand at or left of their function's margin without ending it. */
const WITHIN_FUNCTION = /^\s*(?:[)\]{#]|where\b|\w+:$)/
const DECORATOR = /^\s*@/
// @@ -12,3 +12,0 @@
const HUNK = /^@@ -\S+ \+(\d+)(,0)?[^\n]*\n((?:[-+\\][^\n]*\n?)*)/gm
/** The loop that a harness times: Go's, Google Benchmark's and criterion's. */
const TIMED_LOOP = /\b\w+\.N\b|\.Loop\(\)|\.RunParallel\(|\bfor\b.*\b_\w* *: *\w+ *\)|\.KeepRunning|\bb\w*\.iter\w*\(/
const CLOCK_STOPS = /\.(?:StopTimer|PauseTiming)\(/
const CLOCK_STARTS = /\.(?:StartTimer|ResumeTiming)\(/
const CLOCK_RESETS = /\.ResetTimer\(/

/** A line of code that the change adds or alters, or one after which it deletes some. */
export interface EditedLine {
  line: number
  /** That of the added or deleted code. */
  indent: number
  isDeletion: boolean
}

/** The edits in a diff with no context. Comments and blank lines are none. */
export function editedLinesOf(diff: string): EditedLine[] {
  return [...diff.matchAll(HUNK)].flatMap(([, start, addsNothing, body]) => {
    const linesMarked = (mark: string): string[] =>
      body!.split('\n').flatMap((line) => (line.startsWith(mark) ? line.slice(1) : []))
    const added = linesMarked('+').flatMap((text, i) =>
      isCode(text) ? { line: Number(start) + i, indent: indentOf(text), isDeletion: false } : [],
    )
    const deleted = linesMarked('-').find(isCode)
    if (added.length > 0 || deleted === undefined) return added
    // A decorator belongs to the function below it.
    const isDecorator = DECORATOR.test(deleted) && linesMarked('-').every((text) => !/^\s*(?:async )?def /.test(text))
    const line = Number(start) + Number(isDecorator && addsNothing !== undefined)
    return { line: Math.max(1, line), indent: indentOf(deleted), isDeletion: !isDecorator }
  })
}

export class SourceText {
  readonly #lines: string[]

  constructor(text: string) {
    this.#lines = ['', ...text.split(/\r?\n/)]
  }

  /** Where the function of this name starts, given one of its lines. Undefined if no enclosing line names it. */
  startOf(name: string, line: number): number | undefined {
    const word = /~?\w+$/.exec(name)?.[0]
    const opens = new RegExp(String.raw`(?<![\w.])${word} *[(<]`)
    const signatures = this.#enclosing(line).map((each) => this.#signatureOf(each))
    return word === undefined ? undefined : signatures.findLast((each) => opens.test(this.#at(each)))
  }

  /** The edits within the function that starts on this line. */
  editsIn(start: number, edits: EditedLine[]): EditedLine[] {
    const margin = indentOf(this.#at(start))
    let end = start
    while (DECORATOR.test(this.#at(end))) end++
    for (let line = end + 1; line < this.#lines.length; line++) {
      const text = this.#at(line)
      if (!isCode(text)) continue
      if (indentOf(text) <= margin && !WITHIN_FUNCTION.test(text)) break
      end = line
    }
    return edits.filter(
      ({ line, indent, isDeletion }) => line >= start && line <= end && (!isDeletion || indent > margin),
    )
  }

  /** Whether this line of a benchmark is in its timed loop, with the clock running. */
  isTimed(line: number): boolean {
    const loop = this.#enclosing(line).find((each) => TIMED_LOOP.test(this.#at(each)))
    if (loop === undefined) return false
    const isStopped = this.#lines
      .slice(loop, line + 1)
      .findLast((text) => CLOCK_STOPS.test(text) || CLOCK_STARTS.test(text))
    const later = this.#lines.slice(loop + 1)
    const end = later.findIndex((text) => isCode(text) && indentOf(text) < Math.max(1, indentOf(this.#at(loop))))
    const isBeforeReset = later.slice(0, Math.max(0, end)).some((text) => CLOCK_RESETS.test(text))
    return !CLOCK_STOPS.test(isStopped ?? '') && !isBeforeReset
  }

  /** The line itself, and then each line that opens a block around it. */
  #enclosing(line: number): number[] {
    const found = [line]
    for (let above = line - 1; above > 0; above--) {
      const text = this.#at(above)
      if (isCode(text) && !/^\s*(?:#|\w+:$)/.test(text) && indentOf(text) < indentOf(this.#at(found.at(-1)!)))
        found.push(above)
    }
    return found
  }

  /** A block may open on a line of its own, below its signature. */
  #signatureOf(line: number): number {
    const margin = indentOf(this.#at(line))
    let first = line
    while (first > 1 && (WITHIN_FUNCTION.test(this.#at(first)) || indentOf(this.#at(first)) > margin)) first--
    return first
  }

  #at(line: number): string {
    return this.#lines[line] ?? ''
  }
}

function isCode(text: string): boolean {
  return !COMMENT_OR_BLANK.test(text)
}

function indentOf(text: string): number {
  return text.length - text.trimStart().length
}
