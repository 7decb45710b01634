import { compareRuns } from './compare/index.ts'
import type { Side } from './compare/rounds.ts'
import { RunList } from './files/run-list.ts'
import { backtestRuns, type NamedRun } from './history/backtest/index.ts'
import type { Backtest } from './history/backtest/result.ts'
import { trendOf } from './history/trend/index.ts'
import type { Trend } from './history/trend/result.ts'
import { findRun, withSince } from './history/trend/since.ts'
import { Loop, SUITE_ROUNDS } from './measure/loop.ts'
import { replay } from './measure/recording.ts'
import { DeltagateError, LayoutError } from './model/error.ts'
import type { Report } from './model/report.ts'
import type { Run } from './model/run.ts'
import { type Config, parseConfig, resolveSettings, type Settings } from './model/settings.ts'
import { quote } from './model/validate.ts'
import { parseRun } from './read/native.ts'
import { RENDERERS } from './render/index.ts'

export { DeltagateError }
export type { Backtest, Config, Report, Run, Trend }
export type { Change, Since } from './history/trend/result.ts'
export type { Row } from './model/report.ts'
export type { Case, Metric } from './model/run.ts'

export interface CompareInput {
  current: Run
  /** Without one the verdict is `no-baseline`, unless a budget fails. */
  baseline?: Run
  /** Base-branch runs before the baseline, oldest first. */
  history?: readonly Run[]
  /** Further measurements of the current commit. */
  remeasured?: readonly Run[]
  /** The same keys as `deltagate.yml`. */
  config?: Config
}

/** Judges the current run against its baseline. Bad input throws a `DeltagateError`. */
export function compare({ current, baseline, history, remeasured, config }: CompareInput): Report {
  const runs = {
    current: parseRun(current, 'current'),
    baseline: baseline ? parseRun(baseline, 'baseline') : undefined,
    history: parseAll(history, 'history'),
    remeasured: parseAll(remeasured, 'remeasured'),
  }
  return compareRuns(runs, settingsOf(config))
}

/** Both sides, measured once each. */
export interface Round {
  baseline: Run
  current: Run
}

export interface RoundRequest {
  /** The side to start first. */
  first: Side
  /** Undefined for all cases; later, the ids that are still undecided. Measuring more than these does no harm. */
  cases: string[] | undefined
}

export interface PairedInput {
  /** Measures both sides once, on one machine. */
  round: (request: RoundRequest) => Round | Promise<Round>
  /** The same keys as `deltagate.yml`. */
  config?: Config
  /** The most rounds to ask for. Default: 30. */
  rounds?: number
  /** Fixes which side goes first in each round. Default: random. */
  seed?: number
}

/** Measures both sides in rounds until every case is decided, and judges them. Bad input throws a `DeltagateError`. */
export async function comparePaired(input: PairedInput): Promise<Report> {
  const { round, config, rounds: mostRounds = SUITE_ROUNDS, seed } = input
  if (!Number.isInteger(mostRounds) || mostRounds < 1) {
    throw new DeltagateError(`rounds is ${quote(mostRounds)}. Use a whole number from 1 up, such as ${SUITE_ROUNDS}.`)
  }
  const settings = settingsOf(config)
  const loop = new Loop(settings, { mostRounds, seed })
  const measure = async (first: Side, cases?: string[]): Promise<boolean> => {
    const sides: Partial<Round> | undefined = await round({ first, cases })
    const number = loop.measurements.length + 1
    loop.record({
      kind: 'turns',
      baseline: parseRun(sides?.baseline, `baseline of round ${number}`),
      current: parseRun(sides?.current, `current of round ${number}`),
    })
    return number < mostRounds
  }
  if (await measure(loop.toss())) await loop.run((open, first) => measure(first, loop.idsOf(open)))
  const recording = { mostRounds, measurements: loop.measurements, warnings: [], notes: [] }
  return compareRuns(replay(new Map([['', recording]]), settings), settings)
}

/** Replays runs, oldest first, as if each were a pull request against the one before it. */
export function backtest({ runs, config }: { runs: readonly Run[]; config?: Config }): Backtest {
  return backtestRuns([...named(runs)], settingsOf(config))
}

export interface TrendInput {
  /** Oldest first. */
  runs: readonly Run[]
  /** The same keys as `deltagate.yml`. */
  config?: Config
  /** A run's commit, which may be abbreviated, or a date as YYYY-MM-DD, to compare the latest runs with. */
  since?: string
}

/** Finds the lasting changes in runs, and the run in which each began. */
export function trend({ runs, config, since }: TrendInput): Trend {
  if (since !== undefined && typeof since !== 'string')
    throw new DeltagateError('since must be text: the commit of a run, or a date as YYYY-MM-DD.')
  const found = trendOf(named(runs), settingsOf(config))
  return since === undefined ? found : withSince(found, findRun(found.runs, since), since)
}

/** Reads a file or a folder in any supported format. What may need mending is emitted as a process warning. */
export function readRun(path: string, config?: Config): Run {
  return readRuns([path], config).at(-1)!
}

/**
 * Reads several runs of one suite, oldest first, so that their ids line up: a mapping inferred from the last one reads
 * them all. An older run that crashed is left out with a warning, unless no other remains to compare the last with.
 * A timeline, or github-action-benchmark's data, gives all its runs; `suite` picks among several.
 */
export function readRuns(paths: readonly string[], config?: Config, { suite }: { suite?: string } = {}): Run[] {
  if (paths.length === 0) return []
  const list = new RunList(settingsOf(config), suite)
  const reader = list.readerOf(paths.at(-1)!)
  const runs: Run[] = []
  const crashes: DeltagateError[] = []
  for (const { load } of list.entriesOf(paths, reader).slice(0, -1).toReversed()) {
    const side = load()
    try {
      runs.unshift((runs.length === 0 ? reader.readBaseline(side) : reader.read(side)).run)
    } catch (error) {
      if (!(error instanceof DeltagateError) || error instanceof LayoutError) throw error
      crashes.push(error)
      reader.leaveOut(error)
    }
  }
  if (crashes[0] && runs.length === 0) throw crashes[0]
  for (const warning of [...list.warnings, ...reader.warnings, ...reader.otherWarnings])
    process.emitWarning(warning, 'DeltagateWarning')
  return [...runs, reader.current.run]
}

/** A report as people read it. The text has no colour. */
export function render(report: Report, format: 'text' | 'markdown' | 'html'): string {
  if (!report.account)
    throw new DeltagateError('The report has no `account`, so an earlier release made it. Compare the runs again.')
  if (Object.hasOwn(RENDERERS, format)) return RENDERERS[format].report(report, { color: false })
  throw new DeltagateError(`There is no report format ${JSON.stringify(format)}. Use text, markdown or html.`)
}

function settingsOf(config: Config | undefined): Settings {
  return resolveSettings(parseConfig(config, 'config'))
}

function* named(runs: readonly Run[]): Generator<NamedRun> {
  let number = 1
  for (const run of parseAll(runs, 'runs')) {
    yield { name: run.commit ?? `run ${number}`, run }
    number++
  }
}

function* parseAll(runs: readonly Run[] | undefined, name: string): Generator<Run> {
  if (runs && !Array.isArray(runs)) throw new DeltagateError(`${name} must be an array of runs, even for one run.`)
  for (const [index, run] of (runs ?? []).entries()) yield parseRun(run, `${name}[${index}]`)
}
