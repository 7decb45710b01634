// A report as a document: the verdict first, the worst findings in view, the rest folded.
import type { Report, Row } from '../../model/report.ts'
import { count } from '../../words/numbers.ts'
import {
  type Block,
  code,
  type Document,
  joined,
  list,
  paragraph,
  type Phrase,
  section,
  tally,
  toned,
} from '../document.ts'
import { clip } from '../printable.ts'
import { adviceFor } from './advice.ts'
import { familiesOf } from './families.ts'
import { type Findings, findingsOf, isSuiteRow, largestChanges } from './findings.ts'
import { errorBlocks, noteBlocks, warningBlocks } from './messages.ts'
import { label } from './name-columns.ts'
import type { ReportOptions, Room } from './options.ts'
import { caseTable, correctnessTable, driftTable, type Layout, speedTable } from './row-tables.ts'
import { shortenIds } from './short-ids.ts'
import { subtitleOf } from './subtitle.ts'
import { improvements, MOST_VARIANTS_NAMED, suspicions, titleOf } from './title.ts'

const LONGEST_SUITE_REASON = 400
const MOST_STEADY_ROWS = 20
const CURRENT_TITLES = { 'pull request': 'This PR', commit: 'This commit', local: 'Current' }

/** The worst kind of finding in a report, which alone is in plain view. */
type Lead = 'regressed' | 'suspect' | 'improved'

export function reportDocument(report: Report, options: ReportOptions, room: Room): Document {
  const findings = findingsOf(report)
  const { title, ...look } = titleOf(report, findings)
  const lead = leadOf(findings)
  const clean = lead === 'improved' && findings.improved.length === 0
  const steady = largestChanges(
    findings.withinNoise,
    clean ? room.cleanRows : Math.min(room.mostRows, MOST_STEADY_ROWS),
  )
  const layout = layoutFor(report, { ...findings, withinNoise: steady }, options, room)
  return {
    ...look,
    title: joined([options.name && label(options.name), title], ': '),
    subtitle: subtitleOf(report, findings, options),
    blocks: [
      ...errorBlocks(report.error),
      ...findingsInView(findings, lead, layout),
      ...warningBlocks(report.warnings, room),
      ...foldedFindings(report, findings, lead, layout),
      ...background(report, findings, layout),
      ...withinNoise(steady, findings.withinNoise.length, layout),
      ...noteBlocks(report.notes, room),
    ],
    advice: adviceFor(report, findings, options),
  }
}

/** What a report says besides its rows, for a page that shows the rows in its own way. */
export function reportOverview(report: Report, room: Room): Document {
  const findings = findingsOf(report)
  const shorten = shortenIds(report.drift, report.drift, room.idLength)
  return {
    ...titleOf(report, findings),
    subtitle: subtitleOf(report, findings, {}),
    blocks: [
      ...errorBlocks(report.error),
      ...warningBlocks(report.warnings, room),
      ...drift(report, { mostRows: room.mostRows, shorten }),
      ...noteBlocks(report.notes, room),
    ],
    advice: [],
  }
}

function layoutFor(report: Report, findings: Findings, options: ReportOptions, room: Room): Layout {
  const lists: Row[][] = Object.values(findings)
  const shown = lists.flatMap(byArea).flatMap((rows) => rows.slice(0, room.openRows + room.mostRows))
  return {
    ...room,
    shorten: shortenIds([...shown, ...report.drift.slice(0, room.mostRows)], report.rows, room.idLength),
    current: CURRENT_TITLES[options.subject ?? 'pull request'],
  }
}

function leadOf({ blocking, excused, missingAndBlocking, suspect }: Findings): Lead {
  if (blocking.length + excused.length + missingAndBlocking.length > 0) return 'regressed'
  return suspect.length > 0 ? 'suspect' : 'improved'
}

function findingsInView(findings: Findings, lead: Lead, layout: Layout): Block[] {
  const { blocking, excused, missing, missingAndBlocking } = findings
  if (lead !== 'regressed') return inView(findings[lead], layout)
  return [
    ...inView(blocking, layout),
    ...(missingAndBlocking.length > 0 ? caseTable(missing, { ...layout, mostRows: layout.openRows }, 'baseline') : []),
    ...(excused.length > 0 ? [paragraph('Not blocking, because of ', code('fail-on'), ':')] : []),
    ...inView(excused, layout),
  ]
}

