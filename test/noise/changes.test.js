// The detectors are called directly only for what a report cannot show, and in simulations too long to replay.
import { describe, expect, test } from 'vitest'
import { backtest, trend } from '../../src/index.ts'
import { findDrift } from '../../src/stats/change-points.ts'
import { run } from '../support/runs.js'
import { dice, judgeAfter, shareOf, times } from './machines.js'

const series = (length, level, { normal } = dice(1), noise = 0.01) =>
  times(length, (i) => level(i) * (1 + noise * normal()))
const casesOf = (value) => (Number.isNaN(value) ? { other: 1 } : { other: 1, c0: value })
const runsOf = (values) => values.map((value) => run(casesOf(value)))
const stepsIn = (values) => backtest({ runs: runsOf(values) }).lastingChanges
const indexes = (values) => stepsIn(values).map((step) => step.run)
const driftIn = (values) => judgeAfter(values.map(casesOf), casesOf(values.at(-1))).drift[0]

describe('steps', () => {
  test('are found with their levels, counting the gaps', () => {
    const values = series(30, (i) => (i === 3 || i === 12 ? NaN : i < 12 ? 100 : 150))
    expect(stepsIn(values)).toMatchObject([
      { run: 13, baseline: expect.closeTo(0.1, 2), current: expect.closeTo(0.15, 2) },
    ])
  })

  test('a regression and its revert are two, and so are two stairs', () => {
    expect(indexes(series(40, (i) => (i >= 15 && i < 21 ? 130 : 100)))).toEqual([15, 21])
    expect(indexes(series(40, (i) => 100 + 20 * Math.floor(i / 14)))).toEqual([14, 28])
  })

  test('are found in ten runs, and from zero', () => {
    expect(indexes(series(10, (i) => (i < 6 ? 100 : 140)))).toEqual([6])
    expect(stepsIn([0, 0, 0, 0, 8, 8, 8, 8])).toMatchObject([{ run: 4, baseline: 0, current: 0.008 }])
  })

  test('a spike and too few values are none', () => {
    expect(indexes(series(30, (i) => (i === 29 ? 500 : 100)))).toEqual([])
    expect(
      [
        [NaN, NaN],
        [1, 2],
        [1, 1, 1, 9, 9],
        [0, 0, 0, 0, 0, 0],
      ].flatMap(stepsIn),
    ).toEqual([])
  })

  test('flips between kinds of runner rarely pass for one', () => {
    const flipping = (random) => series(60, () => (random.uniform() < 0.3 ? 130 : 100), random)
    expect(shareOf(500, (random) => trend({ runs: runsOf(flipping(random)) }).changes.length > 0)).toBeLessThan(0.05)
  })
})

describe('drift', () => {
  test('thirty merges of 1% each are about 35%', () => {
    const { from, to, runs } = driftIn(series(31, (i) => 100 * 1.01 ** i))
    expect(runs).toBe(31)
    expect(to / from).toBeCloseTo(1.35, 1)
  })

  test('a step is not overstated', () => {
    const { from, to } = driftIn(series(30, (i) => (i < 25 ? 100 : 150)))
    expect(to / from).toBeCloseTo(1.5, 1)
  })

  test('a spike at the end is none', () => {
    expect(driftIn(series(30, (i) => (i === 29 ? 5000 : 100)))).toBeUndefined()
  })

  test.for([10, 15, 30])('plain noise over %i runs hardly ever shows it', (length) => {
    const random = dice(length)
    const drifts = times(20_000, () => findDrift(series(length, () => 100, random, 0.1))).filter(Boolean)
    expect(drifts.length).toBeLessThanOrEqual(2)
  })
})
