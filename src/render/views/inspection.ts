// What was read from some result files, as a document.
import { groupBy } from '../../model/collections.ts'
import type { Mapping } from '../../model/mapping.ts'
import { type Case, listOf, type Metric, type Run } from '../../model/run.ts'
import { medianOf } from '../../stats/series.ts'
import { areaOf, isExactCount } from '../../words/metric-names.ts'
import { count, formatValue } from '../../words/numbers.ts'
import {
  type Block,
  code,
  type Document,
  joined,
  list,
  paragraph,
  type Phrase,
  section,
  table,
  toned,
} from '../document.ts'
import { clip } from '../printable.ts'
import { shortenIds } from './names.ts'
import type { Truncation } from './options.ts'

const LONGEST_DETAIL = 100
const LONGEST_LIST = 300

export interface Inspection {
  run: Run
  files: { path: string; format: string }[]
  arms: string[]
  /** The mappings that read the files, and the same ready to paste. */
  mappings?: Mapping[]
  mappingYaml?: string
}

export function inspectionDocument(
  { run, files, arms, mappings = [], mappingYaml }: Inspection,
  truncation: Truncation,
): Document {
  const statuses = groupBy(run.cases, (each) => each.status ?? '')
  statuses.delete('')
  const environment = Object.entries(run.environment ?? {})
  const blocks: Block[] = [
    ...section('Files', [
      list(files, truncation.mostRows, ({ path, format }) => [code(path), toned('quiet', ` (${format})`)]),
    ]),
    ...section(arms.length > 0 ? 'Arms' : '', [paragraph(arms.join(', '))]),
    ...section(environment.length > 0 ? 'Environment' : '', [list(environment, truncation.mostRows, environmentLine)]),
    metricsTable(run.cases, truncation),
    casesTable(run.cases, truncation),
    leftOutTable(mappings, truncation),
    ...mappingBlocks(mappingYaml),
  ]
  return {
    emoji: '🔎',
    tone: 'quiet',
    title: [`Read ${count(run.cases.length, 'case')} from ${count(files.length, 'file')}`],
    subtitle: joined(
      [...statuses].map(([status, cases]) => count(cases.length, status, status)),
      ' · ',
    ),
    blocks,
    advice: [],
  }
}

function environmentLine([key, value]: [string, unknown]): Phrase {
  return [clip(`${key}: ${typeof value === 'string' ? value : JSON.stringify(value)}`, LONGEST_DETAIL)]
}

function mappingBlocks(yaml: string | undefined): Block[] {
  if (!yaml) return []
  return [paragraph('This mapping reads it. To correct it, paste it into deltagate.yml:'), { kind: 'yaml', text: yaml }]
}

/** What the mappings ignore, and the records that they pass over. */
function leftOutTable(mappings: Mapping[], { mostRows }: Truncation): Block {
  const rows = mappings.flatMap(({ records = '$', ignore = {}, exclude, latest }) => {
    const excluded = listOf(exclude).map((each) => (typeof each === 'string' ? each : JSON.stringify(each)))
    const lists = {
      ...ignore,
      'excluded records': excluded.map((condition) => `records with ${condition}`),
      'earlier runs': listOf(latest).map((field) => `records with an older ${field}`),
    }
    return Object.entries(lists).flatMap(([why, fields]) => (fields.length > 0 ? { records, why, fields } : []))
  })
  return table(
    rows.slice(0, mostRows),
    [
      { title: 'Left out of', cell: ({ records }) => [code(clip(records, LONGEST_DETAIL))] },
      { title: 'Why', cell: ({ why }) => clip(why, LONGEST_DETAIL) },
      { title: 'What', prose: true, cell: ({ fields }) => clip(fields.join(', '), LONGEST_LIST) },
    ],
    rows.length,
  )
}

function metricsTable(cases: Case[], { mostRows }: Truncation): Block {
  const metrics = cases.flatMap((each) => each.metrics ?? [])
  const groups = [...groupBy(metrics, ({ name, unit }) => `${name}\0${unit}`).values()]
  return table(
    groups.slice(0, mostRows),
    [
      { title: 'Metric', cell: (group) => [code(group[0]!.name)] },
      { title: 'Cases', numeric: true, cell: (group) => String(group.length) },
      { title: 'Unit', cell: (group) => group[0]!.unit ?? '' },
      { title: 'Better', cell: (group) => group[0]!.better ?? 'unknown' },
      { title: 'Notes', prose: true, cell: traits },
    ],
    groups.length,
  )
}

function traits(group: Metric[]): string {
  const tests: Record<string, (metric: Metric) => boolean> = {
    correctness: (metric) => areaOf(metric) === 'correctness',
    'exact count': ({ exact, name, unit }) => exact ?? isExactCount(name, unit),
    'has a tolerance': ({ tolerance }) => tolerance !== undefined,
    'has a reference': ({ reference }) => reference !== undefined,
    'compared at equal work': ({ work }) => work !== undefined,
    'does not gate': ({ gate }) => gate === false,
    'no tick if twice as bad': ({ watch }) => watch === true,
    'only shown; no tick if it moves far': ({ better, gate }) => !better && gate !== false,
  }
  return Object.keys(tests)
    .filter((trait) => group.some(tests[trait]!))
    .join(', ')
}

function casesTable(cases: Case[], { openRows, idLength }: Truncation): Block {
  const shown = cases.slice(0, openRows)
  const ids = cases.map(({ id }) => ({ case: id }))
  const shorten = shortenIds(ids.slice(0, openRows), ids, idLength)
  return table(
    shown,
    [
      { title: 'Case', cell: ({ id }) => [code(shorten(id))] },
      { title: 'Variant', cell: ({ variant }) => variant ?? '' },
      { title: 'Status', cell: ({ status }) => (status ? [toned(status === 'fail' ? 'bad' : undefined, status)] : []) },
      { title: 'Output', cell: ({ output }) => clip(listOf(output).join(' '), 13) },
      { title: 'Values', prose: true, cell: values },
    ],
    cases.length,
  )
}

function values({ metrics = [], message = '' }: Case): string {
  const measured = metrics
    .filter(({ samples }) => samples.length > 0)
    .map(({ name, samples, unit }) => {
      const repeated = samples.length > 1 ? ` (median of ${samples.length})` : ''
      return `${name} ${formatValue(medianOf(samples), unit)}${repeated}`
    })
  return measured.join(', ') || clip(message, LONGEST_DETAIL)
}
