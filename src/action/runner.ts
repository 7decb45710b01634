// What reaches the user through the runner, with no token: outputs, the job summary and the log.
import { setOutput, summary } from '@actions/core'
import type { Subject } from '../github/event.ts'
import { writeTempFile } from '../files/file-set.ts'
import type { Report } from '../model/report.ts'
import { jsonChunks } from '../render/json.ts'
import { clip } from '../render/printable.ts'
import { headline } from '../render/views/headline.ts'
import { shownWarningsOf } from '../render/views/messages.ts'
import { describeChange } from '../words/numbers.ts'
import { log, orWarn } from './log.ts'
import type { Presentation } from './presentation.ts'
import { failsStep } from './verdict.ts'

/** The runner drops all of a summary that is over 1 MiB. */
const MOST_SUMMARY_BYTES = 1_000_000
const MOST_ROWS_LOGGED = 20
/** The runner shows ten warnings a step, and a failure to post may need one. */
const MOST_WARNINGS = 7
const LONGEST_LINE = 500

export async function tellRunner(shown: Presentation, subject: Subject): Promise<void> {
  const { report } = shown
  setOutput('verdict', report.verdict)
  setOutput('regressions', report.summary.regressions)
  setOutput('improvements', report.summary.improvements)
  setOutput('remeasure-advised', report.remeasureAdvised)
  // With `baseline-path` the commit is whatever the files say, and later steps may put this output in a command.
  setOutput('baseline-sha', /^[\da-f]+$/.exec(report.baseline?.commit ?? '')?.[0] ?? '')
  await orWarn(() => setOutput('report-path', writeTempFile('report.json', jsonChunks(report)).paths[0]))
  // A run of the base branch sets these outputs later, once it has stored its timeline.
  for (const name of ['trend-path', 'timeline-path']) setOutput(name, '')
  await orWarn(() => summary.addRaw(shown.markdown(MOST_SUMMARY_BYTES)).write())
  logReport(report, subject)
}

function logReport(report: Report, subject: Subject): void {
  for (const note of report.notes) log.info(note)
  shownWarningsOf(report).forEach((warning, index) => (index < MOST_WARNINGS ? log.warning : log.info)(warning))
  for (const row of report.rows.filter(({ outcome }) => outcome === 'regressed').slice(0, MOST_ROWS_LOGGED)) {
    const name = [row.variant, row.case, row.metric, describeChange(row)].filter(Boolean).join(' ')
    log.info(clip(`Regressed: ${name}: ${row.reason}`, LONGEST_LINE))
  }
  if (failsStep(report, subject)) log.error(report.error ?? headline(report))
  else if (report.verdict === 'fail') log.warning(headline(report))
  else log.info(headline(report))
}
