// Results that the base branch has and the comparison lacks, and what the user is told about them.
import { failedAs, type GitHubError } from '../../github/failure.ts'
import type { WorkflowRun } from '../../github/workflow-runs.ts'
import type { LegView } from '../../history/readings.ts'
import type { DeltagateError } from '../../model/error.ts'
import { quote } from '../../model/validate.ts'
import { describeFailure, describeRun, type Failure } from '../../store/copies.ts'
import { count } from '../../words/numbers.ts'
import type { Outage } from '../source.ts'

export type HistoryGap =
  /** The history that a run stored is damaged, or could not be fetched. */
  | ({ kind: 'stored history' } & Failure)
  /** Some or all of a run that would have been the baseline cannot be read. */
  | { kind: 'unreadable baseline'; run: WorkflowRun; cause: DeltagateError }
  /** Some or all of an earlier run cannot be read. */
  | { kind: 'unreadable run'; run: WorkflowRun; cause: DeltagateError }
  /** An earlier run could not be fetched. */
  | { kind: 'unfetched run'; cause: GitHubError }
  /** The request budget ended after this many runs, with this many cases still without a baseline. */
  | { kind: 'out of budget'; runs: number; cases: number }

/**
 * The warnings about gaps. There can be many gaps in the runs before the baseline, so each kind of those gets one
 * warning.
 */
export function warningsAbout(gaps: HistoryGap[]): string[] {
  const warnings: string[] = []
  for (const gap of gaps) {
    if (gap.kind === 'stored history') {
      warnings.push(describeFailure(gap, 'recent'))
    } else if (gap.kind === 'unreadable baseline') {
      warnings.push(`${cannotBeRead(gap.run, gap.cause)} Older results stand in, where there are any.`)
    }
  }
  const unfetched = gaps.find((gap) => gap.kind === 'unfetched run')
  if (unfetched) warnings.push(`Some earlier runs were left out of the history. ${unfetched.cause.message}`)
  const cutShort = gaps.find((gap) => gap.kind === 'out of budget')
  if (cutShort) {
    const fetched = `the last ${count(cutShort.runs, 'run')}, and older ones were not read, to save API requests`
    warnings.push(`No baseline for ${count(cutShort.cases, 'case')} is in ${fetched}.`)
  }
  const unreadable = gaps.filter((gap) => gap.kind === 'unreadable run')
  if (unreadable[0]) {
    const runs = count(unreadable.length, 'earlier run')
    const example = `In ${describeRun(unreadable[0].run)}: ${unreadable[0].cause.message}`
    warnings.push(`Unreadable results of ${runs} were left out of the history. ${example}`)
  }
  return warnings
}

/**
 * The gaps that a re-run could close. A history that arrives damaged on every try is corrupt, and is not such a gap.
 */
export function outageOf(gaps: HistoryGap[], countCasesWithoutBaseline: () => number): Outage | undefined {
  const [first, ...others] = gaps.flatMap((gap) => {
    if (gap.kind === 'unfetched run') return [{ cause: gap.cause, isSeveralRuns: false }]
    if (gap.kind !== 'stored history' || !failedAs(gap.cause, 'transient')) return []
    return [{ cause: gap.cause, isSeveralRuns: true }]
  })
  return (
    first && {
      cause: first.cause,
      isSeveralRuns: first.isSeveralRuns || others.length > 0,
      casesWithoutBaseline: countCasesWithoutBaseline(),
    }
  )
}

/**
 * The messages about what does not line up because the baseline was stored under another reading. Later baselines will
 * not have that trouble.
 */
export function describeOtherReading(views: LegView[]): { warnings: string[]; notes: string[]; incomplete: string[] } {
  const isByName = ({ name }: LegView): boolean =>
    views.every((view) => view.name !== name || (!view.isOwn && !view.translation))
  const translations = views.flatMap(({ stored, name, translation }) => (stored.name === name && translation) || [])
  const lost = [...new Set(translations.flatMap((each) => each.lost))]
  const changed = [...new Set(translations.flatMap((each) => [...each.changed]))]
  const byName =
    'The baseline was stored when results were read in another way, and cannot be read again. It is lined up by id, ' +
    'metric and unit: what got another name shows as gone, and a value that got another meaning shows as changed.'
  const otherValues = `Results are read in another way, which gives other values for ${changed.map((name) => quote(name)).join(', ')}. Their history is that of the runs that could be read again.`
  const notFound = `${count(lost.length, 'stored case')}, such as ${quote(lost[0])}, had results that are not found in the way that this run is read.`
  return {
    warnings: views.some(isByName) ? [byName] : [],
    notes: changed.length > 0 ? [otherValues] : [],
    incomplete: lost.length > 0 ? [notFound] : [],
  }
}

export function cannotBeRead(run: WorkflowRun, cause: DeltagateError): string {
  return `The results of ${describeRun(run)} cannot be read: ${cause.message}`
}
