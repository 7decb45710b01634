// A report as a document: the verdict first, the worst findings in view, the rest folded.
import { groupBy } from '../../model/collections.ts'
import { isSuiteRow, type Report, type Row } from '../../model/report.ts'
import { isTiming } from '../../model/units.ts'
import { count } from '../../words/numbers.ts'
import { renamesYaml } from '../../words/settings-yaml.ts'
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
import { MOST_VARIANTS_NAMED } from './account.ts'
import { adviceFor } from './advice.ts'
import { causeBlocks } from './causes.ts'
import { type Findings, findingsOf, largestChanges } from './findings.ts'
import { improvements, subtitleOf, suspicions, titleOf } from './headline.ts'
import { howToDecide } from './measuring-advice.ts'
import { errorBlocks, noteBlocks, warningBlocks, shownWarningsOf } from './messages.ts'
import { groupOf, sharedFolder } from './groups.ts'
import { label, shortenIds } from './names.ts'
import type { ReportOptions, Truncation } from './options.ts'
import { groupByFinding, onePerFinding } from './resources.ts'
import { caseTable, correctnessTable, driftTable, renameTable, speedTable, type TableStyle } from './tables.ts'

const LONGEST_SUITE_REASON = 400
const MOST_STEADY_ROWS = 20
const MOST_CLUSTERS = 5
const FEWEST_IN_CLUSTER = 3
const CURRENT_TITLES = { 'pull request': 'This PR', commit: 'This commit', local: 'Current' }

/** The worst kind of finding in a report. Lesser kinds are folded. */
type Lead = 'regressed' | 'suspect' | 'improved'

export function reportDocument(report: Report, options: ReportOptions, truncation: Truncation): Document {
  const findings = findingsOf(report)
  const { title, ...look } = titleOf(report, findings)
  const lead = leadOf(findings)
  const clean = lead === 'improved' && findings.improved.length + findings.undecided.length === 0
  const steady = steadyToShow(
    findings.steady,
    clean ? truncation.cleanRows : Math.min(truncation.mostRows, MOST_STEADY_ROWS),
  )
  const style = tableStyleFor(report, { ...findings, steady }, options, truncation)
  const worst = findingsInView(findings, lead, style)
  const undecided = undecidedInView(findings.undecided, howToDecide(report, findings.undecided, options), style)
  return {
    ...look,
    title: joined([options.name && label(options.name), title], ': '),
    subtitle: subtitleOf(report, findings, options),
    blocks: [
      ...errorBlocks(report.error),
      ...(lead === 'improved' ? [...undecided, ...worst] : [...worst, ...undecided]),
      ...possibleRenames(report, style),
      ...warningBlocks(shownWarningsOf(report), truncation),
      ...foldedFindings(report, findings, lead, style),
      ...backgroundFolds(report, findings, style),
      ...steadyRows(steady, findings.steady, style),
      ...noteBlocks(report.notes, truncation),
    ],
    advice: adviceFor(report, findings, options),
  }
}

/** What a report says besides its rows, for a page that shows the rows in its own way. */
export function reportOverview(report: Report, options: ReportOptions, truncation: Truncation): Document {
  const findings = findingsOf(report)
  const shorten = shortenIds(report.drift, report.drift, truncation.idLength)
  return {
    ...titleOf(report, findings),
    subtitle: subtitleOf(report, findings, options),
    blocks: [
      ...errorBlocks(report.error),
      ...warningBlocks(shownWarningsOf(report), truncation),
      ...possibleRenames(report, { openRows: truncation.mostRows, idLength: truncation.idLength }),
      ...drift(report, { mostRows: truncation.mostRows, shorten }),
      ...noteBlocks(report.notes, truncation),
    ],
    advice: [...adviceFor(report, findings, options), howToDecide(report, findings.undecided, options)].filter(
      (step) => step.length > 0,
    ),
  }
}

function tableStyleFor(report: Report, findings: Findings, options: ReportOptions, truncation: Truncation): TableStyle {
  const lists: Row[][] = Object.values(findings)
  const shown = lists.flatMap(byArea).flatMap((rows) => rows.slice(0, truncation.openRows + truncation.mostRows))
  return {
    ...truncation,
    shorten: shortenIds([...shown, ...report.drift.slice(0, truncation.mostRows)], report.rows, truncation.idLength),
    current: CURRENT_TITLES[options.subject ?? 'pull request'],
  }
}

