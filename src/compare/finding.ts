// A finding is the outcome of judging one metric, status or output. It becomes a row of the report once everything that
// bears on it is known.
import { copyOf } from '../model/collections.ts'
import type { Row } from '../model/report.ts'
import type { Area } from '../model/run.ts'
import type { Match, StandIn } from './alignment.ts'

export interface Finding extends Pick<
  Row,
  'outcome' | 'reason' | 'expected' | 'limit' | 'evidence' | 'informational' | 'missing' | 'unchecked' | 'partOfSuite'
> {
  /** A second measurement could change the outcome. */
  unsettled?: boolean
  /** The build failed and nothing could be checked, so the finding blocks whichever areas `fail-on` names. */
  isBrokenBuild?: boolean
}

/** The values that a row shows beside its finding. */
export type Figures = Pick<
  Row,
  | 'unit'
  | 'better'
  | 'baseline'
  | 'current'
  | 'changePercent'
  | 'history'
  | 'baselineSamples'
  | 'currentSamples'
  | 'remeasured'
  | 'paired'
>

/** A finding about one metric, status or output of a case. */
export interface Judged {
  metric: string
  area: Area
  finding: Finding
  figures: Figures
  standIn?: StandIn
  statuses?: Match['pastStatuses']
}

/**
 * The finding as it is reported. If it does not gate, it becomes informational, and a regression becomes a suspicion.
 */
export function gated(finding: Finding, gates: boolean): Finding {
  if (gates) return finding
  const isRegressed = finding.outcome === 'regressed'
  return copyOf(finding, {
    outcome: isRegressed ? 'suspect' : finding.outcome,
    reason: isRegressed ? `${finding.reason} (shown only: it does not gate)` : finding.reason,
    informational: true,
    unsettled: false,
    unchecked: undefined,
  })
}
