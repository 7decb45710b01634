import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compare } from '../../src/index.ts'
import { reportSchema } from '../../src/model/report.ts'

const check = (...args) => fc.assert(fc.property(...args), { seed: 20_261, numRuns: 200 })
const optional = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 })

const amount = fc.oneof(
  fc.integer({ min: 0, max: 4 }),
  fc.integer({ min: 90, max: 130 }),
  fc.integer({ min: 1, max: 5000 }),
)
const samples = fc.array(amount, { minLength: 1, maxLength: 6 })
const metrics = fc.tuple(
  fc.record({
    name: fc.constant('time'),
    unit: fc.constant('ms'),
    samples,
    reference: optional(amount),
    spread: optional(amount),
  }),
  optional(fc.record({ name: fc.constant('rate'), unit: fc.constant('ops/s'), samples })),
  optional(fc.record({ name: fc.constant('allocs'), samples })),
  optional(fc.record({ name: fc.constant('accuracy'), samples })),
  optional(fc.record({ name: fc.constant('diff'), samples, tolerance: amount })),
)
const aCase = fc.record({
  id: fc.constantFrom('a', 'b', 'c/d', '__proto__', 'e', 'f'),
  status: optional(fc.constantFrom('pass', 'pass', 'fail', 'skip', 'flaky')),
  output: optional(fc.constantFrom('x', 'y', ['x', 'y'])),
  metrics: metrics.map((list) => list.filter(Boolean)),
})
const aRun = fc.uniqueArray(aCase, { minLength: 1, selector: ({ id }) => id }).map((cases) => ({ deltagate: 1, cases }))
const aHistory = fc.array(aRun, { maxLength: 8 })
const aConfig = fc.record({ threshold: optional(fc.constantFrom('0%', '10%')), noise: optional(fc.constant('off')) })
const anInput = fc.record({ baseline: aRun, current: aRun, history: aHistory, config: aConfig })

const outcomesOf = (input) =>
  compare(input)
    .rows.map((row) => `${row.case} ${row.metric} ${row.outcome}`)
    .toSorted()
const mapRuns = ({ baseline, current, history, config }, change) => ({
  baseline: change(baseline),
  current: change(current),
  history: history.map(change),
  config,
})

test('any run is clean against itself, whatever its history', () => {
  check(aRun, aHistory, aConfig, (run, history, config) => {
    const report = compare({ baseline: run, current: run, history, config })
    expect(report.rows.filter(({ outcome }) => outcome !== 'unchanged')).toEqual([])
    expect(report).toMatchObject({ verdict: 'pass', remeasureAdvised: false })
  })
})

test('the order of cases changes nothing', () => {
  const reversed = (run) => ({ ...run, cases: run.cases.toReversed() })
  check(anInput, (input) => {
    expect(outcomesOf(mapRuns(input, reversed))).toEqual(outcomesOf(input))
    expect(outcomesOf({ ...input, baseline: reversed(input.baseline) })).toEqual(outcomesOf(input))
  })
})

test('the choice of unit changes nothing', () => {
  const micro = (value) => value && value * 1000
  const inMicroseconds = (metric) =>
    metric.unit === 'ms'
      ? {
          ...metric,
          unit: 'us',
          samples: metric.samples.map(micro),
          reference: micro(metric.reference),
          spread: micro(metric.spread),
        }
      : metric
  check(anInput, (input) => {
    const cases = input.current.cases.map((item) => ({ ...item, metrics: item.metrics.map(inMicroseconds) }))
    expect(outcomesOf({ ...input, current: { deltagate: 1, cases } })).toEqual(outcomesOf(input))
  })
})

test('swapping the sides never leaves the same speed row regressed', () => {
  const slower = (input) =>
    compare(input)
      .rows.filter((row) => row.area === 'speed' && row.outcome === 'regressed')
      .map((row) => `${row.case} ${row.metric}`)
  check(aRun, aRun, aConfig, (baseline, current, config) => {
    const back = slower({ baseline: current, current: baseline, config })
    expect(slower({ baseline, current, config }).filter((row) => back.includes(row))).toEqual([])
  })
})

test('every report fits its schema, with finite numbers, and leaves its input alone', () => {
  check(anInput, (input) => {
    const before = JSON.stringify(input)
    const report = compare(input)
    expect(reportSchema.safeParse(report).error).toBeUndefined()
    expect(report.verdict === 'fail').toBe(report.rows.some(({ outcome }) => outcome === 'regressed'))
    expect(JSON.stringify(input)).toBe(before)
  })
})
