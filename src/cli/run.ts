// The commands that measure: `run`, the working tree against a commit, and `bisect`, a line of commits.
import { compareRuns } from '../compare/index.ts'
import { bisect } from '../measure/bisect/index.ts'
import { resolveBase } from '../measure/sides/git.ts'
import type { Host } from '../measure/host.ts'
import { longerLimits } from '../measure/longer.ts'
import { type Plan, planSchema } from '../measure/plan.ts'
import { replay } from '../measure/recording.ts'
import { Session } from '../measure/session.ts'
import { DeltagateError } from '../model/error.ts'
import type { Verdict } from '../model/report.ts'
import type { Settings } from '../model/settings.ts'
import { validate } from '../model/validate.ts'
import { jsonChunks } from '../render/json.ts'
import { renderBisectionMarkdown } from '../render/markdown.ts'
import { renderBisectionText } from '../render/text.ts'
import { type Destination, emitReport, type Options, settingsOf } from './commands.ts'
import { emit, say, statusLine, terminalOf } from './output.ts'

export interface RunOptions extends Options {
  base?: string
  setup?: string
  path?: string[]
  harness?: string
  pairing?: string
  rounds?: string
  timeLimit?: string
  profile: boolean
}

export interface BisectOptions extends RunOptions {
  good: string
  bad: string
  case?: string[]
}

export async function runCommand(run: string, options: RunOptions, reports: Partial<Destination>[]): Promise<Verdict> {
  const { plan, settings, host, status } = prepare(run, options, reports)
  const session = new Session(plan, settings, host)
  const recording = await session.pair({ commit: resolveBase(session.tree, options.base) }).finally(status.clear)

  const report = compareRuns(replay(new Map([['', recording]]), settings), settings)
  report.warnings.unshift(...recording.warnings)
  report.notes.unshift(...recording.notes)
  for (const each of reports) emitReport(report, { report: 'text', ...each }, { longerLimits: longerLimits(plan) })
  return report.verdict
}

/** Returns whether a slow commit was found. The HTML report is that commit's own. */
export async function bisectCommand(
  run: string,
  options: BisectOptions,
  reports: Partial<Destination>[],
): Promise<boolean> {
  const { plan, settings, host, status } = prepare(run, options, reports)
  const { good, bad, case: cases } = options
  const found = await bisect({ good, bad, cases }, plan, settings, host).finally(status.clear)
  for (const { report: format = 'text', output } of reports) {
    if (format === 'html') emitReport(found.report, { report: format, output })
    else if (format === 'json') emit(jsonChunks(found), output)
    else
      emit(format === 'text' ? renderBisectionText(found, terminalOf(output)) : renderBisectionMarkdown(found), output)
  }
  return found.commits.length > 0
}

/** Refuses bad flags before anything is measured. */
function prepare(
  run: string,
  options: RunOptions,
  reports: Partial<Destination>[],
): { plan: Plan; settings: Settings; host: Host; status: ReturnType<typeof statusLine> } {
  const { setup, path, harness, pairing, rounds, timeLimit, profile } = options
  const flags = { run, setup, path: path?.join('\n'), harness, pairing, rounds, 'time-limit': timeLimit }
  const plan = validate(planSchema, { ...flags, profile: String(profile) }, 'the command line')
  const settings = settingsOf(options)
  if (reports.filter(({ output }) => output === undefined).length > 1)
    throw new DeltagateError(
      'Only one report can go to standard output. Follow each other --report with --output FILE.',
    )

  const status = statusLine()
  const host: Host = {
    env: process.env,
    gitConfig: [],
    isRunner: false,
    mostLegs: 1,
    progress: status.show,
    log(output, hasFailed) {
      status.clear()
      if (hasFailed) for (const line of output.split('\n')) say(`| ${line}`)
    },
  }
  return { plan, settings, host, status }
}
