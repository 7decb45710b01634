// History informs and never excuses. An excursion is a stretch of runs in which a metric left its level and came back:
// a spike, or a regression that was reverted. Left in, it would be the nearest neighbour of the same regression, and
// would widen every limit. So it is left out, unless it recurs as noise and kinds of runner do.
//
// A size is the logarithm of a value's magnitude, and a height is a difference of sizes.
import { clamp, countOf, latestOf, medianOf, present } from '../series.ts'
import { mayShareHardware } from './neighbours.ts'
import { column, FEWEST_VALUES, type NoiseLeg } from './scale.ts'

/** The inner fence: how far from the level an excursion must reach. */
const INNER_FENCE = Math.log(1.75)
/**
 * In a noisy metric it is farther: some standard deviations of the runs inside it. A few runs show little of the noise,
 * so their number is `short` divided by the history's length, from `least` to `most`. It never lies beyond the
 * usual ceiling.
 */
const INNER_DEVIATIONS = { least: 4, most: 24, short: 120 }
/** The outer fence: an excursion beyond it is no kind of runner. Real ones differ by nearly that in some cases. */
const OUTER_FENCE = Math.log(8)
/** A level is established once this share of the runs, and at least two, are within the inner fence of it. */
const ESTABLISHED_SHARE = 1 / 6
/** A longer stretch inside the outer fence was a level of its own, which is left to `removeSteps`. */
const LONGEST_FAULT = 12
/** What happened this many separate times recurs. */
const RECURRING = 3
/** A height of at least this share of another is like it. */
const ALIKE = 2 / 3
/**
 * A spike is a worse excursion of at most `length` runs. Once `inLeg` runs have had one, they are the runners' doing,
 * and a metric that had one is erratic: it can spike again, to any height.
 */
const SPIKES = { length: 2, inLeg: 5 }
/** A limit is at most `usual` above the level, or `headroom` above the worst value that was kept. */
const CEILING = { usual: Math.log(5), headroom: Math.log(1.3) }

export interface CleanLeg extends NoiseLeg {
  /** The erratic metrics, by index. They keep their excursions and have no ceiling. */
  erratic: ReadonlySet<number>
}

interface Excursion {
  runs: number[]
  /** Its farthest point from the level, with its sign. */
  peak: number
}

/** What the search found in one metric's runs on one kind of hardware. */
interface Excursions {
  index: number
  /** The first run of each spike. */
  spikes: number[]
  /** By run, what takes a value's place: a gap, or the level where too few values would remain. */
  replacements: Map<number, number>
}

/** Each recorded hardware has levels of its own. */
export function withoutExcursions(leg: NoiseLeg): CleanLeg {
  const recorded = [...new Set(leg.hardware.history)].filter((kind) => kind !== 0)
  const kinds = recorded.length > 0 ? recorded : [0]
  const findings = wideMetricsOf(leg).flatMap((index) => kinds.flatMap((kind) => search(leg, index, kind) ?? []))
  const spiky = new Set(findings.flatMap(({ spikes }) => spikes)).size >= SPIKES.inLeg
  const erratic = new Set(findings.filter(({ spikes }) => spiky && spikes.length > 0).map(({ index }) => index))
  const history = leg.history.slice()
  for (const { index, replacements } of findings.filter((finding) => !erratic.has(finding.index))) {
    for (const [run, value] of replacements) {
      if (history[run] === leg.history[run]) history[run] = history[run]!.slice()
      history[run]![index] = value
    }
  }
  return { ...leg, history, erratic }
}

/** The measurement that a ceiling is for. */
export interface Judging {
  at: number
  /** How much slower its timings ran than the baseline's. */
  machineOffset: number
  /** The factor on the ceiling's usual height that a low false-alarm rate or a short history asks for. */
  raised: number
}

/** The worst value that noise may excuse, however wide the metric's interval is. Undefined if there is no such value. */
export function ceilingOf(leg: CleanLeg, index: number, { at, machineOffset, raised }: Judging): number | undefined {
  if (leg.erratic.has(index)) return undefined
  const values = column(leg.history, index)
  const baseline = latestOf(values)
  const timing = leg.timing[index] === 1
  if (values[baseline] === 0 || !(timing || isRatioScale(values))) return undefined
  const sizes = sizesOf(values)
  const level = levelOf(sizes)
  const today = level?.latest === baseline ? level.size : sizes[baseline]!
  const sign = Math.sign(values[baseline]!)
  const worse = sign * leg.worse[index]!
  const kept = sizes.map((size) => worse * (size - today)).filter((height) => height <= OUTER_FENCE)
  const height = Math.max(raised * CEILING.usual, Math.min(Math.max(...kept) + CEILING.headroom, OUTER_FENCE))

  const { hardware, references } = leg
  const byHardware = mayShareHardware(hardware.measurements[at]!, hardware.history[baseline]!) ? 0 : machineOffset
  const referenceRatio = references ? references.measurements[at]![index]! / references.history[baseline]![index]! : 1
  const excused = timing ? Math.max(0, byHardware, worse * Math.log(referenceRatio) || 0) : 0
  return sign * Math.exp(today + worse * (height + excused))
}

