// How cases, metrics and variants are named in a report.
import { isSuiteRow, type Row } from '../../model/report.ts'
import { code, type ColumnOf, joined, type Phrase, toned } from '../document.ts'
import { clip } from '../printable.ts'

export const LONGEST_LABEL = 60
/** Characters kept on each side of the part that tells look-alikes apart. */
const CONTEXT = 4
const LONGEST_WORD = 12
const LONGEST_ID = 400
const SEPARATOR = /[ /:_,]/

export type Shorten = (id: string) => string

export type Named = Pick<Row, 'case' | 'variant' | 'metric'>

/**
 * The columns that name a row: its case with its metric, and its variant. A row of the same case as the one above gets
 * `↳`, and a table of nothing but `time` leaves the metric out.
 */
export function nameColumns<T extends Named>(title: string, rows: T[], shorten: Shorten): ColumnOf<T>[] {
  const onlyTimes = rows.every(({ metric }) => metric === 'time')
  const name = (row: T, i: number): Phrase => {
    const metric = onlyTimes ? [] : metricName(row)
    const continues = metric.length > 0 && rows[i - 1]?.case === row.case
    return joined([continues ? '↳' : caseName(row, shorten), metric], ' ')
  }
  return [
    { title, cell: name },
    { title: 'Variant', cell: variantName },
  ]
}

export function fullName(row: Named, shorten: Shorten): Phrase {
  return joined([joined([caseName(row, shorten), metricName(row)], ' '), variantName(row)], ' on ')
}

export function caseOnVariant(row: Named, shorten: Shorten): Phrase {
  return joined([caseName(row, shorten), variantName(row)], ' on ')
}

export function label(text: string): Phrase {
  return [code(clip(text, LONGEST_LABEL))]
}

function caseName(row: Named, shorten: Shorten): Phrase {
  return isSuiteRow(row) ? ['Whole suite'] : [code(shorten(row.case))]
}

function metricName(row: Named): Phrase {
  return row.metric === 'status' || isSuiteRow(row) ? [] : [toned('quiet', clip(row.metric, LONGEST_LABEL))]
}

function variantName({ variant }: Named): Phrase {
  return variant ? label(variant) : []
}

/**
 * Ids that would read the same without their middles. `prefix` and `suffix` are the lengths that they all share with
 * `first`.
 */
interface LookAlikes {
  first: string
  prefix: number
  suffix: number
}

/**
 * Shortens the long ones among `shown` to about `length` by cutting their middle. Where another of `everyCase`
 * would then read the same, the part that tells them apart stays.
 */
export function shortenIds(shown: { case: string }[], everyCase: { case: string }[], length: number): Shorten {
  const head = Math.floor(length * 0.25)
  const tail = length - head - 1
  const endsOf = (id: string): string => id.slice(0, head) + id.slice(-tail)
  const groups = new Map<string, LookAlikes>()
  for (const { case: id } of shown) {
    if (id.length > length) groups.set(endsOf(id), { first: id, prefix: id.length, suffix: id.length })
  }
  if (groups.size === 0) return (id) => id

  for (const { case: id } of everyCase) {
    const group = id.length > length && groups.get(endsOf(id))
    if (group) addLookAlike(group, id)
  }
  return (id) => {
    const group = id.length > length && groups.get(endsOf(id))
    if (!group) return id
    const alone = group.prefix === id.length && group.suffix === id.length
    const differs = [group.prefix, id.length - group.suffix]
    const [from, to] = alone ? [head, head] : [Math.min(...differs) - CONTEXT, Math.max(...differs) + CONTEXT]
    return clip(cut(cut(id, Math.max(to, head), id.length - tail), head, from), LONGEST_ID)
  }
}

/** Adds an id to a group, which can only shorten what the group shares. */
function addLookAlike(group: LookAlikes, id: string): void {
  const { first } = group
  let prefix = 0
  while (prefix < group.prefix && id[prefix] === first[prefix]) prefix++
  let suffix = 0
  while (suffix < group.suffix && id[id.length - 1 - suffix] === first[first.length - 1 - suffix]) suffix++
  group.prefix = prefix
  group.suffix = suffix
}

/** Replaces a stretch with an ellipsis if that saves room. It spares the words at its ends: `N=512` is never `…2`. */
function cut(text: string, from: number, to: number): string {
  const start = wordEdge(text, from, 1)
  const end = wordEdge(text, to, -1)
  return end - start > CONTEXT ? `${text.slice(0, start)}…${text.slice(end)}` : text
}

/** The nearest separator in a direction, or else the nearest place that keeps a surrogate pair whole. */
function wordEdge(text: string, at: number, step: 1 | -1): number {
  for (let edge = at; Math.abs(edge - at) <= LONGEST_WORD; edge += step) {
    if (SEPARATOR.test(text.charAt(edge - 1))) return edge
  }
  return /[\udc00-\udfff]/.test(text.charAt(at)) ? at + step : at
}
