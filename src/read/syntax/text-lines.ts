// Reads a line that gives figures by name: `parse: 12.3 ms`, `Write took 4 s` or `sort n=100 mean=1.2ms p99=3ms`.
import { isTiming, parseUnit } from '../../model/units.ts'
import { hasDirection, isFieldName } from '../../words/unit-in-name.ts'
import { numberer } from '../ids.ts'

export type TextRow = Record<string, string>

const DIGITS = String.raw`\d{1,20}(?:[,_]\d{3}){0,6}(?:[.,]\d{1,20})?(?:e[-+]?\d{1,3})?`
const UNIT = String.raw`(?:[kKMG] (?=\p{L}+/))?[\p{L}%][\p{L}/]{0,20}`
// 12.3 ms      1m30s      12.3 ± 0.4 ms      1.5M ops/s
const FIGURE = new RegExp(
  String.raw`(?<![\w.,/-])(?<number>(?:\d+m(?=[\d.]+s))?-?${DIGITS}(?: ?± ?${DIGITS}%?)?)(?!\d|[.:-]\d)(?: ?(?<unit>${UNIT})(?![\w=:]))?`,
  'gu',
)
const SEPARATOR = String.raw`(?:\s*[:=]\s*|\s{2,}|\t| took\s+| ?\| *| ?\.{3,} ?| (?:-|=?->|=>|→) )`
const ENDS_A_NAME = new RegExp(`${SEPARATOR}~?$`)
// Up to three words that do not lead into a sentence, as `Done in ` does.
const FEW_WORDS = /^(?:\S+ ){1,3}(?<!\b(?:in|after|for|at|of|every|by|to|within|than|waiting|sleeping) )$/i
// The key in `sort mean=` and in `sort: avg `
const KEYED = new RegExp(
  String.raw`^(.*?)(?:(?:^|[\s,])([\p{L}][\w.@/]*)=|${SEPARATOR}([\p{L}][\w@/]*(?: \p{L}+)?)[:= ]\s*)$`,
  'u',
)

/**
 * The line as a row: `parse: 12 ms` gives `{ name: 'parse', time: '12 ms' }`. A line that names only a field, such as
 * `mean: 12 ms`, gives a row with no `name`. Undefined if the line has no figures.
 */
export function rowOfLine(written: string): TextRow | undefined {
  const line = written.replace(/\*\*|`/g, '').replace(/^\s*(?:[-*•✓✔]|\[(?:INFO|info)\])?\s*/, '')
  const figures: [key: string, text: string][] = []
  const numbered = numberer(' ')
  let name: string | undefined
  let end = 0
  for (const { index, 0: whole, groups } of line.matchAll(FIGURE)) {
    const unit = groups!.unit?.replace(/^[kKMG] /, '') ?? ''
    const hasUnit = parseUnit(unit).better !== undefined
    const before = line.slice(end, index)
    const [label, key] =
      name === undefined
        ? labelsIn(before, hasUnit ? line.slice(index + whole.length) : undefined)
        : [name, keyIn(before)]
    const isBare = /^[%kKMG]?$/.test(unit)
    const figureName = key ?? (name === undefined ? label : undefined)
    if (
      label === undefined ||
      !(hasUnit || (isBare && figureName && (hasDirection(figureName) || isFieldName(figureName))))
    )
      continue
    const isField = name === undefined && !key && isFieldName(label)
    name ??= isField ? '' : label
    figures.push([numbered(isField ? label : (key ?? defaultKeyOf(unit, figureName))), whole])
    end = index + whole.length
  }
  return name === undefined ? undefined : Object.fromEntries([...(name ? [['name', name]] : []), ...figures])
}

/**
 * The case's name and the field's key in the text before a line's first figure. They must end in a separator, unless a
 * few words and the figure are the whole line. Any other figure is taken for part of a name or a sentence.
 */
function labelsIn(before: string, afterUnit: string | undefined): [name?: string, key?: string] {
  const [, name = '', assigned, key = assigned] = KEYED.exec(before) ?? []
  if (key && (assigned || isFieldName(key) || /^ ?[|,;] \D+\d/.test(afterUnit ?? '')))
    return [name.replace(/[\s:,]+$/, ''), key]
  const label = before.replace(ENDS_A_NAME, '').replace(/\s+/g, ' ').trim()
  const isLabel = ENDS_A_NAME.test(before) || (afterUnit === '' && FEW_WORDS.test(before))
  return isLabel && /[\p{L}\d]/u.test(label) && !label.includes('{') ? [label] : []
}

/** The key of a figure after the first: the words just before it. */
function keyIn(before: string): string | undefined {
  const key = /(?:^|[,;(|]|\s{2})\s*([\p{L}][\w@/]*(?: [\p{L}]\w*){0,2}) ?[:=]?\s*$/u.exec(before)?.[1]
  return key && !/^(?:in|at|of|for|over)$/.test(key) ? key : undefined
}

/** The key for a figure that has none, from its unit or else from its line's name. */
function defaultKeyOf(unit: string, name: string | undefined): string {
  const { base } = parseUnit(unit)
  if (isTiming(base)) return base.endsWith('/s') ? 'throughput' : 'time'
  return name && hasDirection(name) ? name : base === 'B' ? 'bytes' : unit
}
