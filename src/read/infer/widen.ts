// Joins the mappings inferred from the current run with the baseline's. Inference goes by values, so a column that
// broke in the current run could drop out of both sides. Once joined, values can add a column but not remove one.
import { isObject } from '../../model/collections.ts'
import type { Field, IdPart, Mapping } from '../../model/mapping.ts'
import { listOf } from '../../model/run.ts'
import { hasDirection } from '../../words/unit-in-name.ts'
import { isNumber } from '../mapping/cells.ts'
import { Fields, nameOf } from '../mapping/fields.ts'
import { readIds } from '../mapping/ids.ts'
import { selects } from '../mapping/index.ts'
import { metricEntries, type MetricEntry } from '../mapping/metrics.ts'
import { isOnlyRest } from '../mapping/observations.ts'
import { selectRecords } from '../mapping/records.ts'
import type { DataTable } from '../syntax/source.ts'

/** Extends `mappings` with those `found` in a baseline's `table`, named as `files`. The same array if nothing is new. */
export function widen(mappings: Mapping[], found: Mapping[], table: DataTable, files: string): Mapping[] {
  const applying = mappings.filter((mapping) => selects(mapping, table.path))
  const partnerOf = (mapping: Mapping, among: Mapping[]): Mapping | undefined =>
    among
      .filter(({ records, columns }) => records === mapping.records && columns === mapping.columns)
      .find(({ id }, _, alike) => alike.length === 1 || nameIn(listOf(id).at(-1)) === nameIn(listOf(mapping.id).at(-1)))
  const widened = mappings.map((mapping) => {
    const partner = applying.includes(mapping) && partnerOf(mapping, found)
    return partner ? withRestOf(partner, withChecksOf(partner, withIdOf(partner, mapping, table)), table) : mapping
  })

  // Records that the current run reads under another path are not lost.
  const regrouped = applying.filter((mapping) => !isOnlyRest(mapping) && !partnerOf(mapping, found))
  const isShared = applying.some((mapping) => !isOnlyRest(mapping) && !regrouped.includes(mapping))
  const lost = found
    .filter((mapping) => !partnerOf(mapping, applying) && checksSomething(mapping))
    .filter((mapping) => !regrouped.some((other) => overlap(mapping, other)))
    .map((mapping): Mapping => ({ ...mapping, files: isShared ? applying[0]!.files : files }))
  return lost.length === 0 && widened.every((mapping, i) => mapping === mappings[i]) ? mappings : [...widened, ...lost]
}

/** Takes id parts from the baseline's mapping if its cases would merge without them, as when a sweep stopped early. */
function withIdOf(other: Mapping, mapping: Mapping, table: DataTable): Mapping {
  const [current, baseline] = [listOf(mapping.id), listOf(other.id)]
  const isIn =
    (parts: unknown[]) =>
    (part: unknown): boolean =>
      parts.some((each) => nameIn(each) === nameIn(part))
  if (baseline.every(isIn(current)) || countCases(mapping, table) >= countCases(other, table)) return mapping
  const optional = (part: IdPart): IdPart => {
    if (isObject(part)) return 'field' in part ? { ...part, optional: true } : part
    return { field: part, optional: true }
  }
  const id = [
    ...current.filter((part) => !isIn(baseline)(part)),
    ...baseline.map((part) => (isIn(current)(part) ? part : optional(part))),
  ]
  const metrics = metricEntries(mapping).filter((entry) => !fieldsOf(entry).some(isIn(id)))
  return { ...withoutWork(mapping, isIn(id)), id, ...(mapping.metrics && { metrics: Object.fromEntries(metrics) }) }
}

