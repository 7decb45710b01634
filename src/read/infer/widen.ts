// Inference goes by values, so a column that broke in the current run may drop out of its mapping, and thereby out of
// the baseline too. This adds to the current run's mappings what the baseline's own inference would check.
import { isObject } from '../../model/collections.ts'
import type { Field, Mapping, MetricMapping } from '../../model/mapping.ts'
import { listOf } from '../../model/run.ts'
import { hasDirection } from '../../words/unit-in-name.ts'
import { nameOf } from '../mapping/fields.ts'
import { selects } from '../mapping/index.ts'

/** What inference finds in one of the baseline's files. */
export interface Layout {
  path: string
  /** A glob for the files of this name. */
  files: string
  mappings: Mapping[]
}

type MetricEntry = [key: string, spec: MetricMapping]

/** The mappings themselves if they lack nothing. No id changes. */
export function widen(mappings: Mapping[], { path, files, mappings: found }: Layout): Mapping[] {
  const applying = mappings.filter((mapping) => selects(mapping, path))
  const partnerOf = (mapping: Mapping, among: Mapping[]): Mapping | undefined =>
    among.find(({ records, columns }) => records === mapping.records && columns === mapping.columns)
  const widened = mappings.map((mapping) => {
    const partner = applying.includes(mapping) && partnerOf(mapping, found)
    return partner ? withChecksOf(partner, mapping) : mapping
  })

  // Records that the current run reads under another path are not lost.
  const regrouped = applying.filter((mapping) => !partnerOf(mapping, found))
  const isShared = regrouped.length < applying.length
  const lost = found
    .filter((mapping) => !partnerOf(mapping, applying) && checksSomething(mapping))
    .filter((mapping) => !regrouped.some((other) => overlap(mapping, other)))
    .map((mapping): Mapping => ({ ...mapping, files: isShared ? applying[0]!.files : files }))
  return lost.length === 0 && widened.every((mapping, i) => mapping === mappings[i]) ? mappings : [...widened, ...lost]
}

function withChecksOf(other: Mapping, mapping: Mapping): Mapping {
  if (String(other.sides) !== String(mapping.sides)) return mapping
  const own = entriesOf(mapping)
  const used = new Set([...own.flatMap(fieldsOf), ...listOf(mapping.id).map(nameIn), nameIn(mapping.arm)])
  const isLacking = (entry: MetricEntry): boolean =>
    !fieldsOf(entry).some((field) => used.has(field)) && !own.some(([key]) => key === entry[0])
  const metrics = entriesOf(other).filter(gates).filter(isLacking)
  const isNew = (field: unknown): boolean =>
    !used.has(nameIn(field)) && ![mapping.status, mapping.error].flat().some((known) => nameIn(known) === nameIn(field))
  const [statuses, errors] = [listOf(other.status).filter(isNew), listOf(other.error).filter(isNew)]
  const lacksOutput = other.output !== undefined && (mapping.output ?? mapping['same-output']) === undefined
  if (metrics.length + statuses.length + errors.length === 0 && !lacksOutput) return mapping

  const widened = { ...mapping }
  if (metrics.length > 0) widened.metrics = Object.fromEntries([...own, ...metrics])
  if (statuses.length > 0) widened.status = [...listOf(mapping.status), ...statuses]
  if (errors.length > 0) widened.error = [...listOf(mapping.error), ...errors]
  if (lacksOutput) Object.assign(widened, { output: other.output, 'gate-output': other['gate-output'] })
  // A metric that became a constant may have been taken for a parameter.
  const regained = new Set(metrics.flatMap(fieldsOf))
  if (mapping.work !== undefined) widened.work = listOf(mapping.work).filter((field) => !regained.has(nameIn(field)))
  if (listOf(widened.work).length === 0) delete widened.work
  return widened
}

function entriesOf({ metrics = [] }: Mapping): MetricEntry[] {
  if (Array.isArray(metrics)) return metrics.map((key) => [key, {}])
  return Object.entries(metrics).map(([key, spec]) => [key, typeof spec === 'string' ? { value: spec } : (spec ?? {})])
}

function fieldsOf([key, { value = key }]: MetricEntry): string[] {
  return listOf(value).map(nameIn)
}

function nameIn(field: unknown): string {
  return isObject(field) || typeof field === 'string' ? nameOf(field as Field) : ''
}

function gates(entry: MetricEntry): boolean {
  const [key, { gate, better, unit, name, tolerance }] = entry
  return (
    gate !== false &&
    ((better ?? unit ?? name ?? tolerance) !== undefined || [key, ...fieldsOf(entry)].some(hasDirection))
  )
}

function checksSomething(mapping: Mapping): boolean {
  const { status, error, arm, sides } = mapping
  return !(arm ?? sides) && ((status ?? error) !== undefined || entriesOf(mapping).some(gates))
}

function overlap({ records: a = '$' }: Mapping, { records: b = '$' }: Mapping): boolean {
  const [first = '', second = ''] = [a, b].map((path) => path.replace(/(?:\[\*\]|\.\*)+$/, ''))
  return first.startsWith(second) || second.startsWith(first)
}