function leadOf({ blocking, excused, missingAndBlocking, suspect }: Findings): Lead {
  if (blocking.length + excused.length + missingAndBlocking.length > 0) return 'regressed'
  return suspect.length > 0 ? 'suspect' : 'improved'
}

function findingsInView(findings: Findings, lead: Lead, style: TableStyle): Block[] {
  const { blocking, excused, missing, missingAndBlocking } = findings
  if (lead !== 'regressed') return inView(findings[lead], style)
  const folded = [...findings.alongside, ...findings.partOfSuite].filter(({ outcome }) => outcome === 'regressed')
  const withCauses = (rows: Row[], areBlocking: boolean): Block[] => [
    ...inView(rows, style),
    ...causeBlocks(
      [...rows, ...folded.filter((row) => row.blocking === areBlocking)],
      [...blocking, ...excused],
      style,
    ),
  ]
  return [
    ...withCauses(blocking, true),
    ...(missingAndBlocking.length > 0 ? caseTable(missing, { ...style, mostRows: style.openRows }, 'baseline') : []),
    ...(excused.length > 0 ? [paragraph('Not blocking, because of ', code('fail-on'), ':')] : []),
    ...withCauses(excused, false),
  ]
}

/** The worst rows of each area, under a line that says where they cluster if they are many. */
function inView(rows: Row[], style: TableStyle): Block[] {
  const clustered = (some: Row[]): Block[] => [
    ...(some.length > style.openRows ? clusterLine(onePerFinding(some)) : []),
    ...openTables(some, style),
  ]
  const [correctness, speed] = byArea(rows)
  const suites = speed.filter(isSuiteRow)
  return [
    ...clustered(correctness),
    ...(suites.length > 0 ? [list(suites, style.openRows, suiteFinding)] : []),
    ...clustered(speed.filter((row) => !isSuiteRow(row))),
  ]
}

/** In plain view whatever else was found, since any of these rows may hide a regression. */
function undecidedInView(rows: Row[], nextStep: Phrase, style: TableStyle): Block[] {
  if (rows.length === 0) return []
  const meaning = ' the rounds neither proved a regression nor ruled one out. '
  return [
    paragraph(toned('warn', 'Undecided:'), meaning, ...nextStep),
    ...openTables(groupByFinding(rows).flat(), style),
  ]
}

/** The first rows in plain view. A medium that can fold has the others in a fold. */
function openTables(rows: Row[], style: TableStyle): Block[] {
  const { openRows, mostRows } = style
  const open = { ...style, mostRows: openRows }
  if (mostRows <= openRows) return tables(rows, open)
  const rest = rows.slice(openRows)
  return [...tables(rows.slice(0, openRows), open), ...section(tally(rest, 'more'), tables(rest, style))]
}

function suiteFinding({ variant, reason, outcome }: Row): Phrase {
  const name = [toned(outcome === 'regressed' ? 'bad' : 'warn', 'Whole suite')]
  return [...joined([name, variant && label(variant)], ' on '), ': ', clip(reason, LONGEST_SUITE_REASON), '.']
}

function foldedFindings(report: Report, findings: Findings, lead: Lead, style: TableStyle): Block[] {
  const { suspect, alongside, partOfSuite, missing, missingAndBlocking, unchecked, improved, incomparable } = findings
  const missingFolded = missingAndBlocking.length > 0 ? [] : missing
  const { missingVariants } = report
  return [
    ...section(
      tally(alongside, 'other timing moved with its case', 'other timings moved with their cases'),
      tables(alongside, style),
    ),
    ...section(tally(partOfSuite, 'slowed with the suite'), tables(partOfSuite, style)),
    ...(lead === 'regressed' ? section(suspicions(suspect), tables(suspect, style)) : []),
    ...section(tally(missingFolded, 'no longer runs', 'no longer run'), caseTable(missingFolded, style, 'baseline')),
    ...(missingVariants.length > MOST_VARIANTS_NAMED
      ? section(tally(missingVariants, 'variants did not run'), [list(missingVariants, style.mostRows, label)])
      : []),
    ...section(tally(unchecked, 'not checked'), tables(unchecked, style)),
    ...(lead === 'improved' ? [] : section(improvements(improved), tables(improved, style))),
    ...section(tally(incomparable, 'not comparable'), tables(incomparable, style)),
    ...drift(report, style),
  ]
}