/** Stops ignoring the fields that the baseline takes for results, and takes `latest` from either side. */
function withRestOf(other: Mapping, mapping: Mapping, table: DataTable): Mapping {
  const ignored = Object.values(other.ignore ?? {}).flat()
  const isResult = (path: string): boolean => {
    if (ignored.some((each) => `${path}.`.startsWith(`${each}.`))) return false
    const records = selectRecords(other, table.data)
    return records.map(new Fields(table, records).getter(path)).some(isNumber)
  }
  const lists = Object.entries(mapping.ignore ?? {})
  if (!lists.some(([, paths]) => paths.some(isResult)) && (mapping.latest || !other.latest)) return mapping
  const ignore = Object.fromEntries(lists.map(([why, paths]) => [why, paths.filter((path) => !isResult(path))]))
  return { ...mapping, latest: mapping.latest ?? other.latest, ignore }
}

function countCases(mapping: Mapping, table: DataTable): number {
  const records = selectRecords(mapping, table.data)
  // A baseline that lacks a part of the id is in another layout. Infinity keeps the id from being changed for it.
  return new Set(readIds(mapping, records, new Fields(table, records))).size || Infinity
}

function withoutWork({ work, ...mapping }: Mapping, isTaken: (field: unknown) => boolean): Mapping {
  const kept = listOf(work).filter((field) => !isTaken(field))
  return kept.length > 0 ? { ...mapping, work: kept } : mapping
}

function withChecksOf(other: Mapping, mapping: Mapping): Mapping {
  if (String(other.sides) !== String(mapping.sides)) return mapping
  const entries = metricEntries(mapping)
  const used = new Set([...entries.flatMap(fieldsOf), ...listOf(mapping.id).map(nameIn), nameIn(mapping.arm)])
  const isLacking = (entry: MetricEntry): boolean =>
    !fieldsOf(entry).some((field) => used.has(field)) && !entries.some(([key]) => key === entry[0])
  const metrics = metricEntries(other).filter(entryGates).filter(isLacking)
  const checks = [...listOf(mapping.status), ...listOf(mapping.error)].map(nameIn)
  const isNew = (field: unknown): boolean => !used.has(nameIn(field)) && !checks.includes(nameIn(field))
  const [statuses, errors] = [listOf(other.status).filter(isNew), listOf(other.error).filter(isNew)]
  const lacksOutput = other.output !== undefined && (mapping.output ?? mapping['same-output']) === undefined
  if (metrics.length + statuses.length + errors.length === 0 && !lacksOutput) return mapping

  // A metric that became a constant may have been taken for a parameter.
  const widened = withoutWork(mapping, (field) => metrics.flatMap(fieldsOf).includes(nameIn(field)))
  if (metrics.length > 0) widened.metrics = Object.fromEntries([...entries, ...metrics])
  if (statuses.length > 0) widened.status = [...listOf(mapping.status), ...statuses]
  if (errors.length > 0) widened.error = [...listOf(mapping.error), ...errors]
  if (lacksOutput) Object.assign(widened, { output: other.output, 'gate-output': other['gate-output'] })
  return widened
}

function fieldsOf([key, { value = key }]: MetricEntry): string[] {
  return listOf(value).map(nameIn)
}

function nameIn(field: unknown): string {
  return isObject(field) || typeof field === 'string' ? nameOf(field as Field) : ''
}

function entryGates(entry: MetricEntry): boolean {
  const [key, { gate, better, unit, name, tolerance }] = entry
  return (
    gate !== false &&
    ((better ?? unit ?? name ?? tolerance) !== undefined || [key, ...fieldsOf(entry)].some(hasDirection))
  )
}

function checksSomething(mapping: Mapping): boolean {
  const { status, error, arm, sides } = mapping
  return !(arm ?? sides) && ((status ?? error) !== undefined || metricEntries(mapping).some(entryGates))
}

function overlap({ records: a = '$' }: Mapping, { records: b = '$' }: Mapping): boolean {
  const [first = '', second = ''] = [a, b].map((path) => path.replace(/(?:\[\*\]|\.\*)+$/, ''))
  return first.startsWith(second) || second.startsWith(first)
}
