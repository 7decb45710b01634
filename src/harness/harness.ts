// What a harness is: a benchmark tool that we can build once, ask for its cases, and have run some of them for a time.
import { existsSync, readFileSync } from 'node:fs'
import { DeltagateError } from '../model/error.ts'
import type { Case, Run } from '../model/run.ts'
import { resolveSettings } from '../model/settings.ts'
import type { Samples } from '../profile/samples.ts'
import { readResults } from '../read/reading.ts'
import type { ResultFile } from '../read/syntax/source.ts'

export interface Harness {
  /** What the input `harness` calls it. */
  name: string
  /** The formats that its results are read as. */
  formats: string[]
  /** Whether a plain command with these words calls it. */
  recognises(words: string[]): boolean
  /** Whether the command writes the harness's own results to `path`, and so nothing that driving it would miss. */
  writesTo(path: string, words: string[]): boolean
  /** `DELTAGATE_FILTER` for these ids: a regular expression that selects them, and perhaps more. */
  filter(ids: string[]): string | undefined
  /** The whole suite's command, for a tool that prints no results. It writes them into `folder`. */
  reporting?(words: string[], folder: string, cwd: string): string[]
  /** The time that a case is given in a round, to begin with. */
  roundMs: number
  /** Whether a benchmark's set-up is timed unless its author prevents that. */
  timesSetUp?: boolean
  /** Whether `setup` builds its program, and must run again when the benchmarks change. */
  isBuiltBySetup?: boolean
  /** Whether a file is part of the benchmarks, and not of the code that they measure. */
  isBenchmarkFile(file: SourceFile): boolean
  /** Whether that file defines the target. */
  defines(file: SourceFile, target: Target): boolean
  /** Undefined if the command turns out not to be one that can be driven. Throws `BrokenBuild`. */
  build(words: string[], shell: Shell): Promise<Program | undefined>
}

export interface SourceFile {
  /** From the repository's root. */
  path: string
  text: string
}

/** One side's benchmarks, built. */
export interface Program {
  /** What the user's command selects. Running a target may show that it has several cases. */
  targets: Target[]
  /** The tests that the command would run too. They give a case for each failure, or for all if the user lists them. */
  tests: Target[]
  /** The user chose how long a case runs, so `Effort.ms` has no effect. */
  isTimeSet: boolean
  /** How long a process takes before its first case, if that is known. */
  startMs?: number
  /** The targets are of one group. */
  run(targets: Target[], effort: Effort, shell: Shell): Promise<Results>
  /** Runs one case under a profiler, for about `effort.ms` whatever time the user chose. Throws `NoProfile`. */
  profile(target: Target, effort: Effort, shell: Shell): Promise<Samples>
}

/** The smallest thing that a harness can be asked to run. */
export interface Target {
  /** The id of its case, or what its cases' ids start with. */
  id: string
  /** As the harness knows it. */
  name: string
  /** What the source calls it. */
  symbol: string
  /** Targets of one group can share a process. */
  group: string
}

export interface Effort {
  /** How long to run each case. */
  ms: number
  /** Asks for a fixed number of iterations where the harness can: as many as take `ms` if one takes this long. */
  iterationMs?: number
  /** Only the case's threads are of interest, so the runtime's own should keep still. */
  isCount?: boolean
}

export interface Results {
  /** Without its cases. */
  facts: Omit<Run, 'cases'>
  cases: ({ item: Case } & Origin)[]
  execution: Execution
}

export interface Origin {
  /** What runs this case again, and as little else as it can. */
  target: Target
  /** When it ended, by `Date.now()`. By default, when the process did. */
  endedAt?: number
  /** How long an iteration took. By default, the case's time. */
  iterationMs?: number
}

/** Runs programs in one side's checkout. */
export interface Shell {
  cwd: string
  env: NodeJS.ProcessEnv
  /** A new folder outside the checkout, which lasts as long as that does. */
  newFolder(): string
  /** A failure is logged, unless it `mayFail`. */
  execute(words: string[], options?: { cwd?: string; env?: NodeJS.ProcessEnv; mayFail?: boolean }): Promise<Execution>
}

export interface Execution {
  /** Undefined if it succeeded. Otherwise how it ended, as in `exited with status 2`. */
  failure: string | undefined
  stdout: Buffer
  ms: number
  /** When its standard output reached this many bytes, by `Date.now()`. Undefined unless it was watched. */
  timeOfOutput(bytes: number): number | undefined
}

/** The benchmarks do not compile, or do not load. The compiler's words are in the log. */
export class BrokenBuild extends DeltagateError {}

/** A case cannot be profiled. The message says why, as a clause with no full stop. */
export class NoProfile extends DeltagateError {}

/** What a profiler wrote to `path` in this execution. */
export function profileAt(path: string, { failure }: Execution): Buffer {
  if (failure) throw new NoProfile(`under the profiler the benchmark ${failure}`)
  if (!existsSync(path)) throw new NoProfile('the profiler did not start')
  return readFileSync(path)
}

/** What files in one of the harness's formats hold. They hold no case if it crashed before its first result. */
export function runIn(files: ResultFile[], format: string): Run {
  try {
    return readResults(files, resolveSettings({ format })).run
  } catch (error) {
    if (error instanceof DeltagateError) return { deltagate: 1, cases: [] }
    throw error
  }
}

/** `place` leaves a case out by giving nothing: a pattern can select more than was asked for. */
export function resultsOf(
  { cases, ...facts }: Run,
  execution: Execution,
  place: (item: Case) => Partial<Origin>,
): Results {
  const placed = cases.flatMap((item) => {
    const { target, ...origin } = place(item)
    return target ? { item, target, ...origin } : []
  })
  return { facts, cases: placed, execution }
}

/** When the first line that matches was complete. */
export function timeOfLine(execution: Execution, line: RegExp): number | undefined {
  const text = execution.stdout.toString()
  const found = line.exec(text)
  const end = found ? text.indexOf('\n', found.index + found[0].length) : -1
  return end < 0 ? undefined : execution.timeOfOutput(Buffer.byteLength(text.slice(0, end + 1)))
}
