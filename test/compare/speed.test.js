import { describe, expect, test } from 'vitest'
import { compare, render } from '../../src/index.ts'
import { judge, metric, outcomes, rowsOfOne, run, seeded, time } from '../support/runs.js'

const rate = (value) => metric('time', 'ops/s', value)
const outcome = (...args) => rowsOfOne(...args).time.outcome

describe('faults that other tools have shipped', () => {
  test('a rate is judged in its own direction', () => {
    expect(outcome(rate(1000), rate(400))).toBe('regressed')
    expect(outcome(rate(1000), rate(2500))).toBe('improved')
  })

  test('units are converted', () => {
    const { time: row } = rowsOfOne(metric('time', 'us/op', 990), metric('time', 'ms/op', 2))
    expect(row).toMatchObject({ outcome: 'regressed', unit: 's', baseline: 0.00099, current: 0.002 })
    expect(row.changePercent).toBeCloseTo(102.02, 2)
  })

  test('100 ms to 230 ms reads "130% slower"', () => {
    for (const format of ['text', 'markdown'])
      expect(render(judge({ a: 100 }, { a: 230 }), format)).toContain('130% slower')
  })

  test('a zero baseline gives an absolute change', () => {
    expect(rowsOfOne(0, 0).time).toMatchObject({ outcome: 'unchanged', changePercent: 0 })
    const report = judge({ a: 0 }, { a: 0.001 })
    expect(report.rows[0]).toMatchObject({ outcome: 'suspect', changePercent: undefined })
    expect(render(report, 'markdown')).toContain('+1.00 µs')
    expect(render(report, 'markdown') + JSON.stringify(report)).not.toMatch(/Infinity|NaN|null|∞/)
  })

  test('removing a slow case makes nothing faster', () => {
    const report = judge({ A: 100, B: 10_000 }, { A: 100 })
    expect(outcomes(report)).toEqual({ A: 'unchanged', B: 'removed' })
    expect(report.summary).toMatchObject({ slowdownPercent: 0, improvements: 0 })
  })

  test('tied samples still show an improvement', () => {
    const { time: row } = rowsOfOne([115, 114, 115, 115, 115], Array(5).fill(78.8))
    expect(row.outcome).toBe('improved')
    expect(row.changePercent).toBeCloseTo(-31.5, 1)
  })

  test('a failed case that writes time 0 gives no timing', () => {
    const rows = rowsOfOne(100, { status: 'fail', metrics: [time(0)] })
    expect(Object.keys(rows)).toEqual(['status'])
    expect(rows.status).toMatchObject({ outcome: 'regressed', area: 'correctness', baseline: 'pass', current: 'fail' })
  })

  test('each metric is held to its own rule', () => {
    const side = (ms, allocs) => ({ metrics: [time(ms), metric('allocs/op', 'allocs/op', allocs)] })
    const rules = [
      { metric: 'time', threshold: '20%' },
      { metric: 'allocs/op', threshold: '0%' },
    ]
    const rows = rowsOfOne(side(100, 100), side(108, 102), { rules })
    expect([rows.time.blocking, rows['allocs/op'].blocking]).toEqual([false, true])
  })
})

