// The searches that a timeline keeps, and the short way by which its runs reach the finder.
import { createHash } from 'node:crypto'
import { expect, test } from 'vitest'
import { decodeHistory, emptyHistory, encodeHistory } from '../../src/history/file.ts'
import { Packer } from '../../src/history/packed.ts'
import { nativeRunOf, storedRunOf } from '../../src/history/runs.ts'
import { trendOf } from '../../src/history/trend/index.ts'
import { FINDER_REVISION, Searches } from '../../src/history/trend/searches.ts'
import { resolveSettings } from '../../src/model/settings.ts'
import { parseRun } from '../../src/read/native.ts'
import { run, seeded } from '../support/runs.js'

const SETTINGS = resolveSettings({})
const CASES = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h']
const reopened = (history) =>
  decodeHistory([...encodeHistory({ ...emptyHistory('timeline'), ...history })].join(''), 'timeline.json')

/** Each case slows once, by 4 to 32%. There are two kinds of runner, some gaps, and runs that lack a case. */
function storedRuns(length) {
  const [random, packer] = [seeded(5), new Packer()]
  const runs = Array.from({ length }, (_, i) => {
    const kind = Number(random() < 0.3)
    const time = (place) => (place + 1) * (1 + kind / 4) * (i > 55 * (place + 1) ? 1.04 + place / 25 : 1)
    const timings = CASES.map((id, place) => [id, time(place) * (0.98 + 0.04 * random())])
    const made = parseRun(
      run(Object.fromEntries(timings.slice(i % 90 === 7 ? 1 : 0)), { commit: `c${i}`, runner: `k${kind}` }),
      'run',
    )
    if (i % 40 < 2) made.cases[3].metrics[0].samples = []
    return storedRunOf(made, packer)
  })
  return reopened({ runs }).runs
}

function searched(runs, stored = {}) {
  const searches = new Searches(stored)
  return { trend: trendOf(runs, SETTINGS, searches), used: searches.used }
}

test('stored runs give the trend that the same runs give unpacked', () => {
  const runs = storedRuns(480)
  const unpacked = runs.map((each) => ({ name: each.commit, run: nativeRunOf(each) }))
  expect(trendOf(runs, SETTINGS)).toEqual(trendOf(unpacked, SETTINGS))
})

test('a push searches only the blocks that it changes, and finds what a whole search does', () => {
  const runs = storedRuns(480)
  const { searches } = reopened({ searches: searched(runs.slice(0, -1)).used })
  const { trend, used } = searched(runs, searches)
  expect(Object.keys(used).map((digest) => used[digest] === searches[digest])).toEqual([true, true, false])
  expect(trend).toEqual(trendOf(runs, SETTINGS))
  expect(trend.changes.length).toBeGreaterThan(5)
})

test('a block is searched again when one of its values changes', () => {
  const runs = storedRuns(480)
  const { used } = searched(runs)
  runs[20].legs[0].numbers[0] *= 2
  expect(Object.keys(searched(runs, used).used).map((digest) => digest in used)).toEqual([false, true, true])
})

test('a timeline whose searches are damaged opens with all its runs', () => {
  const { runs, searches } = reopened({ runs: storedRuns(5), searches: { abc: { metrics: 1 } } })
  expect([runs.length, searches]).toEqual([5, {}])
})

test('FINDER_REVISION is raised whenever the finder gives other shifts', () => {
  const rounded = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(6)) : value)
  const shifts = JSON.stringify(Object.values(searched(storedRuns(480)).used), rounded)
  expect([FINDER_REVISION, createHash('sha1').update(shifts).digest('hex').slice(0, 8)]).toEqual([1, '5399d0e9'])
})