/** The metrics whose values span the inner fence. This cheap test spares most metrics the search. */
function wideMetricsOf({ history, worse }: NoiseLeg): number[] {
  const least = new Float64Array(worse.length).fill(Infinity)
  const most = new Float64Array(worse.length)
  for (const values of history) {
    for (let index = 0; index < values.length; index++) {
      const magnitude = Math.abs(values[index]!)
      if (magnitude < least[index]!) least[index] = magnitude
      if (magnitude > most[index]!) most[index] = magnitude
    }
  }
  return [...worse.keys()].filter((index) => most[index]! > least[index]! * Math.exp(INNER_FENCE))
}

/** Undefined if the metric has no established level on that hardware. */
function search(leg: NoiseLeg, index: number, kind: number): Excursions | undefined {
  const values = column(leg.history, index).map((value, run) =>
    mayShareHardware(kind, leg.hardware.history[run]!) ? value : NaN,
  )
  const sizes = sizesOf(values)
  const level = isRatioScale(values) ? levelOf(sizes) : undefined
  if (!level) return undefined
  const usual = values[level.latest]!
  const heights = sizes.map((size) => Math.sign(usual || 1) * leg.worse[index]! * (size - level.size))
  const fence = innerFenceOf(heights)
  const stretches = stretchesOf(heights, ALIKE * INNER_FENCE)

  const isFault = ({ peak, runs }: Excursion): boolean => {
    if (Math.abs(peak) > OUTER_FENCE) return true
    return Math.abs(peak) > fence && runs.length <= LONGEST_FAULT && !recurs(peak, stretches, values)
  }
  const faults = stretches
    .filter(isFault)
    .flatMap(({ runs }) => runs)
    .filter((run) => run < level.latest && !oneTickApart(values[run]!, usual, leg.timing[index] === 1))
  const lacking = FEWEST_VALUES - (countOf(values) - faults.length)
  const spikes = stretches.filter(({ peak, runs }) => peak > fence && runs.length <= SPIKES.length)
  return {
    index,
    spikes: spikes.map(({ runs }) => runs[0]!),
    replacements: new Map(faults.map((run, i) => [run, i < lacking ? Math.sign(usual) * Math.exp(level.size) : NaN])),
  }
}

/** Today's level, which is the latest that is established, and its last run. Any runs after that may be luck. */
function levelOf(sizes: number[]): { size: number; latest: number } | undefined {
  const near = (centre: number): number[] => sizes.filter((size) => Math.abs(size - centre) <= INNER_FENCE)
  const enough = Math.max(2, ESTABLISHED_SHARE * countOf(sizes))
  const latest = sizes.findLastIndex((size) => near(size).length >= enough)
  return latest < 0 ? undefined : { size: medianOf(near(medianOf(near(sizes[latest]!)))), latest }
}

function innerFenceOf(heights: number[]): number {
  const inside = heights.filter((height) => Math.abs(height) <= INNER_FENCE)
  const deviation = Math.hypot(...inside) / Math.sqrt(inside.length)
  const { least, most, short } = INNER_DEVIATIONS
  return clamp(deviation * clamp(short / countOf(heights), least, most), INNER_FENCE, CEILING.usual)
}

/** The stretches that stay farther than `least` from the level, on one side. A gap does not end one. */
function stretchesOf(heights: number[], least: number): Excursion[] {
  const stretches: Excursion[] = []
  let side = 0
  for (const [run, height] of heights.entries()) {
    if (Number.isNaN(height)) continue
    const previous = side
    side = Math.abs(height) > least ? Math.sign(height) : 0
    if (side === 0) continue
    if (side !== previous) stretches.push({ runs: [], peak: 0 })
    const stretch = stretches.at(-1)!
    stretch.runs.push(run)
    if (Math.abs(height) > Math.abs(stretch.peak)) stretch.peak = height
  }
  return stretches
}

/** Twice is enough for the height at which a history began and spent most of its runs: that is no passing fault. */
function recurs(peak: number, stretches: Excursion[], values: number[]): boolean {
  const alike = stretches.filter((other) => other.peak / peak >= ALIKE && Math.abs(other.peak) <= OUTER_FENCE)
  const runs = alike.flatMap((other) => other.runs)
  const usual = runs[0] === values.findIndex((value) => !Number.isNaN(value)) && 2 * runs.length > countOf(values)
  return alike.length >= (usual ? 2 : RECURRING)
}

/** Ratios mean nothing for a metric that takes both signs, or keeps going to zero and back. */
function isRatioScale(series: number[]): boolean {
  const values = present(series)
  if (values.some((value) => value < 0) && values.some((value) => value > 0)) return false
  const crossings = values.filter((value, run) => run > 0 && (value === 0) !== (values[run - 1] === 0))
  return Math.ceil(crossings.length / 2) < RECURRING
}

/** A timer that gives one tick may give two, and a rounded count of one may be two. */
function oneTickApart(a: number, b: number, timing: boolean): boolean {
  return timing ? a === 2 * b || b === 2 * a : Math.min(a, b) === 1 && Math.max(a, b) === 2
}

/** Zero counts as very small, and so is far from every other level. */
function sizesOf(values: number[]): number[] {
  return values.map((value) => Math.log(Math.abs(value) + Number.MIN_VALUE))
}
