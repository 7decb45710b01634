// What an opened row shows: its reason, its causes, its history and its samples.
import type { Cause } from '../../../model/profile.ts'
import type { Row } from '../../../model/report.ts'
import { count, formatPercent } from '../../../words/numbers.ts'
import { oneLine } from '../../printable.ts'
import { failingSide, gatingLimit, limitText, valueText, whyExpected } from '../../views/figures.ts'
import type { PageProfile, PageRow } from '../page-data.ts'
import { causesSection } from './causes.ts'
import { bandAround, type Chart, chartFigure } from './chart.ts'
import { type Child, element, facts } from './dom.ts'

const EVIDENCE: Record<NonNullable<Row['evidence']>, string> = {
  exact: 'an exact count',
  paired: 'rounds in which both sides were measured',
  history: 'the noise of earlier runs',
  samples: "the samples' scatter",
  'single-run': 'a single run, with unknown noise',
  threshold: 'the threshold',
  budget: 'a budget',
  tolerance: 'the tolerance',
}

const STATUS_MARKS = new Map<string | null, [sign: string, tone: string]>([
  ['pass', ['✔', 'good']],
  ['fail', ['✖', 'bad']],
  ['flaky', ['?', 'warn']],
])

export type DrawProfile = (profile: PageProfile, causes: Cause[]) => HTMLElement | undefined

export function rowDetails(row: PageRow, runs: string[], drawProfile?: DrawProfile): Child[] {
  const { source, baselineRunsBack } = row
  const charts = [roundsChart(row) ?? historyChart(row, runs), samplesChart(row)].filter((chart) => chart !== undefined)
  return [
    element('p', { class: 'reason' }, row.reason.split('\n').map(oneLine).join('\n')),
    whyExpected(row) !== '' && element('p', {}, `It is ${whyExpected(row)}.`),
    facts({
      Was: valueText(row.baseline, row),
      Now: valueText(row.current, row),
      Expected: row.expected === row.baseline ? '' : valueText(row.expected, row),
      [`Fails ${failingSide(row)}`]: limitText(row),
      'Judged by': row.evidence && EVIDENCE[row.evidence],
      'Measured again': row.remeasured?.map((value) => valueText(value, row)).join(', '),
      Baseline: baselineRunsBack ? `${count(baselineRunsBack, 'run')} older ${row.baselineCommit ?? ''}` : '',
      Source: source && [source.file, source.line].filter(Boolean).join(':'),
    }),
    statusHistory(row, runs),
    causesSection(row),
    row.profile && drawProfile?.(row.profile, row.causes ?? []),
    element('div', { class: 'charts' }, ...charts.map(chartFigure)),
  ]
}

/** A failing case's history: a sign for each base-branch run, and a sentence that sums them up. */
function statusHistory({ statusHistory: statuses }: Row, runs: string[]): HTMLElement | undefined {
  if (!statuses) return undefined
  const marks = statuses.map((status, run) => {
    const [sign, tone] = STATUS_MARKS.get(status) ?? ['·', 'quiet']
    return element('span', { class: tone, title: `${runs[run]}: ${status ?? 'not run'}` }, sign)
  })
  const ran = statuses.filter((status) => status !== null && status !== 'skip')
  const lastFailure = statuses.findLastIndex((status) => status === 'fail' || status === 'flaky')
  const passed = `It passed in ${ran.filter((status) => status === 'pass').length} of ${count(ran.length, 'base-branch run')}`
  const words = lastFailure < 0 ? `${passed}.` : `${passed}, and last failed in ${runs[lastFailure]}.`
  return element(
    'figure',
    {},
    element('figcaption', {}, 'History'),
    element('p', { class: 'statuses', 'aria-hidden': 'true' }, ...marks),
    element('p', {}, oneLine(words)),
  )
}

function roundsChart(row: Row): Chart | undefined {
  const { paired } = row
  if (!paired) return undefined
  return {
    title: 'Change in each round',
    unit: '%',
    format: signedPercent,
    axis: 'Round',
    labels: paired.roundPercents.map((_, i) => String(i + 1)),
    series: [{ name: 'Change', style: 'present', values: paired.roundPercents }],
    band: { name: '95% interval', from: paired.lowPercent, to: paired.highPercent },
    expected: { label: 'No change', value: 0 },
    limit: roundsLimit(row),
    fitsGuides: true,
  }
}

/** A paired row's limit is the threshold if it regressed, and otherwise the change that its rounds had to rule out. */
function roundsLimit(row: Row): Chart['limit'] {
  const { baseline, limit, evidence, outcome } = row
  if (evidence !== 'paired' || typeof baseline !== 'number' || !baseline || limit === undefined) return undefined
  const value = ((limit - baseline) / Math.abs(baseline)) * 100
  return { label: `${outcome === 'regressed' ? 'Threshold' : 'Must rule out'} ${signedPercent(value)}`, value }
}

function signedPercent(percent: number): string {
  return `${percent > 0 ? '+' : percent < 0 ? '−' : ''}${formatPercent(percent)}`
}

function historyChart(row: Row, runs: string[]): Chart | undefined {
  const { current, remeasured = [], unit, evidence, expected } = row
  const limit = gatingLimit(row)
  const [labels, past] = row.history ? [runs, row.history] : [['baseline'], [row.baseline]]
  const values = past.map((value) => (typeof value === 'number' ? value : null))
  if (typeof current !== 'number' || values.every((value) => value === null)) return undefined
  return {
    title: 'History',
    unit,
    format: (value) => valueText(value, row),
    axis: 'Run',
    labels: [...labels, 'this run', ...remeasured.map(() => 'again')],
    series: [
      { name: row.history ? 'Base branch' : 'Baseline', style: 'past', values },
      { name: 'This run', style: 'marked', values: [...values.map(() => null), current, ...remeasured] },
    ],
    band: noiseBand(row),
    expected:
      evidence === 'history' && expected !== undefined
        ? { label: `Expected ${valueText(expected, row)}`, value: expected }
        : undefined,
    limit: limit === undefined ? undefined : { label: `Fails ${failingSide(row)} ${limitText(row)}`, value: limit },
  }
}

function noiseBand({ expected, baseline, limit, evidence }: Row): Chart['band'] {
  const centre = expected ?? baseline
  if (typeof centre !== 'number' || limit === undefined || evidence === 'budget' || evidence === 'tolerance')
    return undefined
  const name = evidence === 'history' || evidence === 'samples' ? 'Noise band' : 'Counts as unchanged'
  return bandAround(name, centre, limit)
}

function samplesChart(row: Row): Chart | undefined {
  if (!row.baselineSamples && !row.currentSamples) return undefined
  const alone = (value: Row['current']): number[] => (typeof value === 'number' ? [value] : [])
  const before = row.baselineSamples ?? alone(row.baseline)
  const after = row.currentSamples ?? alone(row.current)
  return {
    title: 'Samples',
    unit: row.unit,
    format: (value) => valueText(value, row),
    axis: 'Sample',
    labels: Array.from({ length: Math.max(before.length, after.length) }, (_, i) => String(i + 1)),
    series: [
      { name: 'Baseline', style: 'past', values: before },
      { name: 'This run', style: 'present', values: after },
    ],
  }
}
