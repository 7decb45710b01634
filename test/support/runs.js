// Small native runs for tests.
import { compare, render } from '../../src/index.ts'

export const metric = (name, unit, samples, extra = {}) => ({ name, unit, samples: [samples].flat(), ...extra })
export const time = (samples, extra) => metric('time', 'ms', samples, extra)

/** A run from `{ id: milliseconds | samples | metric | case fields }`. */
export function run(cases, extra = {}) {
  const fieldsOf = (value) => {
    if (typeof value === 'number' || Array.isArray(value)) return { metrics: [time(value)] }
    return value.samples ? { metrics: [value] } : value
  }
  return { deltagate: 1, ...extra, cases: Object.entries(cases).map(([id, value]) => ({ id, ...fieldsOf(value) })) }
}

/** Compares two runs given as for `run`; `history` and `remeasured` are lists of the same. */
export function judge(baseline, current, { history = [], remeasured = [], ...config } = {}) {
  const runs = (list) => list.map((cases) => run(cases))
  return compare({
    baseline: baseline && run(baseline),
    current: run(current),
    history: runs(history),
    remeasured: runs(remeasured),
    config,
  })
}

/** The rows of a one-case comparison, by metric. */
export function rowsOfOne(baseline, current, { history = [], remeasured = [], ...config } = {}) {
  const wrap = (list) => list.map((a) => ({ a }))
  const options = { history: wrap(history), remeasured: wrap(remeasured), ...config }
  return Object.fromEntries(judge({ a: baseline }, { a: current }, options).rows.map((row) => [row.metric, row]))
}

export const outcomes = (report) => Object.fromEntries(report.rows.map((row) => [row.case, row.outcome]))

/** A repeatable stream of numbers in [0, 1). */
export function seeded(seed) {
  let state = seed
  return () => {
    state = (state * 48_271) % 2_147_483_647
    return state / 2_147_483_647
  }
}

/** Runs of `cases` (id to milliseconds) with every timing off by up to 1%. */
export function steadyRuns(cases, length, random = seeded(7)) {
  return Array.from({ length }, () =>
    Object.fromEntries(Object.entries(cases).map(([id, value]) => [id, value * (0.99 + 0.02 * random())])),
  )
}

/** The first line of the report's Markdown, with its emoji. */
export const headlineOf = (report) => render(report, 'markdown').split('\n')[0].replace('### ', '')
