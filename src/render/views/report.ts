// A report as a document: the verdict first, the worst findings in view, the rest folded.
import type { Report, Row } from '../../model/report.ts'
import { type Block, code, type Document, joined, paragraph, section, tally } from '../document.ts'
import { clip } from '../printable.ts'
import { adviceFor } from './advice.ts'
import { type Findings, findingsOf, isSuiteRow } from './findings.ts'
import { errorBlocks, noteBlocks, warningBlocks } from './messages.ts'
import type { ReportOptions, Room } from './options.ts'
import { caseTable, correctnessTable, driftTable, speedTable, type TableStyle } from './row-tables.ts'
import { shortenIds } from './short-ids.ts'
import { improvements, subtitleOf, suspicions, titleOf } from './title.ts'

const LONGEST_MESSAGE = 2000

const CURRENT_TITLES = { 'pull request': 'This PR', commit: 'This commit', local: 'Current' }

interface Layout extends TableStyle, Room {}

export function reportDocument(report: Report, options: ReportOptions, room: Room): Document {
  const findings = findingsOf(report)
  const { title, ...look } = titleOf(report, findings)
  const layout = layoutFor(report, findings, options, room)
  const news = [
    ...errorBlocks(report.error),
    ...findingsInView(findings, layout),
    ...warningBlocks(report.warnings, layout),
    ...foldedFindings(report, findings, layout),
  ]
  return {
    ...look,
    title: joined([options.name && [code(options.name)], title], ': '),
    subtitle: subtitleOf(report, options),
    blocks: [...news, ...background(report, findings, layout, news.length === 0)],
    advice: adviceFor(report, findings, options),
  }
}

/** What a report says besides its rows, for a page that shows the rows in its own way. */
export function reportOverview(report: Report, room: Room): Document {
  const options: ReportOptions = { subject: 'local' }
  const findings = findingsOf(report)
  const layout = layoutFor(report, findings, options, room)
  return {
    ...titleOf(report, findings),
    subtitle: subtitleOf(report, options),
    blocks: [
      ...errorBlocks(report.error),
      ...warningBlocks(report.warnings, layout),
      ...drift(report, layout),
      ...noteBlocks(report.notes, layout),
    ],
    advice: [],
  }
}

function layoutFor(report: Report, findings: Findings, options: ReportOptions, room: Room): Layout {
  const { missingBlocks: _, ...sections } = findings
  const shown = [...Object.values(sections), report.drift].flatMap<{ case: string }>((rows) =>
    rows.slice(0, room.mostRows),
  )
  return {
    ...room,
    shorten: shortenIds(shown, report.rows, room.idLength),
    current: CURRENT_TITLES[options.subject ?? 'pull request'],
  }
}

function findingsInView(findings: Findings, layout: Layout): Block[] {
  const { blocking, excused, suspect, missing, missingBlocks } = findings
  const regressed = blocking.length + excused.length > 0
  return [
    ...inView(blocking, layout, false),
    ...(missingBlocks ? missingTable(missing, layout) : []),
    ...(excused.length > 0 ? [paragraph('Not blocking, because of ', code('fail-on'), ':')] : []),
    ...inView(excused, layout, false),
    ...(regressed ? [] : inView(suspect, layout, true)),
  ]
}

/** The worst rows of each area, each followed by a fold with its other rows. */
function inView(rows: Row[], layout: Layout, withReasons: boolean): Block[] {
  const { openRows, mostRows } = layout
  const shown = new Set(rows.slice(0, mostRows))
  const part = (some: Row[]): Block[] => {
    const rest = some.slice(openRows)
    const more = tables(rest, { ...layout, mostRows: rest.filter((row) => shown.has(row)).length }, withReasons)
    return [...tables(some.slice(0, openRows), layout, withReasons), ...section(tally(rest, 'more'), more)]
  }
  const [wrong, slow] = byArea(rows)
  return [
    ...part(wrong),
    ...slow.filter(isSuiteRow).slice(0, openRows).map(suiteFinding),
    ...part(slow.filter((row) => !isSuiteRow(row))),
  ]
}

function suiteFinding({ variant, reason }: Row): Block {
  return paragraph(...joined([variant && [code(variant)], clip(reason, LONGEST_MESSAGE)], ': '))
}

function foldedFindings(report: Report, findings: Findings, layout: Layout): Block[] {
  const { blocking, excused, suspect, partOfSuite, missing, improved, incomparable } = findings
  const suspectFolded = blocking.length + excused.length > 0 ? suspect : []
  const missingFolded = findings.missingBlocks ? [] : missing
  return [
    ...section(
      tally(partOfSuite, 'timing that moved with the suite', 'timings that moved with the suite'),
      tables(partOfSuite, layout, false),
    ),
    ...section(suspicions(suspectFolded), tables(suspectFolded, layout, true)),
    ...section(tally(missingFolded, 'no longer runs', 'no longer run'), missingTable(missingFolded, layout)),
    ...section(improvements(improved), tables(improved, layout, false)),
    ...section(tally(incomparable, 'not comparable'), tables(incomparable, layout, true)),
    ...drift(report, layout),
  ]
}

/** What is no news, in one fold. */
function background(report: Report, findings: Findings, layout: Layout, clean: boolean): Block[] {
  const { knownFailures, informational, added, removed, unchanged } = findings
  const { mostRows } = layout
  const oneSided = (rows: Row[], side: 'baseline' | 'current'): Block[] =>
    caseTable(rows.slice(0, mostRows), rows.length, layout, side)
  const listed = !clean || unchanged.length <= layout.cleanRows ? unchanged : []
  return [
    ...section(tally(knownFailures, 'known failure', 'known failures'), oneSided(knownFailures, 'current')),
    ...section(
      tally(informational, 'change that never gates', 'changes that never gate'),
      tables(informational, layout, true),
    ),
    ...section(tally(added, 'new'), oneSided(added, 'current')),
    ...section(tally(removed, 'removed'), oneSided(removed, 'baseline')),
    ...section(tally(listed, 'unchanged'), tables(listed, { ...layout, mostRows: layout.openRows }, false)),
    ...noteBlocks(report.notes, layout),
  ]
}

function drift({ drift: drifts }: Report, layout: Layout): Block[] {
  const shown = drifts.slice(0, layout.mostRows)
  return section(tally(drifts, 'drifted on the base branch'), [driftTable(shown, drifts.length, layout)])
}

function tables(rows: Row[], layout: Layout, withReasons: boolean): Block[] {
  const [wrong, slow] = byArea(rows)
  const { mostRows } = layout
  return [
    ...(wrong.length > 0 ? correctnessTable(wrong.slice(0, mostRows), wrong.length, layout) : []),
    ...(slow.length > 0 ? speedTable(slow.slice(0, mostRows), slow.length, layout, withReasons) : []),
  ]
}

function missingTable(rows: Row[], layout: Layout): Block[] {
  return rows.length > 0 ? caseTable(rows.slice(0, layout.mostRows), rows.length, layout, 'baseline') : []
}

function byArea(rows: Row[]): [correctness: Row[], speed: Row[]] {
  return [rows.filter((row) => row.area === 'correctness'), rows.filter((row) => row.area === 'speed')]
}
