// The second line of a report: what its verdict rests on.
import type { Report, Row } from '../../model/report.ts'
import { count } from '../../words/numbers.ts'
import { joined, type Phrase } from '../document.ts'
import { type Findings, onePerCase } from './findings.ts'
import { label } from './name-columns.ts'
import type { ReportOptions } from './options.ts'

const RUNS_TO_LEARN_NOISE = 3

export function subtitleOf(report: Report, findings: Findings, { htmlReportUrl, runUrl }: ReportOptions): Phrase {
  const { cases, comparedCases } = report.summary
  const partly = comparedCases > 0 && comparedCases < cases
  return joined(
    [
      commits(report),
      cases > 0 &&
        `${partly ? count(comparedCases, 'of ', 'of ') : ''}${count(cases, 'case')}${partly ? ' compared' : ''}`,
      olderBaselines(findings.stale),
      noiseSource(report),
      htmlReportUrl && [{ kind: 'link', text: 'Full report', url: htmlReportUrl }],
      runUrl && [{ kind: 'link', text: 'Run', url: runUrl }],
    ],
    ' · ',
  )
}

/** `9f8e7d6, 2026-05-04`, from whatever is known of a run. */
export function runLabel({ commit, time }: Report['current'], index: number): string {
  return [commit && shortCommit(commit), time?.slice(0, 10)].filter(Boolean).join(', ') || `run ${index + 1}`
}

export function shortCommit(commit: string): string {
  return /^[\da-f]{12,}$/.test(commit) ? commit.slice(0, 7) : commit
}

function commits({ current, baseline }: Report): Phrase {
  const from = joined(
    [baseline?.ref && label(baseline.ref), baseline?.commit && label(shortCommit(baseline.commit))],
    ' at ',
  )
  const behind = baseline?.commitsBack ? `(${count(baseline.commitsBack, 'commit')} behind)` : ''
  return joined(
    [current.commit && label(shortCommit(current.commit)), from.length > 0 && ['against ', ...from], behind],
    ' ',
  )
}

function olderBaselines(stale: Row[]): Phrase {
  if (stale.length === 0) return []
  const { variant, baselineRunsBack } = stale[0]!
  const oldest = stale.reduce((most, row) => Math.max(most, row.baselineRunsBack ?? 0), 0)
  const upTo = stale.some((row) => row.baselineRunsBack !== baselineRunsBack) ? 'up to ' : ''
  const where = variant && stale.every((row) => row.variant === variant) ? [' of ', ...label(variant)] : []
  return [count(onePerCase(stale).length, 'case'), ...where, ` against a baseline ${upTo}${count(oldest, 'run')} older`]
}

function noiseSource({ summary, history }: Report): string {
  if (summary.learnedFromRuns > 0) return `noise from ${count(summary.learnedFromRuns, 'run')}`
  const learning = !summary.sameMachine && summary.comparedCases > 0 && history.length < RUNS_TO_LEARN_NOISE
  return learning ? `Learning noise: ${history.length} of ${RUNS_TO_LEARN_NOISE} runs` : ''
}
