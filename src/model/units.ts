export type Direction = 'lower' | 'higher'

/** A unit as written, resolved to the unit that values are stored in. */
export interface ParsedUnit {
  /** `s`, `B` or a rate such as `ops/s`. Any other unit stays as written. */
  base: string
  /** A value in the written unit, times this, is the value in `base`. */
  factor: number
  /** Which way is better. Absent when the unit alone does not say. */
  better?: Direction
}

function factorsByName(entries: [number, string][]): Map<string, number> {
  return new Map(entries.flatMap(([factor, names]) => names.split(' ').map((name) => [name, factor] as const)))
}

const SECONDS = factorsByName([
  [1e-12, 'ps picosecond picoseconds'],
  [1e-9, 'ns nsec nsecs nanos nanosecond nanoseconds'],
  [1e-6, 'us µs μs usec usecs micros microsecond microseconds'],
  [1e-3, 'ms msec msecs millis millisecond milliseconds'],
  [1, 's sec secs second seconds'],
  [60, 'min mins minute minutes'],
  [3600, 'h hr hour hours'],
])
const BYTES = factorsByName([
  [1, 'b byte bytes'],
  [1e3, 'kb kbytes kilobyte kilobytes'],
  [1e6, 'mb mbytes megabyte megabytes'],
  [1e9, 'gb gbytes gigabyte gigabytes'],
  [1e12, 'tb terabyte terabytes'],
  [2 ** 10, 'kib'],
  [2 ** 20, 'mib'],
  [2 ** 30, 'gib'],
  [2 ** 40, 'tib'],
  [1 / 8, 'bit bits'],
  [1e3 / 8, 'kbit kbits'],
  [1e6 / 8, 'mbit mbits'],
  [1e9 / 8, 'gbit gbits'],
  [1e12 / 8, 'tbit tbits'],
])
const PREFIXES = factorsByName([
  [1, ''],
  [1e3, 'k'],
  [1e6, 'm'],
  [1e9, 'g'],
  [1e12, 't'],
])
const ONE_OPERATION = /^(?:ops?|operations?|it|iters?|iterations?|calls?|runs?|loops?|1|)$/
const RATE_NUMERATORS: [RegExp, string][] = [
  [/^(?:t|toks?|tokens?)$/, 'tokens'],
  [/^(?:reqs?|requests?)$/, 'requests'],
  [/^(?:elems?|elements?)$/, 'elem'],
  [/^samples$/, 'samples'],
  [/^flops?$/, 'FLOP'],
  [ONE_OPERATION, 'ops'],
]
const SHORTHANDS = new Map([
  ['hz', 'ops/s'],
  ['ips', 'ops/s'],
  ['rps', 'requests/s'],
  ['qps', 'queries/s'],
  ['fps', 'frames/s'],
  ['tps', 'ops/s'],
  ['sps', 'ops/s'],
  ['tbps', 'tb/s'],
])
const FAULTS = /^(?:errors?|failures?|timeouts?|misses|drops|faults)$/
const COSTS = /^(?:allocs?|allocations?|instructions?|cycles?|cpb|gas)$/

const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`))

const MOST_CACHED = 1000
const cache = new Map<string, ParsedUnit>()

/** Resolves a unit in any common spelling: `µs`, `ns/op`, `MiB`, `ops/ms`, `tokens per second`, `GFLOPS`. */
export function parseUnit(written: string): ParsedUnit {
  let unit = cache.get(written)
  if (!unit) {
    unit = resolve(written.trim())
    if (cache.size < MOST_CACHED) cache.set(written, unit)
  }
  return unit
}

/** Converts to the base unit, rounding off the multiplication's error so that 1000 us equals 1 ms exactly. */
export function toBase(value: number, unit: ParsedUnit): number {
  return unit.factor === 1 ? value : toFifteenDigits(value * unit.factor)
}

/**
 * The same as `Number(value.toPrecision(15))`, but usually without the slow conversion to text. Powers of ten up to
 * 1e22 and integers of 15 digits are exact, so their quotient is the double nearest to the decimal (Clinger's fast
 * path). The error of scaling can move a value onto x.5 but never across it, so only x.5 needs the slow way.
 */
function toFifteenDigits(value: number): number {
  const scale = POWERS_OF_TEN[14 - Math.floor(Math.log10(value))] ?? NaN
  const scaled = value * scale
  const digits = Math.round(scaled)
  const isCertain = scaled > 1e14 && scaled < 1e15 && digits - scaled !== 0.5
  return isCertain ? digits / scale : Number(value.toPrecision(15))
}

/** Whether a base unit is a time or a rate, for which "slower" and "faster" are the right words. */
export function isTiming(unit: string | undefined): boolean {
  return unit !== undefined && (unit === 's' || unit.startsWith('s/') || unit.endsWith('/s'))
}

/** Reads a number with an optional unit, such as `200ms` or `1.5 GiB`. */
export function parseQuantity(text: string): { value: number; unit: string } | undefined {
  const match = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?/i.exec(text.trim())
  return match ? { value: Number(match[0]), unit: text.trim().slice(match[0].length).trim() } : undefined
}

function resolve(written: string): ParsedUnit {
  const parts = expandShorthand(written)
    .split(/\/|\bper\b/)
    .map((part) => part.trim())
  const [top = '', bottom] = parts
  if (parts.length > 2) return { base: written, factor: 1 }

  const perSeconds = bottom === undefined ? undefined : SECONDS.get(bottom)
  if (perSeconds !== undefined && !SECONDS.has(top)) {
    const [thing, count] = countedThing(top)
    return { base: `${thing}/s`, factor: count / perSeconds, better: FAULTS.test(thing) ? 'lower' : 'higher' }
  }
  const perThing = bottom === undefined || ONE_OPERATION.test(bottom) ? '' : `/${bottom}`
  const seconds = SECONDS.get(top)
  if (seconds !== undefined) return { base: `s${perThing}`, factor: seconds, better: 'lower' }
  const bytes = BYTES.get(top)
  if (bytes !== undefined) return { base: `B${perThing}`, factor: bytes, better: 'lower' }
  if (top === 'percent' || top === 'pct') return { base: '%', factor: 1 }
  if (COSTS.test(top) || (bottom && !perThing)) return { base: written, factor: 1, better: 'lower' }
  return { base: written, factor: 1 }
}

/**
 * Spells out a shorthand such as `rps`, and puts the unit in lower case. Capitals that change the meaning are resolved
 * first: `MBps` is bytes and `Mbps` bits, and `MS/s` is megasamples and not milliseconds.
 */
function expandShorthand(written: string): string {
  const unit = written
    .replace(/(B|ib)ps$/, '$1/s')
    .replace(/^([KMGT])b\/s$/, '$1bit/s')
    .replace(/^([kMG]?)S\/s$/, '$1samples/s')
    .toLowerCase()
  return SHORTHANDS.get(unit) ?? unit.replace(/^([kmgt]?)flops$/, '$1flop/s').replace(/^([kmg]?)bps$/, '$1bit/s')
}

function countedThing(written: string): [name: string, count: number] {
  const bytes = BYTES.get(written)
  if (bytes !== undefined) return ['B', bytes]
  for (const [prefix, count] of PREFIXES) {
    const rest = written.slice(prefix.length).trim()
    if (!written.startsWith(prefix) || (prefix && rest.length < 3 && rest !== 'op')) continue
    const known = RATE_NUMERATORS.find(([pattern]) => pattern.test(rest))
    if (known) return [known[1], count]
  }
  return [written, 1]
}
