// `deltagate run`: measures the working tree against a commit, and judges the two.
import { compareRuns } from '../compare/index.ts'
import { resolveBase } from '../measure/sides/git.ts'
import type { Host } from '../measure/host.ts'
import { longerLimits } from '../measure/longer.ts'
import { planSchema } from '../measure/plan.ts'
import { replay } from '../measure/recording.ts'
import { Session } from '../measure/session.ts'
import { DeltagateError } from '../model/error.ts'
import type { Verdict } from '../model/report.ts'
import { validate } from '../model/validate.ts'
import { type Destination, emitReport, type Options, settingsOf } from './commands.ts'
import { say, statusLine } from './output.ts'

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

export async function runCommand(run: string, options: RunOptions, reports: Partial<Destination>[]): Promise<Verdict> {
  const { base, setup, path, harness, pairing, rounds, timeLimit } = options
  const flags = {
    run,
    setup,
    path: path?.join('\n'),
    harness,
    pairing,
    rounds,
    'time-limit': timeLimit,
    profile: String(options.profile),
  }
  const plan = validate(planSchema, flags, 'the command line')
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
  const session = new Session(plan, settings, host)
  const recording = await session.pair({ commit: resolveBase(session.tree, base) }).finally(status.clear)

  const report = compareRuns(replay(new Map([['', recording]]), settings), settings)
  report.warnings.unshift(...recording.warnings)
  report.notes.unshift(...recording.notes)
  for (const each of reports) emitReport(report, { report: 'text', ...each }, { longerLimits: longerLimits(plan) })
  return report.verdict
}