/** The worst rows of each area, each followed by a fold with its other rows. */
function inView(rows: Row[], layout: Layout): Block[] {
  const { openRows } = layout
  const open = { ...layout, mostRows: openRows }
  const grouped = (some: Row[]): Block[] => {
    if (some.length <= openRows) return tables(some, open)
    if (layout.mostRows <= openRows) return [...familiesOf(some), ...tables(some, open)]
    const rest = some.slice(openRows)
    return [
      ...familiesOf(some),
      ...tables(some.slice(0, openRows), open),
      ...section(tally(rest, 'more'), tables(rest, layout)),
    ]
  }
  const [wrong, slow] = byArea(rows)
  const suites = slow.filter(isSuiteRow)
  return [
    ...grouped(wrong),
    ...(suites.length > 0 ? [list(suites, openRows, suiteFinding)] : []),
    ...grouped(slow.filter((row) => !isSuiteRow(row))),
  ]
}

function suiteFinding({ variant, reason, outcome }: Row): Phrase {
  const name = [toned(outcome === 'regressed' ? 'bad' : 'warn', 'Whole suite')]
  return [...joined([name, variant && label(variant)], ' on '), ': ', clip(reason, LONGEST_SUITE_REASON), '.']
}

function foldedFindings(report: Report, findings: Findings, lead: Lead, layout: Layout): Block[] {
  const { suspect, partOfSuite, missing, missingAndBlocking, improved, incomparable } = findings
  const missingFolded = missingAndBlocking.length > 0 ? [] : missing
  const { missingVariants } = report
  return [
    ...section(tally(partOfSuite, 'slowed with the suite'), tables(partOfSuite, layout)),
    ...(lead === 'regressed' ? section(suspicions(suspect), tables(suspect, layout)) : []),
    ...section(tally(missingFolded, 'no longer runs', 'no longer run'), caseTable(missingFolded, layout, 'baseline')),
    ...(missingVariants.length > MOST_VARIANTS_NAMED
      ? section(tally(missingVariants, 'variants did not run'), [list(missingVariants, layout.mostRows, label)])
      : []),
    ...(lead === 'improved' ? [] : section(improvements(improved), tables(improved, layout))),
    ...section(tally(incomparable, 'not comparable'), tables(incomparable, layout)),
    ...drift(report, layout),
  ]
}

/** What is no news. */
function background({ baseline }: Report, findings: Findings, layout: Layout): Block[] {
  const { knownFailures, informational, added, removed } = findings
  const failure = baseline ? 'known failure' : 'failure'
  return [
    ...section(tally(knownFailures, failure, `${failure}s`), caseTable(knownFailures, layout, 'current')),
    ...section(
      tally(informational, 'change that never gates', 'changes that never gate'),
      tables(informational, layout),
    ),
    ...section(tally(added, 'new result', 'new results'), caseTable(added, layout, 'current')),
    ...section(tally(removed, 'result is gone', 'results are gone'), caseTable(removed, layout, 'baseline')),
  ]
}

function withinNoise(shown: Row[], total: number, layout: Layout): Block[] {
  if (shown.length === 0) return []
  const which = shown.length < total ? [paragraph(`The ${shown.length} that moved most:`)] : []
  return section(count(total, 'within noise', 'within noise'), [
    ...which,
    ...tables(shown, { ...layout, mostRows: shown.length }),
  ])
}

function drift({ drift: drifts }: Report, layout: Pick<Layout, 'mostRows' | 'shorten'>): Block[] {
  return section(tally(drifts, 'drifted on the base branch'), [driftTable(drifts, layout)])
}

function tables(rows: Row[], layout: Layout): Block[] {
  const [wrong, slow] = byArea(rows)
  return [...correctnessTable(wrong, layout), ...speedTable(slow, layout)]
}

function byArea(rows: Row[]): [correctness: Row[], speed: Row[]] {
  return [rows.filter((row) => row.area === 'correctness'), rows.filter((row) => row.area === 'speed')]
}