describe('without history', () => {
  test.each([
    [104, 'unchanged'],
    [130, 'suspect'],
    [199, 'suspect'],
    [200, 'regressed'],
    [60, 'unchanged'],
    [50, 'improved'],
  ])('one sample of 100 to %d is %s', (now, expected) => expect(outcome(100, now)).toBe(expected))

  test('three steady samples from one machine gate at 10%', () => {
    const steady = (centre) => [centre - 0.5, centre, centre + 0.5]
    expect(rowsOfOne(steady(100), steady(112)).time).toMatchObject({ outcome: 'regressed', evidence: 'samples' })
    expect(outcome(steady(100), steady(107))).toBe('suspect')
    expect(outcome(steady(100), steady(112), { 'same-machine': false })).toBe('suspect')
  })

  test('scattered samples do not gate, unless the sides are clearly apart', () => {
    expect(outcome([80, 110, 200], [104, 143, 260])).toBe('unchanged')
    expect(outcome([80, 110, 200], [104, 143, 260], { threshold: '20%' })).toBe('suspect')
    expect(outcome([80, 110, 200], [800, 1100, 2000])).toBe('regressed')
  })

  test('one stalled sample does not hide a slowdown', () => {
    expect(outcome([100, 101, 99, 100, 900], [130, 131, 129, 130, 132])).toBe('regressed')
  })

  test('the scatter of a large suite stays within the false-alarm rate', () => {
    const random = seeded(11)
    const noisy = () => 100 * Math.exp(0.15 * (random() + random() + random() + random() - 2) * Math.sqrt(3))
    const suite = () => Object.fromEntries(Array.from({ length: 50 }, (_, i) => [i, Array.from({ length: 5 }, noisy)]))
    const failures = Array.from({ length: 300 }, () => judge(suite(), suite())).filter((r) => r.verdict === 'fail')
    expect(failures.length).toBeLessThanOrEqual(9)
  })

  test('noise: off makes the threshold a hard limit', () => {
    const config = { noise: 'off', threshold: '10%' }
    expect(outcome([80, 100, 200], [88, 110, 220], config)).toBe('regressed')
    expect(outcome(100, 109, config)).toBe('unchanged')
  })

  test('0% fails any worsening, and no equal value', () => {
    expect(outcome(100, 100.01, { threshold: '0%' })).toBe('regressed')
    expect(outcome(metric('time', 'us', 1100), metric('time', 'ms', 1.1), { threshold: '0%' })).toBe('unchanged')
  })

  test('exact counts gate at 2% and from zero; measured memory does not', () => {
    const change = (name, unit, was, now) => rowsOfOne(metric(name, unit, was), metric(name, unit, now))[name].outcome
    expect(change('allocs/op', 'allocs/op', 100, 103)).toBe('regressed')
    expect(change('allocs/op', 'allocs/op', 100, 101)).toBe('unchanged')
    expect(change('allocs/op', 'allocs/op', 0, 1)).toBe('regressed')
    expect(change('allocs/op', 'allocs/op', [100, 104], 106)).toBe('unchanged')
    expect(change('bundle size', 'kB', 100, 103)).toBe('regressed')
    expect(change('peak memory', 'MB', 100, 110)).toBe('suspect')
  })

  test('a reference excuses a slowdown that it shares, and never makes one', () => {
    const timed = (ms, reference) => time(ms, { reference })
    expect(rowsOfOne(timed(100, 50), timed(300, 150)).time).toMatchObject({ outcome: 'unchanged', expected: 0.3 })
    expect(outcome(timed(100, 50), timed(300, 50))).toBe('regressed')
    expect(outcome(timed(100, 50), timed(900, 150))).toBe('regressed')
    expect(outcome(timed(100, 150), timed(100, 50))).toBe('unchanged')
    expect(outcome(timed(300, 150), timed(100, 50))).toBe('unchanged')
  })

  test('other hardware makes timings suspect, while counts and correctness still gate', () => {
    const on = (cpu, ms, allocs, status) =>
      run({ a: ms, b: metric('allocs', undefined, allocs), c: { status } }, { environment: { cpu } })
    const report = compare({ baseline: on('x', 100, 5, 'pass'), current: on('y', 300, 9, 'fail') })
    expect(outcomes(report)).toEqual({ a: 'suspect', b: 'regressed', c: 'regressed' })
    expect(report.warnings).toEqual([expect.stringContaining('cpu was "x" and is now "y"')])
  })

  test('different work and units that do not convert are incomparable', () => {
    expect(outcome(time(1, { work: 4 }), time(9, { work: 5247 }))).toBe('incomparable')
    expect(outcome({ work: 'a', metrics: [time(1)] }, { work: 'b', metrics: [time(9)] })).toBe('incomparable')
    expect(outcome(time(1), rate(1))).toBe('incomparable')
  })

  test('a metric with no direction, or marked gate: false, waits for a rule', () => {
    const [few, many] = [metric('widgets', undefined, 1), metric('widgets', undefined, 9)]
    expect(rowsOfOne(few, many).widgets.outcome).toBe('incomparable')
    expect(rowsOfOne(few, many, { rules: [{ better: 'lower' }] }).widgets.outcome).toBe('regressed')
    const [quick, slow] = [time(1, { gate: false }), time(9, { gate: false })]
    expect(rowsOfOne(quick, slow).time).toMatchObject({ outcome: 'suspect', informational: true })
    expect(outcome(quick, slow, { rules: [{ gate: true }] })).toBe('regressed')
  })

  test('a suite that all slowed is one finding, and an outlier stays its own', () => {
    const suite = (ms) => Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`case${i}`, ms]))
    const { rows } = judge({ ...suite(1), worst: 1 }, { ...suite(3), worst: 90 })
    expect(rows.filter((row) => !row.partOfSuite).map((row) => [row.case, row.outcome])).toEqual([
      ['worst', 'regressed'],
      ['*', 'regressed'],
    ])
  })
})
