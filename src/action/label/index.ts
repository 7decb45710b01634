// The accept label: which findings it covers, and what that makes of the verdict.
import { failedAs } from '../../github/failure.ts'
import { hasArtifactService } from '../../github/own-artifacts.ts'
import { isSameLabel, type PullState, timeOfLabel } from '../../github/pull-request.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import { messageOf } from '../../model/error.ts'
import type { Report, Row } from '../../model/report.ts'
import type { Judgement } from '../judge.ts'
import type { Step } from '../step.ts'
import { withWarnings } from '../verdict.ts'
import { coveredBy, findingsIn, isFinding, type RecordedFinding } from './findings.ts'
import { type LabelRecord, readLabelRecord, writeLabelRecord } from './record.ts'

/** How long after a label GitHub may take to create its run. */
const LABEL_TO_RUN_MS = 60_000

const NOTHING_ACCEPTED =
  'The label covers nothing: no finding is on record from when it was added. Remove it and add it again to accept these.'

const COVERS_ALL = 'The label covers every finding of this pull request, those of later pushes too.'

/** Whether the step has a use for the pull request's labels. */
export function needsLabels({ acceptLabel, acceptScope, run }: Step, report: Report): boolean {
  return acceptLabel !== undefined && (canBeAccepted(report) || acceptScope === 'seen' || run.isLabelEvent)
}

/** Applies the accept label to the report. It also stores the record that the pull request's next step reads. */
export async function applyLabel(step: Step, judgement: Judgement, pull: PullState | undefined): Promise<Report> {
  const { acceptLabel, acceptScope, subject } = step
  const { report } = judgement
  if (!pull || acceptLabel === undefined) return report
  // A queue entry's head is never the pull request's.
  const isLatest = pull.head === subject.head
  const standing = report.verdict === 'error' ? undefined : findingsIn(report)
  if (!pull.labels.some((label) => isSameLabel(label, acceptLabel))) {
    if (isLatest && standing) void writeLabelRecord(step, { standing })
    return report
  }

  const acceptAll = (why: string): Report => {
    const judged = accept(report, standing ?? [], 'all')
    return acceptScope === 'seen' && canBeAccepted(report) ? withWarnings(judged, [`${COVERS_ALL} ${why}`]) : judged
  }
  if (!hasArtifactService()) return acceptAll('GitHub Enterprise Server keeps no record of what had been reported.')
  try {
    const isJustAdded = await wasJustAdded(step, judgement, acceptLabel)
    const record = await nextRecord(step, judgement, standing, isJustAdded)
    const isKept = isLatest || isJustAdded ? await writeLabelRecord(step, record) : true
    if (!isKept && record.isFirst) return acceptAll('No record of what had been reported could be stored.')
    const judged = accept(report, record.accepted, acceptScope)
    return judged.verdict === 'fail' && record.accepted.length === 0 ? withWarnings(judged, [NOTHING_ACCEPTED]) : judged
  } catch (error) {
    if (acceptScope === 'all' || failedAs(error, 'permission')) return acceptAll(messageOf(error))
    return withWarnings(report, [`What the label covers is unknown. ${messageOf(error)}`])
  }
}

/** A label cannot excuse an error. */
function canBeAccepted({ verdict }: Report): boolean {
  return verdict === 'fail' || verdict === 'pending'
}

/**
 * The record to store. The label covers the findings that had been reported when it was added. Results that this run
 * measured came after the label, so they are not among those.
 */
async function nextRecord(
  step: Step,
  judgement: Judgement,
  standing: RecordedFinding[] | undefined,
  isJustAdded: boolean,
): Promise<Required<LabelRecord> & { isFirst?: boolean }> {
  if (isJustAdded && standing && judgement.storedBy?.isRunning === false) return { standing, accepted: standing }

  const last = await readLabelRecord(step, labelRunOf(step, judgement)?.id)
  if (!last)
    return { standing: standing ?? [], accepted: step.acceptScope === 'all' ? (standing ?? []) : [], isFirst: true }
  const accepted = isJustAdded ? last.standing : (last.accepted ?? last.standing)
  return { standing: standing ?? last.standing, accepted }
}

/** The run that triggered this step, if that run measured nothing, as a run started by a label does. */
function labelRunOf({ run: { trigger }, subject }: Step, { storedBy }: Judgement): WorkflowRun | undefined {
  return subject.kind === 'pull request' && storedBy?.id !== trigger?.id ? trigger : undefined
}

/** Whether adding the label is what started this run, or the run that triggered it. */
async function wasJustAdded(step: Step, judgement: Judgement, label: string): Promise<boolean> {
  const { api, run, subject } = step
  const labelRun = labelRunOf(step, judgement)
  if (!labelRun) return run.attempt === 1 && isSameLabel(run.addedLabel, label)
  // Only a fork's run needs this inference, since any other run leaves a record that is trusted. A fork's owner can
  // start runs at will, so runs by the owner never count.
  const mayHaveAdded = labelRun.isFromFork && labelRun.actor !== labelRun.headOwner
  if (!mayHaveAdded || labelRun.attempt > 1 || run.attempt > 1) return false
  const addedAt = await timeOfLabel(api, subject.pull!, label)
  const delay = Date.parse(labelRun.createdAt) - addedAt
  const isOfThisCommit = !judgement.storedBy || Date.parse(judgement.storedBy.createdAt) <= addedAt
  return delay >= 0 && delay <= LABEL_TO_RUN_MS && isOfThisCommit
}

/**
 * The report with the accepted findings applied. If the label covers every finding, nothing is left to measure again.
 */
function accept(report: Report, accepted: RecordedFinding[], scope: Step['acceptScope']): Report {
  if (!canBeAccepted(report)) return report
  const isCovered = coveredBy(accepted)
  const rows = report.rows.map((row): Row => (row.blocking && !isCovered(row) ? { ...row, beyondAccepted: true } : row))
  const isOpen = (row: Row): boolean =>
    report.verdict === 'pending' ? isFinding(row) && !isCovered(row) : row.beyondAccepted === true
  if (scope === 'seen' && rows.some(isOpen)) return { ...report, rows }
  return {
    ...report,
    rows,
    verdict: rows.some(({ blocking }) => blocking) ? 'accepted' : 'pass',
    remeasureAdvised: false,
  }
}
