// Removes excursions from the history, so that a past fault cannot excuse a new one. An excursion is a stretch of runs
// in which a metric left its level and came back: a spike, or a regression that was reverted. If it stayed, it would be
// the nearest neighbour of the same regression, and would widen every limit. So it is left out unless it recurs, as
// noise and kinds of runner do.
//
// A size is the logarithm of a value's magnitude, and a height is a difference of sizes.
import { clamp, countValues, latestOf, medianOf, withoutGaps } from '../series.ts'
import { mayShareHardware } from './neighbours.ts'
import { column, FEWEST_VALUES, type NoiseLeg } from './scale.ts'

/** The inner fence: how far from the level an excursion must reach. */
const INNER_FENCE = Math.log(1.75)
/**
 * In a noisy metric the inner fence is farther out: some standard deviations of the runs inside it. A short history
 * shows little of the noise, so the number of deviations is `short` divided by the number of runs, kept between `least`
 * and `most`. The fence never lies beyond the usual ceiling.
 */
const INNER_DEVIATIONS = { least: 4, most: 24, short: 120 }
/**
 * The outer fence: no kind of runner explains an excursion beyond it. Real runners differ by nearly this much in some
 * cases.
 */
const OUTER_FENCE = Math.log(8)
/** A level is established once this share of the runs, and at least two, are within the inner fence of it. */
const ESTABLISHED_SHARE = 1 / 6
/**
 * The longest stretch, inside the outer fence, that counts as a fault. A longer stretch is a level of its own, and is
 * left to `removeSteps`.
 */
const LONGEST_FAULT = 12
/** An excursion recurs if it happened this many separate times. */
const RECURRING = 3
/** A height is like another if it is at least this share of the other. */
const ALIKE = 2 / 3
/**
 * A spike is an excursion towards worse of at most `length` runs. Once `inLeg` of a leg's runs have had a spike, the
 * spikes are the runners' doing. A metric that had one is then erratic: it can spike again, to any height.
 */
const SPIKES = { length: 2, inLeg: 5 }
/**
 * The ceiling caps a limit, however noisy the metric is. It lies `usual` above the level, or `headroom` above the worst
 * value that was kept if that is higher.
 */
const CEILING = { usual: Math.log(5), headroom: Math.log(1.3) }

export interface CleanLeg extends NoiseLeg {
  /** The erratic metrics, by index. They keep their excursions and have no ceiling. */
  erratic: ReadonlySet<number>
}

interface Excursion {
  runs: number[]
  /** The height of its farthest point from the level, with its sign. */
  peak: number
}

/** What the search found in one metric's runs on one kind of hardware. */
interface Excursions {
  index: number
  /** The first run of each spike. */
  spikes: number[]
  /** By run, the replacement for a value: a gap, or the level where too few values would remain. */
  replacements: Map<number, number>
}

/** The leg without its excursions. Each kind of recorded hardware has levels of its own, and is searched separately. */
export function withoutExcursions(leg: NoiseLeg): CleanLeg {
  const recorded = [...new Set(leg.hardware.history)].filter((kind) => kind !== 0)
  const kinds = recorded.length > 0 ? recorded : [0]
  const findings = wideMetricsOf(leg).flatMap((index) =>
    kinds.flatMap((kind) => findExcursions(leg, index, kind) ?? []),
  )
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
export interface CeilingContext {
  at: number
  /** How much slower the measurement's timings ran than the baseline's. */
  machineOffset: number
  /** The factor on the ceiling's usual height. A low false-alarm rate or a short history raises it. */
  raised: number
}

/** The worst value that noise may excuse, however wide the metric's interval is. Undefined if there is no such value. */
export function ceilingOf(
  leg: CleanLeg,
  index: number,
  { at, machineOffset, raised }: CeilingContext,
): number | undefined {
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

/** Finds one metric's excursions on one kind of hardware. Undefined if the metric has no established level there. */
function findExcursions(leg: NoiseLeg, index: number, kind: number): Excursions | undefined {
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
  const lacking = FEWEST_VALUES - (countValues(values) - faults.length)
  const spikes = stretches.filter(({ peak, runs }) => peak > fence && runs.length <= SPIKES.length)
  return {
    index,
    spikes: spikes.map(({ runs }) => runs[0]!),
    replacements: new Map(faults.map((run, i) => [run, i < lacking ? Math.sign(usual) * Math.exp(level.size) : NaN])),
  }
}

/** Today's level, which is the latest established level, and the last run at it. Any later runs may be luck. */
function levelOf(sizes: number[]): { size: number; latest: number } | undefined {
  const near = (centre: number): number[] => sizes.filter((size) => Math.abs(size - centre) <= INNER_FENCE)
  const enough = Math.max(2, ESTABLISHED_SHARE * countValues(sizes))
  const latest = sizes.findLastIndex((size) => near(size).length >= enough)
  return latest < 0 ? undefined : { size: medianOf(near(medianOf(near(sizes[latest]!)))), latest }
}

function innerFenceOf(heights: number[]): number {
  const inside = heights.filter((height) => Math.abs(height) <= INNER_FENCE)
  const deviation = Math.hypot(...inside) / Math.sqrt(inside.length)
  const { least, most, short } = INNER_DEVIATIONS
  return clamp(deviation * clamp(short / countValues(heights), least, most), INNER_FENCE, CEILING.usual)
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

/**
 * Whether excursions like `peak` recur. Twice is enough for the height at which the history began and spent most of its
 * runs, since that height is no passing fault.
 */
function recurs(peak: number, stretches: Excursion[], values: number[]): boolean {
  const alike = stretches.filter((other) => other.peak / peak >= ALIKE && Math.abs(other.peak) <= OUTER_FENCE)
  const runs = alike.flatMap((other) => other.runs)
  const usual = runs[0] === values.findIndex((value) => !Number.isNaN(value)) && 2 * runs.length > countValues(values)
  return alike.length >= (usual ? 2 : RECURRING)
}

/**
 * Whether ratios of the values mean anything. They do not for a metric that takes both signs, or keeps going to zero
 * and back.
 */
function isRatioScale(series: number[]): boolean {
  const values = withoutGaps(series)
  if (values.some((value) => value < 0) && values.some((value) => value > 0)) return false
  const crossings = values.filter((value, run) => run > 0 && (value === 0) !== (values[run - 1] === 0))
  return Math.ceil(crossings.length / 2) < RECURRING
}

/** Whether two values may differ only by rounding: one tick of a timer against two ticks, or a count of 1 against 2. */
function oneTickApart(a: number, b: number, timing: boolean): boolean {
  return timing ? a === 2 * b || b === 2 * a : Math.min(a, b) === 1 && Math.max(a, b) === 2
}

/** The size of each value. Zero counts as very small, and so is far from every other level. */
function sizesOf(values: number[]): number[] {
  return values.map((value) => Math.log(Math.abs(value) + Number.MIN_VALUE))
}
