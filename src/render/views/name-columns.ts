import type { Row } from '../../model/report.ts'
import { code, type ColumnOf, joined, type Phrase, toned } from '../document.ts'
import { clip } from '../printable.ts'
import { isSuiteRow } from './findings.ts'
import type { Shorten } from './short-ids.ts'

const LONGEST_LABEL = 60

export type Named = Pick<Row, 'case' | 'variant' | 'metric'>

/** The case with its metric, then the variant. A case is named once for its metrics, and `time` alone goes unsaid. */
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
