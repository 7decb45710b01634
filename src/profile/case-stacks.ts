// The samples that belong to a case, with each frame placed: in the project's code, in a benchmark, or in a library.
import { countOf, type Frame, type Samples, type Stack } from './samples.ts'
import type { EditedLine, SourceText } from './source.ts'

/** Two processes of one build differ by more than their counts suggest, so a process is worth this many samples at most. */
const MOST_SAMPLES_OF_PROCESS = 500
// JavaScript's have no name, and Python's are <lambda>, <genexpr> and the like.
const NAMELESS = /^$|(?:^|\.)<\w+>$/
const ANONYMOUS = '(anonymous)'

/** A file of one side's checkout that is no dependency's. */
export interface ProjectFile {
  /** From the repository's root. */
  path: string
  text: SourceText
  isBenchmark: boolean
  edits: EditedLine[]
}

/** Finds a frame's file, and where its function starts if the frame does not say. Undefined for a library's. */
export type Locator = (frame: Frame) => { file: ProjectFile; start?: number } | undefined

export interface PlacedFrame {
  /** The same for one function on both sides. */
  key: string
  name: string
  file: ProjectFile | undefined
  start: number | undefined
  line: number | undefined
}

export type CaseStack = Stack<PlacedFrame>

export function isOwn({ file }: PlacedFrame): boolean {
  return file?.isBenchmark === false
}

/**
 * Leaves out the harness's frames, and the samples of the harness, the runtime and the benchmark's set-up. The counts are
 * scaled to what the process is worth as evidence.
 */
export function caseStacksOf({ stacks }: Samples, locate: Locator): CaseStack[] {
  // The commonest go first, since finding a frame's source may have a limit.
  const placed = stacks
    .toSorted((a, b) => b.count - a.count)
    .flatMap(({ frames, count }) => {
      const all = withNames(frames.map((frame) => placedFrame(frame, locate)))
      const first = firstOfCase(all)
      return first < 0 ? [] : { frames: all.slice(first), count, isTimed: isTimed(frames, locate) }
    })
  // If no sample is in a loop that we recognise, the benchmark is written in some other way.
  const timed = placed.some((stack) => stack.isTimed) ? placed.filter((stack) => stack.isTimed !== false) : placed
  const worth = Math.min(1, MOST_SAMPLES_OF_PROCESS / countOf(timed))
  return timed.map(({ frames, count }) => ({ frames, count: count * worth }))
}

/** The place of the benchmark's innermost frame above the project's code, since a harness may call back into the benchmark. */
function firstOfCase(frames: PlacedFrame[]): number {
  const own = frames.findIndex(isOwn)
  const benchmark = frames.findLastIndex(({ file }, depth) => file && (own < 0 || depth < own))
  return benchmark < 0 ? own : benchmark
}

/** Undefined unless the stack has a line of a benchmark. The stack of a worker thread has none. */
function isTimed(frames: Frame[], locate: Locator): boolean | undefined {
  const answers = frames.flatMap((frame) => {
    const file = frame.line ? locate(frame)?.file : undefined
    return file?.isBenchmark ? file.text.isTimed(frame.line!) : []
  })
  return answers.length > 0 ? answers.includes(true) : undefined
}

function placedFrame(frame: Frame, locate: Locator): PlacedFrame {
  const { name, line } = frame
  const { file, start = frame.start } = locate(frame) ?? {}
  return { key: `${file?.path ?? ''}\0${name}`, name, file, line, start }
}

/** A function with no name counts as the nearest caller in its own file, which mostly holds it. */
function withNames(frames: PlacedFrame[]): PlacedFrame[] {
  const named: PlacedFrame[] = []
  for (const frame of frames) {
    const holder = NAMELESS.test(frame.name) && named.findLast(({ file }) => file && file === frame.file)
    if (holder) named.push({ ...frame, key: holder.key, name: holder.name })
    else named.push(frame.name ? frame : { ...frame, name: ANONYMOUS })
  }
  return named
}
