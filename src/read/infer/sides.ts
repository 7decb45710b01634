// Finds a baseline and a current side within one file, or the arms to choose from.
import { BASELINE_SIDES, CURRENT_SIDES } from '../../words/lexicon/cases.ts'
import { wordsOf } from '../../words/vocabulary.ts'
import { type Column, distinctTexts, namesOf } from './columns.ts'
import { measureOf } from './measures.ts'

export type SideNames = [baseline: string, current: string]

/** Merges pairs of columns such as `old_ms` and `new_ms` into one column each, with the current side's cells. */
export function pairSides(columns: Column[]): { sides: SideNames; paired: Column[]; shared: Column[] } | undefined {
  const words = new Set(columns.flatMap((column) => column.words))
  for (const baseline of [...BASELINE_SIDES].filter((word) => words.has(word))) {
    for (const current of [...CURRENT_SIDES].filter((word) => words.has(word))) {
      const paired = pairColumns(columns, [baseline, current])
      // Memory or loss before and after a case are not two sides.
      if (!paired.some((column) => isCompared(column, baseline === 'before'))) continue
      const shared = columns.filter((column) => !column.words.includes(baseline) && !column.words.includes(current))
      return { sides: [baseline, current], paired, shared }
    }
  }
  return undefined
}

/** The two sides, when they are all the values of a column or all the keys of a map. */
export function sidesAmong(values: Set<string | undefined>): SideNames | undefined {
  const find = (known: Set<string>): string | undefined =>
    [...values].find((value) => known.has(value?.toLowerCase() ?? ''))
  const [baseline, current] = [find(BASELINE_SIDES), find(CURRENT_SIDES)]
  return values.size === 2 && baseline && current ? [baseline, current] : undefined
}

/** The column that says which arm a record belongs to: one named so, or one whose two values are sides. */
export function findArm(columns: Column[]): { column: Column; sides?: SideNames } | undefined {
  for (const column of columns) {
    const isNamed = column.leaf[0] === 'arm' && column.leaf.slice(1).every((word) => word === 'name' || word === 'id')
    if (column.above.length > 0 || !(isNamed || (column.kind === 'text' && new Set(column.sample).size === 2))) continue
    const values = distinctTexts(column)
    const sides = sidesAmong(values)
    if (sides || (isNamed && values.size > 1 && !values.has(undefined))) return { column, sides }
  }
  return undefined
}

/** The separator after the arm, if every name starts with its record's arm: `-` for `a-short` and `b-short`. */
export function armSeparator(name: Column, arm: Column): string | undefined {
  return ['-', '_', '/', ':', '.', ' '].find((separator) =>
    name.cells.every((cell, index) => {
      const prefix = String(arm.cells[index]).toLowerCase()
      return (
        typeof cell === 'string' && !prefix.includes(separator) && cell.toLowerCase().startsWith(prefix + separator)
      )
    }),
  )
}

function pairColumns(columns: Column[], [baseline, current]: SideNames): Column[] {
  const pairs = columns
    .filter(({ words }) => words.includes(baseline))
    .map((old) => {
      const place = old.words.indexOf(baseline)
      const alike = columns.filter(
        (other) =>
          other !== old &&
          other.words.length === old.words.length &&
          other.words.every((word, index) => index === place || word === old.words[index]),
      )
      return { old, alike, named: alike.find(({ words }) => words[place] === current) }
    })
  if (!pairs.some(({ named }) => named)) return []
  // Once the sides are known, a baseline's only counterpart is the current side, whatever it is called.
  return pairs.flatMap(({ old, alike, named }) => {
    const partner = named ?? (alike.length === 1 ? alike[0] : undefined)
    return partner ? [merged(old, partner, baseline, current)] : []
  })
}

function merged(old: Column, partner: Column, baseline: string, current: string): Column {
  const paths: SideNames = [old.field as string, partner.field as string]
  const template = paths[0].replace(baseline, '{side}')
  const field = template.replace('{side}', current) === paths[1] ? template : { sides: paths }
  const withoutSide = (key: string): string =>
    wordsOf(key).includes(baseline) ? key.replace(new RegExp(`${baseline}[-_ ]?|[-_ ]${baseline}$`, 'i'), '') : key
  const keys = old.name.split('.').map(withoutSide).filter(Boolean)
  const filled = partner.kind === 'empty' ? old : partner
  return { ...filled, ...namesOf(keys.length > 0 ? keys : ['value']), field }
}

function isCompared(column: Column, timingsOnly: boolean): boolean {
  if (column.kind !== 'number' && column.kind !== 'numbers') return false
  const { category } = measureOf(column)
  return column.name === 'value' || (timingsOnly ? category === 'time' || category === 'rate' : category !== 'unknown')
}
