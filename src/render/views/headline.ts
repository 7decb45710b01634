// The first two lines of a report: the verdict with its findings, and what the verdict rests on.
import { type Account, isSuiteRow, type Report, type Row } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import { count, formatPercent } from '../../words/numbers.ts'
import { capitalized, type Document, joined, type Phrase, plainText, tally } from '../document.ts'
import { clip, printable } from '../printable.ts'
import { coarsenessWords, gapPhrases, noiseSource, sensitivityWords, whyTooCoarse } from './account.ts'
import { type Findings, findingsOf, onePerCase } from './findings.ts'
import { label } from './names.ts'
import { onePerFinding, resourceOf, RESOURCE_KINDS } from './resources.ts'
import { shortCommit } from './runs.ts'
import type { ReportOptions } from './options.ts'

const LONGEST_HEADLINE = 250

type Title = Pick<Document, 'emoji' | 'tone' | 'title'>

/** The verdict on one plain line, for a check's title or a log. */
export function headline(report: Report): string {
  return clip(printable(plainText(titleOf(report, findingsOf(report)).title)), LONGEST_HEADLINE)
}

/** Whether the headline has the green tick. */
export function hasTick(report: Report): boolean {
  return titleOf(report, findingsOf(report)).tone === 'good'
}

export function titleOf(report: Report, findings: Findings): Title {
  const excused = regressions(findings.excused)
  const regressed = withDots(regressions(findings.blocking), excused.length > 0 ? [...excused, ' (not blocking)'] : '')
  const { account } = report
  const gaps = withDots(...gapPhrases(account, report.missingVariants, findings.undecided))
  switch (report.verdict) {
    case 'error':
      return { emoji: '🛑', tone: 'bad', title: ['Could not compare the results'] }
    case 'no-baseline': {
      const failing = tally(findings.knownFailures, 'case fails', 'cases fail')
      const incomplete = gapPhrases({ ...account, unchecked: [] }, [], [])
      return {
        emoji: 'ℹ️',
        tone: 'quiet',
        title: withDots('No baseline to compare with', regressed, failing, ...incomplete),
      }
    }
    case 'pending': {
      const open = suspicions(findings.blocking.concat(findings.suspect))
      return { emoji: '⏳', tone: 'warn', title: withDots('Waiting for a second measurement', open, gaps) }
    }
    case 'accepted':
      return { emoji: '☑️', tone: 'warn', title: withDots('Accepted', regressed, beyondAccepted(report), gaps) }
    case 'fail':
      return {
        emoji: '❌',
        tone: 'bad',
        title: capitalized(withDots(regressed, beyondAccepted(report), unmeasuredCommits(report), gaps)),
      }
    case 'pass':
      return regressed.length > 0 ? caution(regressed, gaps) : passTitle(report, findings, account, gaps)
  }
}

/** `2 possibly slower`, or nothing. */
export function suspicions(rows: Row[]): string {
  const suite = rows.find(isSuiteRow)
  const single = onePerFinding(rows.filter((row) => !isSuiteRow(row)))
  const others = tally(single, single.every((row) => isTiming(row.unit)) ? 'possibly slower' : 'possibly worse')
  return [suite && `the whole suite may be ${slower(suite)}`, others].filter(Boolean).join(', ')
}

/** `3 faster`, or nothing. */
export function improvements(rows: Row[]): string {
  const improved = onePerFinding(rows)
  return tally(improved, improved.every((row) => isTiming(row.unit)) ? 'faster' : 'improved')
}

/** The title of a pass with no regression. It has the tick only if the account has no gap and no row is in doubt. */
function passTitle(report: Report, findings: Findings, account: Account, gaps: Phrase): Title {
  const suspects = suspicions(findings.suspect)
  const improved = improvements(findings.improved)
  if (account.compared === 0)
    return caution(findings.undecided.length > 0 ? 'Nothing was decided' : 'Nothing was compared', suspects, gaps)
  if (account.identical) return caution('Both sides are identical, so no change was measured', suspects, gaps)
  if (suspects || findings.undecided.some(({ outcome }) => outcome === 'suspect'))
    return caution('No regression proven', suspects, gaps, account.tooCoarse ? whyTooCoarse(report) : '')
  if (account.tooCoarse) return caution(whyTooCoarse(report), coarsenessWords(report.summary), improved, gaps)
  if (!account.checked) return caution('No regression found', improved, gaps)
  return {
    emoji: '✅',
    tone: 'good',
    title: withDots('No regression found', improved, gaps, sensitivityWords(report.summary)),
  }
}

/**
 * Says that commits since a stale baseline could be the cause. Rounds measure the base commit itself, so they have
 * none.
 */
function unmeasuredCommits({ baseline, rows }: Report): string {
  const commits = baseline?.commitsBack
  if (!commits || !rows.some(({ blocking, evidence }) => blocking && evidence !== 'paired')) return ''
  return `${count(commits, 'unmeasured commit')} on the base branch could be the cause`
}

function beyondAccepted({ rows }: Report): string {
  const beyond = onePerFinding(rows.filter((row) => row.beyondAccepted && !row.partOfSuite))
  return tally(beyond, 'goes beyond what was accepted', 'go beyond what was accepted')
}

function caution(...parts: (Phrase | string)[]): Title {
  return { emoji: '⚠️', tone: 'warn', title: capitalized(withDots(...parts)) }
}

function withDots(...parts: (Phrase | string)[]): Phrase {
  return joined(parts, ' · ')
}

function regressions(rows: Row[]): Phrase {
  const wrong = rows.filter((row) => row.area === 'correctness')
  const suites = rows.filter(isSuiteRow)
  const single = onePerFinding(rows.filter((row) => row.area === 'speed' && !isSuiteRow(row)))
  const byResource = RESOURCE_KINDS.map((resource) => {
    const name = `${resource === 'speed' && suites.length > 0 ? 'other ' : ''}${resource} regression`
    return tally(
      single.filter((row) => resourceOf(row) === resource),
      name,
      `${name}s`,
    )
  })
  return joined(
    [tally(wrong, 'correctness regression', 'correctness regressions'), suiteSlowdown(suites), ...byResource],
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

/** `2 cases of mac against a baseline up to 3 runs older`, or nothing. */
function olderBaselines(stale: Row[]): Phrase {
  if (stale.length === 0) return []
  const { variant, baselineRunsBack } = stale[0]!
  const oldest = stale.reduce((most, row) => Math.max(most, row.baselineRunsBack ?? 0), 0)
  const upTo = stale.some((row) => row.baselineRunsBack !== baselineRunsBack) ? 'up to ' : ''
  const where = variant && stale.every((row) => row.variant === variant) ? [' of ', ...label(variant)] : []
  return [count(onePerCase(stale).length, 'case'), ...where, ` against a baseline ${upTo}${count(oldest, 'run')} older`]
}
