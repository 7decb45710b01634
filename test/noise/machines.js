// Simulated runners. A machine is a function that gives one run, as `{ id: milliseconds }`.
import { judge, run, seeded } from '../support/runs.js'

export function dice(seed) {
  const uniform = seeded(seed * 7919 + 104_729)
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform())
  const studentT3 = () => normal() / Math.sqrt((normal() ** 2 + normal() ** 2 + normal() ** 2) / 3)
  return { uniform, normal, studentT3 }
}

export const times = (length, make) => Array.from({ length }, (_, i) => make(i))

/** Cases c0, c1 and so on, each off its true time by the logarithm `error(index)`. */
export const suite = (size, error) => Object.fromEntries(times(size, (i) => [`c${i}`, (10 + i) * Math.exp(error(i))]))

export function gaussian({ normal }, size, noise = 0.01) {
  return () => suite(size, () => noise * normal())
}

export function heavyTailed({ studentT3 }, size) {
  return () => suite(size, () => 0.01 * studentT3())
}

/** One value in fifty is slower by a Pareto-distributed amount, as on hosted runners. */
export function spiky({ normal, uniform }, size) {
  return () => suite(size, () => 0.01 * normal() + (uniform() < 0.02 ? 0.05 * uniform() ** -0.63 : 0))
}

/** Every run has its own overall speed. */
export function wobbling({ normal }, size) {
  return () => {
    const speed = 0.08 * normal()
    return suite(size, () => speed + 0.01 * normal())
  }
}

/** Three runs in ten land on a runner that is about 30% slower, by a different amount for each case. */
export function twoKinds({ normal, uniform }, size) {
  const pattern = times(size, () => 0.25 + 0.12 * normal())
  return (slow = uniform() < 0.3) => suite(size, (i) => (slow ? pattern[i] : 0) + 0.01 * normal())
}

/** The run with the first `count` cases `factor` times slower. */
export function slowed(cases, factor, count = 1) {
  return Object.fromEntries(Object.entries(cases).map(([id, value], i) => [id, i < count ? value * factor : value]))
}

/** One native run with a variant for each of these. */
export function matrix(legs) {
  return {
    deltagate: 1,
    cases: legs.flatMap((leg, i) => run(leg).cases.map((item) => ({ ...item, variant: `leg-${i}` }))),
  }
}

export const runsOf = (machine, length) => times(length, () => machine())

/** `past` is the base-branch runs, ending with the baseline. */
export const judgeAfter = (past, current, options) =>
  judge(past.at(-1), current, { history: past.slice(0, -1), ...options })

export const casesWith = (outcome, report) =>
  report.rows
    .filter((row) => row.outcome === outcome)
    .map((row) => row.case)
    .sort((a, b) => a.localeCompare(b))

export const regressed = (report) => casesWith('regressed', report)

/** The share of seeded trials in which `happens(dice)` is true. */
export const shareOf = (trials, happens) => times(trials, (seed) => happens(dice(seed))).filter(Boolean).length / trials
