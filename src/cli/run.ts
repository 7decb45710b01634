// `deltagate run`: measures the working tree against a commit, and judges the two.
import { compareRuns } from '../compare/index.ts'
import { resolveBase, workingTree } from '../measure/git.ts'
import { planSchema } from '../measure/plan.ts'
import { type LegReader, type Recording, replay } from '../measure/recording.ts'
import { Session } from '../measure/session.ts'
import type { Verdict } from '../model/report.ts'
import { validate } from '../model/validate.ts'
import { Reader } from '../read/reader.ts'
import { emitReport, type Options, settingsOf } from './commands.ts'
import { statusLine } from './output.ts'

export interface RunOptions extends Options {
  base?: string
  setup?: string
  path?: string[]
  pairing?: string
  rounds?: string
  timeLimit?: string
}

export async function runCommand(run: string, options: RunOptions): Promise<Verdict> {
  const { base, setup, path, pairing, rounds, timeLimit } = options
  const flags = { run, setup, path: path?.join('\n'), pairing, rounds, 'time-limit': timeLimit }
  const plan = validate(planSchema, flags, 'the command line')
  const settings = settingsOf(options)
  // Asked first, for its error outside a repository.
  workingTree()
  const commit = resolveBase(base)

  const status = statusLine()
  const host = { env: process.env, credentials: {}, mayMoveTree: false, mostLegs: 1, progress: status.show }
  const session = new Session(plan, settings, host)
  let reader: Reader, recording: Recording
  try {
    reader = new Reader([{ files: await session.measureChange() }], settings)
    recording = await session.pair({ commit })
  } finally {
    status.clear()
  }

  const oneLeg: LegReader = {
    readBaseline: (_, files) => reader.readBaseline({ files }).run,
    read: (_, files) => reader.read({ files }).run,
    join: ([leg]) => leg!.run,
    current: () => reader.current.run,
  }
  const report = compareRuns(replay(new Map([['', recording]]), oneLeg, settings), settings)
  report.warnings.unshift(...recording.warnings, ...reader.warnings)
  report.notes.unshift(...recording.notes, ...reader.notes)
  emitReport(report, options)
  return report.verdict
}
