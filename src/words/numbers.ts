// Numbers and changes in words, shared by the reasons in a report and by every renderer.
import type { Row } from '../model/report.ts'
import { isTiming } from '../model/units.ts'

type Scale = [size: number, prefix: string][]

/** The unit of a true or false, which is kept as 1 or 0. */
export const FLAG_UNIT = 'flag'

const LONGEST_UNIT = 40
/** The largest percentage shown for a fall that stops short of zero. */
const NEARLY_ALL = 99.9
const USUAL_DIGITS = 3
const MOST_DIGITS = 10

const TIME_SCALE: Scale = [
  [1, ''],
  [1e-3, 'm'],
  [1e-6, 'µ'],
  [1e-9, 'n'],
  [1e-12, 'p'],
]
const COUNT_SCALE: Scale = [
  [1e12, 'T'],
  [1e9, 'G'],
  [1e6, 'M'],
  [1e3, 'k'],
  [1, ''],
]

/** A value in a base unit, scaled for people and with `digits` significant digits: 0.012 s is `12.0 ms`. */
export function formatValue(value: number, baseUnit = '', digits = USUAL_DIGITS): string {
  if (baseUnit === FLAG_UNIT)
    return value === 0 || value === 1 ? String(value === 1) : `${formatPercent(value * 100)} true`
  const unit = baseUnit.length > LONGEST_UNIT ? `${baseUnit.slice(0, LONGEST_UNIT)}…` : baseUnit
  if (value !== 0 && /^(?:s|B)(?:\/|$)/.test(unit)) {
    const [number, prefix] = scaled(value, unit.startsWith('s') ? TIME_SCALE : COUNT_SCALE, digits)
    return `${unit.startsWith('B') && !prefix ? plain(value, digits) : number} ${prefix}${unit}`
  }
  const number =
    isTiming(unit) && Math.abs(value) >= 1000 ? scaled(value, COUNT_SCALE, digits).join('') : plain(value, digits)
  return unit && unit !== '%' ? `${number} ${unit}` : `${number}${unit}`
}

/** The digits that it takes to tell a limit from each of the values that differ from it: 4 for 0.9995 and 0.9998. */
export function digitsToTell(limit: number | undefined, values: unknown[], unit: string | undefined): number {
  if (limit === undefined) return USUAL_DIGITS
  const others = values.filter((value) => typeof value === 'number').filter((value) => value !== limit)
  // Trailing zeros are dropped before comparing, since `1` and `1.00` differ only as text.
  const shown = (value: number, digits: number): string =>
    formatValue(value, unit, digits).replace(/^[-\d.,]+/, (number) => String(Number(number.replaceAll(',', ''))))
  for (let digits = USUAL_DIGITS; digits <= MOST_DIGITS; digits++) {
    if (others.every((value) => shown(value, digits) !== shown(limit, digits))) return digits
  }
  return USUAL_DIGITS
}

/** The size of a change, without its sign: `130%`, `31.5%`, `0.42%`. Only a fall to nothing is a fall of `100%`. */
export function formatPercent(percent: number): string {
  const size = percent < 0 && percent > -100 ? Math.min(-percent, NEARLY_ALL) : Math.abs(percent)
  return `${size >= 100 ? grouped(Math.round(size)) : Number(size.toPrecision(size < 10 ? 2 : 3))}%`
}

/** A numeric row's change: `130% slower`, `12% higher`, or an absolute `+1.00 µs` when the baseline is zero. */
export function describeChange(row: Pick<Row, 'baseline' | 'current' | 'changePercent' | 'unit' | 'better'>): string {
  const { baseline, current, changePercent, unit, better } = row
  if (typeof baseline !== 'number' || typeof current !== 'number') return ''
  if (current === baseline) return 'no change'
  const rose = current > baseline
  if (unit === FLAG_UNIT) return rose ? 'turned true' : 'turned false'
  if (changePercent === undefined) return `${rose ? '+' : '−'}${formatValue(Math.abs(current - baseline), unit)}`
  const percent = formatPercent(changePercent)
  if (better && isTiming(unit)) return `${percent} ${rose === (better === 'lower') ? 'slower' : 'faster'}`
  if (unit === 'B') return `${percent} ${rose ? 'larger' : 'smaller'}`
  return `${percent} ${rose ? 'higher' : 'lower'}`
}

/** `40 s`, `3 min`. */
export function formatDuration(ms: number): string {
  return ms < 100_000 ? `${Math.ceil(ms / 1000)} s` : `${Math.round(ms / 60_000)} min`
}

/** `1 case`, `1,200 cases`. */
export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(amount)} ${amount === 1 ? singular : plural}`
}

function scaled(value: number, scale: Scale, digits: number): [number: string, prefix: string] {
  const rounded = Number(value.toPrecision(digits))
  const [size, prefix] = scale.find(([least]) => Math.abs(rounded) >= least) ?? scale.at(-1)!
  return [significant(rounded / size, digits), prefix]
}

function plain(value: number, digits: number): string {
  return Number.isInteger(value) && Math.abs(value) < 1e15 ? grouped(value) : significant(value, digits)
}

function significant(value: number, digits: number): string {
  const size = Math.abs(value)
  if (size < 1e-3 || size >= 1e15) return Number(value.toPrecision(digits)).toExponential()
  return size >= 10 ** digits - 0.5 ? grouped(Math.round(value)) : value.toPrecision(digits)
}

function grouped(whole: number): string {
  return String(whole).replace(/\B(?=(?:\d{3})+$)/g, ',')
}
