// The interface of a harness: a benchmark tool that we can build once, ask for its cases, and have run chosen cases for
// a chosen time. To use a tool in that way is to "drive" it.
import { existsSync, readFileSync } from 'node:fs'
import { basename } from 'node:path'
import { DeltagateError } from '../model/error.ts'
import type { Case, Run } from '../model/run.ts'
import { resolveSettings } from '../model/settings.ts'
import type { Samples } from '../profile/samples.ts'
import { readResults } from '../read/reading.ts'
import type { ResultFile } from '../read/syntax/source.ts'

export interface Harness {
  /** The harness's name in the `harness` input. */
  name: string
  /** The formats that its results are read as. */
  formats: string[]
  /** Whether a plain command with these words calls this harness. */
  recognises(words: string[]): boolean
  /**
   * Whether the user's `path` is where the command writes the harness's own results. If not, `path` may hold other
   * results, which driving the harness would miss.
   */
  writesTo(path: string, words: string[]): boolean
  /** `DELTAGATE_FILTER` for these ids: a regular expression that selects them, and perhaps more. */
  filter(ids: string[]): string | undefined
  /**
   * For a tool that prints no readable results: the command that runs the whole suite and writes results into `folder`.
   */
  reporting?(words: string[], folder: string, cwd: string): string[]
  /** How long a case runs in each round at first, in milliseconds. */
  roundMs: number
  /** Whether a benchmark's set-up is timed unless its author prevents that. */
  timesSetUp?: boolean
  /** Whether `setup` builds the program, and so must run again when the benchmark files change. */
  isBuiltBySetup?: boolean
  /** Whether a file is part of the benchmarks, and not of the code that they measure. */
  isBenchmarkFile(file: SourceFile): boolean
  /** Whether a benchmark file defines the target. */
  defines(file: SourceFile, target: Target): boolean
  /** Builds one side. Undefined if the command turns out not to be one that can be driven. Throws `BrokenBuild`. */
  build(words: string[], shell: Shell): Promise<Program | undefined>
}

export interface SourceFile {
  /** Relative to the repository's root. */
  path: string
  text: string
}

/** One side's benchmarks, built. */
export interface Program {
  /** The benchmarks that the user's command selects. Running a target may show that it has several cases. */
  targets: Target[]
  /**
   * The tests that the command would run too. Each failure is a case, and so is each pass if the user's command lists
   * passes.
   */
  tests: Target[]
  /** The user chose how long a case runs, so `Effort.ms` has no effect. */
  isTimeSet: boolean
  /** How long a process takes before its first case, if that is known. */
  startMs?: number
  /** Runs the targets, which must all be of one group. */
  run(targets: Target[], effort: Effort, shell: Shell): Promise<HarnessResults>
  /** Runs one case under a profiler, for about `effort.ms` whatever time the user chose. Throws `NoProfile`. */
  profile(target: Target, effort: Effort, shell: Shell): Promise<Samples>
}

/** The smallest thing that a harness can be asked to run. */
export interface Target {
  /** The id of the target's case, or the prefix of its cases' ids. */
  id: string
  /** The name or pattern by which the harness selects the target. */
  name: string
  /** The target's name in the source code. */
  symbol: string
  /** Targets of one group can share a process. */
  group: string
}

export interface Effort {
  /** How long to run each case. */
  ms: number
  /** The expected time of one iteration. Asks for a fixed `ms / iterationMs` iterations, where the harness allows it. */
  iterationMs?: number
  /** The run is for counting the case's threads, so the runtime's own, such as a garbage collector, should be off. */
  isCount?: boolean
}

export interface HarnessResults {
  /** The run's other fields, such as its environment. */
  facts: Omit<Run, 'cases'>
  cases: ({ item: Case } & Origin)[]
  execution: Execution
}

export interface Origin {
  /** The narrowest target that runs this case again. */
  target: Target
  /** When the case ended, by `Date.now()`. By default, when the process ended. */
  endedAt?: number
  /** How long an iteration took. By default, the case's time. */
  iterationMs?: number
}

/** Runs programs in one side's checkout. */
export interface Shell {
  cwd: string
  env: NodeJS.ProcessEnv
  /** Makes a new folder outside the checkout, which lasts as long as the checkout. */
  newFolder(): string
  /** Runs a program. A failure is logged, unless `mayFail` is set. */
  execute(words: string[], options?: { cwd?: string; env?: NodeJS.ProcessEnv; mayFail?: boolean }): Promise<Execution>
}

export interface Execution {
  /** Undefined if the program succeeded. Otherwise how it ended, as in `exited with status 2`. */
  failure: string | undefined
  stdout: Buffer
  ms: number
  /** When standard output reached this many bytes, by `Date.now()`. Undefined unless the process was watched. */
  timeOfOutput(bytes: number): number | undefined
}

/** The benchmarks do not compile, or do not load. The compiler's output is in the log. */
export class BrokenBuild extends DeltagateError {}

/** A case cannot be profiled. The message says why, as a clause with no full stop. */
export class NoProfile extends DeltagateError {}

/** What a profiler wrote to `path` in this execution. */
export function profileAt(path: string, { failure }: Execution): Buffer {
  if (failure) throw new NoProfile(`under the profiler the benchmark ${failure}`)
  if (!existsSync(path)) throw new NoProfile('the profiler did not start')
  return readFileSync(path)
}

/** The result file that a harness wrote to `path`, or none if the harness stopped before writing it. */
export function filesWrittenTo(path: string): ResultFile[] {
  return existsSync(path) ? [{ path: basename(path), bytes: readFileSync(path) }] : []
}

/** Reads files in one of the harness's formats. The run has no cases if the harness crashed before its first result. */
export function runIn(files: ResultFile[], format: string): Run {
  try {
    return readResults(files, resolveSettings({ format })).run
  } catch (error) {
    if (error instanceof DeltagateError) return { deltagate: 1, cases: [] }
    throw error
  }
}

/**
 * Pairs each case of a run with its origin. A case for which `originOf` gives no target is left out, since a pattern
 * can select more cases than were asked for.
 */
export function resultsOf(
  { cases, ...facts }: Run,
  execution: Execution,
  originOf: (item: Case) => Partial<Origin>,
): HarnessResults {
  const placed = cases.flatMap((item) => {
    const { target, ...origin } = originOf(item)
    return target ? { item, target, ...origin } : []
  })
  return { facts, cases: placed, execution }
}

/** When the first line of standard output that matches `line` was complete, by `Date.now()`. */
export function timeOfLine(execution: Execution, line: RegExp): number | undefined {
  const text = execution.stdout.toString()
  const found = line.exec(text)
  const end = found ? text.indexOf('\n', found.index + found[0].length) : -1
  return end < 0 ? undefined : execution.timeOfOutput(Buffer.byteLength(text.slice(0, end + 1)))
}
