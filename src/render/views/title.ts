// The first two lines of a report: the verdict, and what it rests on.
import type { Report, Row } from '../../model/report.ts'
import { count, formatPercent, isTiming } from '../../model/wording.ts'
import { code, type Document, joined, type Phrase, tally } from '../document.ts'
import { clip } from '../printable.ts'
import { type Findings, isSuiteRow } from './findings.ts'
import type { ReportOptions } from './options.ts'

const RUNS_TO_LEARN_NOISE = 3
const MOST_VARIANTS_NAMED = 3
const LONGEST_NAME = 60

type Title = Pick<Document, 'emoji' | 'tone' | 'title'>

export function titleOf(report: Report, findings: Findings): Title {
  const excused = regressions(findings.excused)
  const regressed = joined(
    [regressions(findings.blocking), excused.length > 0 && [...excused, ' (not blocking)']],
    ', ',
  )
  const missing = missingWork(report, findings)
  const suspects = suspicions(findings.suspect)
  const line = (...parts: (Phrase | string)[]): Phrase => joined(parts, ' · ')

  switch (report.verdict) {
    case 'error':
      return { emoji: '🛑', tone: 'bad', title: ['Could not compare the results'] }
    case 'no-baseline':
      return { emoji: 'ℹ️', tone: 'quiet', title: line('No baseline to compare with', regressed) }
    case 'pending':
      return {
        emoji: '⏳',
        tone: 'warn',
        title: line('Waiting for a second measurement', regressed, suspects, missing),
      }
    case 'accepted':
      return { emoji: '☑️', tone: 'warn', title: line('Accepted', regressed, missing) }
    case 'fail':
      return { emoji: '❌', tone: 'bad', title: line(regressed, missing) }
    case 'pass': {
      if (regressed.length > 0) return { emoji: '⚠️', tone: 'warn', title: line(regressed, missing) }
      if (report.summary.comparedCases === 0) {
        return { emoji: '⚠️', tone: 'warn', title: line('Nothing was compared', suspects, missing) }
      }
      const verdict = suspects ? 'No regression proven' : 'No regression found'
      const title = line(verdict, suspects, missing, improvements(findings.improved))
      return suspects || missing.length > 0
        ? { emoji: '⚠️', tone: 'warn', title }
        : { emoji: '✅', tone: 'good', title }
    }
  }
}

export function subtitleOf(report: Report, options: ReportOptions): Phrase {
  const { cases, comparedCases, detectablePercent } = report.summary
  const partly = comparedCases > 0 && comparedCases < cases
  return joined(
    [
      report.verdict === 'pass' &&
        detectablePercent !== undefined &&
        `Slowdowns above about ${formatPercent(Math.round(detectablePercent) || detectablePercent)} would show`,
      commits(report),
      cases > 0 && `${count(cases, 'case')}${partly ? `, ${count(comparedCases, 'compared', 'compared')}` : ''}`,
      noiseSource(report),
      options.htmlReportUrl && [{ kind: 'link', text: 'Full report', url: options.htmlReportUrl }],
      options.runUrl && [{ kind: 'link', text: 'Run', url: options.runUrl }],
    ],
    ' · ',
  )
}

/** `2 possibly slower`, or nothing. */
export function suspicions(rows: Row[]): string {
  const slower = rows.every((row) => isTiming(row.unit) || isSuiteRow(row))
  return tally(rows, slower ? 'possibly slower' : 'possibly worse')
}

/** `3 faster`, or nothing. */
export function improvements(rows: Row[]): string {
  return tally(rows, rows.every((row) => isTiming(row.unit) || isSuiteRow(row)) ? 'faster' : 'improved')
}

/** `9f8e7d6, 2026-05-04`, from whatever is known of a run. */
export function runLabel({ commit, time }: Report['current'], index: number): string {
  return [commit && shortCommit(commit), time?.slice(0, 10)].filter(Boolean).join(', ') || `run ${index + 1}`
}

function shortCommit(commit: string): string {
  return /^[\da-f]{12,}$/.test(commit) ? commit.slice(0, 7) : clip(commit, LONGEST_NAME)
}

function regressions(rows: Row[]): Phrase {
  const wrong = rows.filter((row) => row.area === 'correctness')
  const suites = rows.filter(isSuiteRow)
  const slow = rows.filter((row) => row.area === 'speed' && !isSuiteRow(row))
  const other = suites.length > 0 ? 'other ' : ''
  return joined(
    [
      tally(wrong, 'correctness regression', 'correctness regressions'),
      suiteSlowdown(suites),
      tally(slow, `${other}speed regression`, `${other}speed regressions`),
    ],
    ', ',
  )
}

function suiteSlowdown(suites: Row[]): Phrase {
  const [worst] = suites
  if (!worst) return []
  if (suites.length > 1) return [`The whole suite is slower on ${count(suites.length, 'variant')}`]
  const size = worst.changePercent === undefined ? '' : `${formatPercent(worst.changePercent)} `
  return [`The whole suite is ${size}slower`, ...(worst.variant ? [' on ', name(worst.variant)] : [])]
}

function missingWork({ missingVariants }: Report, { missing }: Findings): Phrase {
  const variants =
    missingVariants.length > MOST_VARIANTS_NAMED
      ? [count(missingVariants.length, 'variant')]
      : joined(
          missingVariants.map((variant) => [name(variant)]),
          ', ',
        )
  return joined(
    [
      missingVariants.length > 0 && [...variants, ' did not run'],
      tally(missing, 'case no longer runs', 'cases no longer run'),
    ],
    ' · ',
  )
}

function commits({ current, baseline }: Report): Phrase {
  const from = joined(
    [baseline?.ref && [name(baseline.ref)], baseline?.commit && [code(shortCommit(baseline.commit))]],
    ' at ',
  )
  const stale = baseline?.commitsBack ? `(${count(baseline.commitsBack, 'commit')} behind)` : ''
  return joined(
    [current.commit && [code(shortCommit(current.commit))], from.length > 0 && ['against ', ...from], stale],
    ' ',
  )
}

function noiseSource({ summary, history }: Report): string {
  if (summary.learnedFromRuns > 0) return `noise from ${count(summary.learnedFromRuns, 'run')}`
  const learning = !summary.sameMachine && summary.comparedCases > 0 && history.length > 0
  return learning && history.length < RUNS_TO_LEARN_NOISE
    ? `Learning noise: ${history.length} of ${RUNS_TO_LEARN_NOISE} runs`
    : ''
}

function name(text: string): Phrase[number] {
  return code(clip(text, LONGEST_NAME))
}
