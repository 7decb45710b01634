import { expect, test } from 'vitest'
import { compare } from '../../src/index.ts'
import { judge, metric, outcomes, rowsOfOne, run, steadyRuns, time } from '../support/runs.js'

const SUITE = { parse: 10, render: 20, encode: 30, decode: 40, sort: 50, hash: 60 }
const history = steadyRuns(SUITE, 20)
const scaled = (factor) => Object.fromEntries(Object.entries(SUITE).map(([id, ms]) => [id, ms * factor]))
const regressedIn = (report) => report.rows.filter((row) => row.outcome === 'regressed').map((row) => row.case)

test('history makes a 30% slowdown gate, and each row says what was expected and what fails', () => {
  const report = judge(SUITE, { ...SUITE, parse: 13 }, { history })
  expect(regressedIn(report)).toEqual(['parse'])
  expect(report.summary.learnedFromRuns).toBe(21)
  for (const row of report.rows) {
    expect(row.expected / row.baseline).toBeCloseTo(1, 1)
    expect(row.current > row.limit).toBe(row.outcome === 'regressed')
  }
})

test('a slowdown of everything is a row for the whole suite', () => {
  expect(regressedIn(judge(SUITE, scaled(1.5), { history }))).toContain('*')
  expect(judge(SUITE, scaled(1.5), { history, threshold: '60%' }).verdict).toBe('pass')
})

test('what the baseline already had is not blamed', () => {
  expect(judge(scaled(1.5), scaled(1.5), { history }).verdict).toBe('pass')
  expect(judge({ ...SUITE, parse: 20 }, { ...SUITE, parse: 20 }, { history }).verdict).toBe('pass')
})

test('making most cases faster gets no other blamed', () => {
  expect(judge(SUITE, { ...scaled(0.5), parse: 10 }, { history }).verdict).toBe('pass')
})

test('a second measurement confirms or clears', () => {
  const slow = { ...SUITE, parse: 13 }
  expect(judge(SUITE, slow, { history }).remeasureAdvised).toBe(true)
  expect(judge(SUITE, SUITE, { history }).remeasureAdvised).toBe(false)
  expect(judge(SUITE, slow, { history, remeasured: [slow] })).toMatchObject({
    verdict: 'fail',
    remeasureAdvised: false,
  })
  expect(judge(SUITE, slow, { history, remeasured: [SUITE] }).verdict).toBe('pass')
  expect(judge(SUITE, slow, { history, remeasured: [{ render: 20 }] }).verdict).toBe('fail')
})

test('an exact count stays exact across a merged change, and not if it wanders', () => {
  const allocs = (value) => metric('allocs', undefined, value)
  const after = (...past) => rowsOfOne(allocs(100), allocs(104), { history: past.map(allocs) }).allocs
  expect(after(50, 50, 50, 100, 100)).toMatchObject({ outcome: 'regressed', evidence: 'exact' })
  expect(after(96, 105, 99, 103, 95)).toMatchObject({ outcome: 'unchanged', evidence: 'history' })
})

test('a slowdown that the reference shares passes with history too', () => {
  const timed = (cases, slow = 1) =>
    Object.fromEntries(
      Object.entries(cases).map(([id, ms]) => {
        const factor = id === 'parse' ? slow : 1
        return [id, time(ms * factor, { reference: 2 * ms * factor })]
      }),
    )
  expect(judge(timed(SUITE), timed(SUITE, 3), { history: history.map((cases) => timed(cases)) }).verdict).toBe('pass')
})

test('hardware with no history gates no timing; hardware with history does', () => {
  const on = (cpu, cases) => run(cases, { environment: { cpu } })
  const slowRuns = steadyRuns(scaled(2), 20)
  const mixed = history.flatMap((cases, i) => [on('fast', cases), on('slow', slowRuns[i])])
  const verdict = (cpu, cases) =>
    compare({ history: mixed, baseline: on('fast', SUITE), current: on(cpu, cases) }).verdict
  expect(verdict('new', { ...scaled(2), parse: 90 })).toBe('pass')
  expect(verdict('slow', scaled(2))).toBe('pass')
  expect(verdict('slow', { ...scaled(2), parse: 30 })).toBe('fail')
})

test('a case that the baseline lacks falls back to the nearest run that has it', () => {
  const older = [run({ a: 1, b: 5, c: 1 }), run({ a: 1, b: 1 }, { commit: 'abc' }), run({ a: 1 })]
  const report = compare({ history: older, baseline: run({ a: 1 }), current: run({ a: 1, b: 3 }) })
  expect(outcomes(report)).toEqual({ a: 'unchanged', b: 'regressed' })
  expect(report.rows[0]).toMatchObject({ baseline: 0.001, baselineRunsBack: 2, baselineCommit: 'abc' })
})

test('thirty merges of 1% each show as drift, which never gates', () => {
  const runs = steadyRuns(SUITE, 31).map((cases, i) => ({ ...cases, parse: 10 * 1.01 ** i }))
  const report = judge(runs.at(-1), runs.at(-1), { history: runs.slice(0, -1) })
  expect(report).toMatchObject({ verdict: 'pass', drift: [{ case: 'parse' }] })
  expect(Math.abs(report.drift[0].changePercent - 35)).toBeLessThan(4)
})

test('variants are compared like with like, and a missing one is named', () => {
  const matrix = (legs) => ({
    deltagate: 1,
    cases: Object.entries(legs).map(([variant, ms]) => ({ id: 'a', variant, metrics: [time(ms)] })),
  })
  const report = compare({
    baseline: matrix({ linux: 1, macos: 9, windows: 1 }),
    current: matrix({ linux: 3, macos: 9 }),
  })
  expect(report.rows.map((row) => [row.variant, row.outcome])).toEqual([
    ['linux', 'regressed'],
    ['windows', 'removed'],
    ['macos', 'unchanged'],
  ])
  expect(report.missingVariants).toEqual(['windows'])
})