/**
 * The folds that say nothing against the change: known failures, rows that never gate, and results on one side only.
 */
function backgroundFolds({ baseline }: Report, findings: Findings, style: TableStyle): Block[] {
  const { knownFailures, informational, added, removed } = findings
  const failure = baseline ? 'known failure' : 'failure'
  return [
    ...section(tally(knownFailures, failure, `${failure}s`), caseTable(knownFailures, style, 'current')),
    ...section(
      tally(informational, 'change that never gates', 'changes that never gate'),
      tables(informational, style),
    ),
    ...section(tally(added, 'new result', 'new results'), caseTable(added, style, 'current')),
    ...section(tally(removed, 'result is gone', 'results are gone'), caseTable(removed, style, 'baseline')),
  ]
}

/** All the unchanged rows if they fit, and otherwise those that moved most: the timings, if there are any. */
function steadyToShow(rows: Row[], most: number): Row[] {
  const timings = rows.filter(({ unit }) => isTiming(unit))
  const hasMoved = ({ baseline, current }: Row): boolean => baseline !== current
  if (rows.length > most) return largestChanges((timings.length > 0 ? timings : rows).filter(hasMoved), most)
  return [...largestChanges(timings, most), ...rows.filter(({ unit }) => !isTiming(unit))]
}

function steadyRows(shown: Row[], all: Row[], style: TableStyle): Block[] {
  if (shown.length === 0) return []
  const timings = all.filter(({ unit }) => isTiming(unit)).length
  const some = count(shown.length, timings > 0 ? 'timing' : 'value')
  const caption = shown.length === timings ? `The ${some} among them:` : `The ${some} that moved most:`
  return section(tally(all, 'value within its limit', 'values within their limits'), [
    ...(shown.length < all.length ? [paragraph(caption)] : []),
    ...tables(shown, { ...style, mostRows: shown.length }),
  ])
}

/**
 * Cases that may have been renamed, with the settings that join them. They are in plain view, as a rename can hide a
 * slowdown.
 */
function possibleRenames(
  { possibleRenames: all = [] }: Report,
  { openRows, idLength }: Pick<Truncation, 'openRows' | 'idLength'>,
): Block[] {
  const shown = all.slice(0, openRows)
  if (shown.length === 0) return []
  return [
    renameTable(shown, all.length, idLength),
    paragraph(
      `If ${all.length > 1 ? 'each is' : 'this is'} one case, these settings have it judged, and keep its history:`,
    ),
    { kind: 'yaml', text: renamesYaml(shown) },
  ]
}

function drift({ drift: drifts }: Report, style: Pick<TableStyle, 'mostRows' | 'shorten'>): Block[] {
  return section(tally(drifts, 'drifted on the base branch'), [driftTable(drifts, style)])
}

function tables(rows: Row[], style: TableStyle): Block[] {
  const [correctness, speed] = byArea(rows)
  return [...correctnessTable(correctness, style), ...speedTable(speed, style)]
}

function byArea(rows: Row[]): [correctness: Row[], speed: Row[]] {
  const correctness = rows.filter((row) => row.area === 'correctness')
  return [correctness, correctness.length === 0 ? rows : rows.filter((row) => row.area === 'speed')]
}

/** Where many findings cluster, by the first part of the id in which they differ: `12 in gemm/, 4 in conv/`. */
function clusterLine(rows: Row[]): Block[] {
  const shared = sharedFolder(rows)
  const clusters = [...groupBy(rows, ({ case: id }) => groupOf(id, shared))]
    .filter(([folder, members]) => folder && members.length >= FEWEST_IN_CLUSTER)
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_CLUSTERS)
  const grouped = clusters.reduce((sum, [, members]) => sum + members.length, 0)
  if (grouped * 2 < rows.length) {
    return shared ? [paragraph(`${count(rows.length, 'finding')}, all in `, ...label(shared), '.')] : []
  }
  const parts = clusters.map(([folder, members]) => [`${count(members.length, 'in', 'in')} `, ...label(folder)])
  const rest = rows.length > grouped && count(rows.length - grouped, 'elsewhere', 'elsewhere')
  return [paragraph(`${count(rows.length, 'finding')}: `, ...joined([...parts, rest], ', '), '.')]
}
