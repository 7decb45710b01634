// The first two lines of a report: the verdict with its findings, and what the verdict rests on.
import { shortCommit } from './names.ts'
import type { Report, Row } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import { count, formatPercent } from '../../words/numbers.ts'
import { capitalized, type Document, joined, type Phrase, plainText, tally } from '../document.ts'
import { clip, printable } from '../printable.ts'
import { type Findings, findingsOf, isSuiteRow, onePerCase } from './findings.ts'
import { label } from './names.ts'
import type { ReportOptions } from './options.ts'

export const MOST_VARIANTS_NAMED = 3
const LONGEST_HEADLINE = 250
const RUNS_TO_LEARN_NOISE = 3

type Title = Pick<Document, 'emoji' | 'tone' | 'title'>

/** The verdict on one plain line, for a check's title or a log. */
export function headline(report: Report): string {
  return clip(printable(plainText(titleOf(report, findingsOf(report)).title)), LONGEST_HEADLINE)
}

export function titleOf(report: Report, findings: Findings): Title {
  const excused = regressions(findings.excused)
  const regressed = line(regressions(findings.blocking), excused.length > 0 ? [...excused, ' (not blocking)'] : '')
  const missing = missingWork(report, findings)
  switch (report.verdict) {
    case 'error':
      return { emoji: '🛑', tone: 'bad', title: ['Could not compare the results'] }
    case 'no-baseline': {
      const failing = tally(findings.knownFailures, 'case fails', 'cases fail')
      return { emoji: 'ℹ️', tone: 'quiet', title: line('No baseline to compare with', regressed, failing) }
    }
    case 'pending': {
      const open = suspicions(findings.blocking.concat(findings.suspect))
      return { emoji: '⏳', tone: 'warn', title: line('Waiting for a second measurement', open, missing) }
    }
    case 'accepted':
      return { emoji: '☑️', tone: 'warn', title: line('Accepted', regressed, missing) }
    case 'fail':
      return { emoji: '❌', tone: 'bad', title: capitalized(line(regressed, missing)) }
    case 'pass':
      return regressed.length > 0 ? caution(regressed, missing) : passTitle(report, findings, missing)
  }
}

/** `2 possibly slower`, or nothing. */
export function suspicions(rows: Row[]): string {
  const suite = rows.find(isSuiteRow)
  const single = rows.filter((row) => !isSuiteRow(row))
  const others = tally(single, single.every((row) => isTiming(row.unit)) ? 'possibly slower' : 'possibly worse')
  return [suite && `the whole suite may be ${slower(suite)}`, others].filter(Boolean).join(', ')
}

/** `3 faster`, or nothing. */
export function improvements(rows: Row[]): string {
  return tally(rows, rows.every((row) => isTiming(row.unit)) ? 'faster' : 'improved')
}

/** Green must not claim too much, so it says what it could have seen. */
function passTitle({ summary }: Report, findings: Findings, missing: Phrase): Title {
  const suspects = suspicions(findings.suspect)
  if (summary.comparedCases === 0) return caution('Nothing was compared', suspects, missing)
  if (suspects) return caution('No regression proven', suspects, missing)
  if (missing.length > 0) return caution('No regression found', missing)
  const { detectablePercent: percent } = summary
  const sight =
    percent === undefined ? '' : `slowdowns above about ${formatPercent(Math.round(percent) || percent)} would show`
  const unjudged = tally(findings.incomparable, 'not comparable')
  return {
    emoji: '✅',
    tone: 'good',
    title: line('No regression found', improvements(findings.improved), unjudged, sight),
  }
}

function caution(...parts: (Phrase | string)[]): Title {
  return { emoji: '⚠️', tone: 'warn', title: capitalized(line(...parts)) }
}

function line(...parts: (Phrase | string)[]): Phrase {
  return joined(parts, ' · ')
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
  if (suites.length > 1) return [`the whole suite is slower on ${count(suites.length, 'variant')}`]
  return joined([`the whole suite is ${slower(worst)}`, worst.variant && label(worst.variant)], ' on ')
}

function slower({ changePercent }: Row): string {
  return changePercent === undefined ? 'slower' : `${formatPercent(changePercent)} slower`
}

function missingWork({ missingVariants }: Report, { missing }: Findings): Phrase {
  const named = missingVariants.length <= MOST_VARIANTS_NAMED
  const variants = named ? joined(missingVariants.map(label), ', ') : [count(missingVariants.length, 'variant')]
  return line(
    variants.length > 0 ? [...variants, ' did not run'] : '',
    tally(missing, 'case no longer runs', 'cases no longer run'),
  )
}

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
