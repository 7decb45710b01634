// Every number and flag of a file is read, shown, or left out for a reason.
import { load } from 'js-yaml'
import { describe, expect, test } from 'vitest'
import { compare, render } from '../../src/index.ts'
import { judged, lines, outline, readInDetail, readSides } from '../read/reading.js'
import { command, compared, filesOf, idsOf, inferred, mapped, metricsOf } from './support.js'

const cases = (extra = {}) => [
  { name: 'load', time_ms: 12.25, ...extra },
  { name: 'save', time_ms: 31.75, ...extra },
]
const versus = (before, after, config) => judged(filesOf(before), filesOf(after), config)
const namesOf = (reading, index) => metricsOf(reading, index).map(({ name }) => name)

describe('what is not placed withholds the tick when it moves far', () => {
  const many = (length, entry) => Object.fromEntries(Array.from({ length }, (_, index) => entry(index)))

  test.each([
    ['a count', (k) => cases({ launch_count: 37 * k })],
    ['a number deep in a record', (k) => cases({ a: { x: 1, b: { x: 1, c: { x: 1, d: { ms: 2.75 * k } } } } })],
    ['a number beside the table', (k) => ({ spills: 17 * k, results: cases() })],
    ['a number beside arms', (k) => ({ spills: 17 * k, results: [...cases({ arm: 'A' }), ...cases({ arm: 'B' })] })],
    ['a section beside the table', (k) => ({ results: cases(), planner: { passes: 3, widgets: 17 * k } })],
    ['a list beside the table', (k) => ({ results: cases(), pools: [{ name: 'a', refills: 17 * k }] })],
    ['a field of the enclosing record', (k) => [{ suite: 'io', stalls: 17 * k, results: cases() }]],
    [
      'a pair in a list of pairs',
      (k) => ({
        results: cases(),
        curve: [
          [1, 4.25],
          [2, 7.25 * k],
          [4, 9.25],
        ],
      }),
    ],
    ['a timing among facts about the run', (k) => ({ meta: { index_ms: 731.25 * k }, results: cases() })],
    ['a summary that is not of the cases', (k) => ({ summary: { boot_ms: 171.5 * k }, results: cases() })],
    ['a mean that has left its median', (k) => [{ name: 'a', median_ms: 12.25, mean_ms: 12.75 * k }]],
    ['a worst case beside a best case', (k) => [{ name: 'a', best_case_ms: 1.25, worst_case_ms: 12.75 * k }]],
    ['a fraction', (k) => cases({ solved: `${9 / k}/10` })],
    ['a number in text, in another unit', (k) => cases({ limit: k > 1 ? '2.7s' : '900ms' })],
    ['a field beyond the limit', (k) => [{ name: 'a', ...many(5001, (i) => [`t${i}_ms`, i < 5000 ? 1.5 : 1.5 * k]) }]],
    ['a nested flag', (k) => cases({ gates: { typed: k === 1 } })],
    ['a nested word', (k) => cases({ gates: { typed: k === 1 ? 'pass' : 'fail' } })],
    [
      'a flag in one of the repetitions',
      (k) => [0, 1, 2].map((i) => ({ name: 'a', ms: 1.25, stable: i > 0 || k === 1 })),
    ],
  ])('%s', (_, make) => {
    expect(versus(make(1), make(1))).toMatchObject({ ticked: true, warnings: [] })
    expect(versus(make(1), make(3))).toMatchObject({ verdict: 'pass', ticked: false })
  })

  test('unless it keeps moving as far on the base branch', () => {
    const gaps = (...counts) => {
      const { runs } = readSides(counts.map((spills) => filesOf(cases({ spills }))))
      const [current, baseline, ...history] = runs.toReversed()
      return compare({ current, baseline, history }).account.unchecked.map(({ why }) => why)
    }
    expect(gaps(3, 9, 4, 11, 3, 8)).toEqual([])
    expect(gaps(3, 9, 4, 11, 3, 40)).toEqual(['unknown-direction'])
    expect(gaps(3, 9, 3, 3, 3, 9)).toEqual(['unknown-direction'])
  })
})

test.each([
  [
    'a step of a list beside its axis',
    (k) => ({ sizes: [1, 10, 100], time_ms: { a: [1.25, 2.25, 7.25 * k], b: [1.75, 3.25, 9.25] } }),
  ],
  ['a step of a list in a record', (k) => [{ name: 'a', threads: [1, 2, 4], times: [8.25 * k, 4.25, 2.25] }]],
  ['a cross-validated score', (k) => ({ f1: 0.912, cv_f1_mean: 0.903 / k, cv_f1_std: 0.012 })],
  ['a score beside its namesake', (k) => ({ precision: 0.912 - (k - 1) / 10, avg_precision: 0.953 })],
  ['a section of timings', (k) => ({ latency: { p50_us: 20.25 * k }, results: cases() })],
  ['a score beside statuses that it does not count', (k) => ({ recall: 0.87 / k, results: cases({ status: 'ok' }) })],
  [
    'a key that is a word for metadata',
    (k) => ({ timing: { commit_a: { 1: 1.25 * k, 2: 2.75 }, open: { 1: 3.25, 2: 4.75 } } }),
  ],
])('%s gates', (_, make) => {
  expect(versus(make(1), make(3)).verdict).toBe('fail')
})

describe('a harmless run', () => {
  const run = (k) => ({
    started: 1_770_000_000 + k * 86_400,
    pid: 4000 * k,
    seed: 17 * k,
    load_avg: 0.37 * k,
    git: { dirty: k > 1 },
    config: { timeout_s: 4 * k },
    results: cases({ iterations: 700 * k, min_ms: 3.25 * k, delta_pct: 0.13 * k, histogram: { [k]: 12 } }),
  })

  test('keeps its tick', () => {
    expect(versus(run(1), run(3))).toMatchObject({ ticked: true, warnings: [] })
  })

  test('has what was left out, and why, in inspect', () => {
    const { stdout } = command('inspect', run(1))
    for (const row of ['statistics +min_ms', 'repetition counts +iterations', 'labels +pid, seed', 'settings +config'])
      expect(stdout).toMatch(new RegExp(`^\\$\\S* +${row}$`, 'm'))
  })
})

describe('the comment gives a line that gates and one that silences', () => {
  test.each([
    ['a count that rose', (k) => cases({ launch_count: 37 * k })],
    ['a count that fell', (k) => cases({ launch_count: 111 / k })],
    ['a flag that turned false', (k) => cases({ gates: { typed: k === 1 } })],
    ['a flag that turned true', (k) => cases({ gates: { leaky: k > 1 } })],
    ['a name with a direction', (k) => ({ meta: { index_ms: 731.25 * k, index_time: 1 }, results: cases() })],
    ['a name that was marked', (k) => ({ meta: { index_time: 731.25 * k }, results: cases() })],
    ['a name with the syntax of globs, YAML and Markdown', (k) => cases({ 'a*{b,c}: `#x` <i>': 37 * k })],
    ['a case that is only a number', (k) => ({ results: cases(), stats: { foo: 17.25 * k, bar: 3.25 } })],
    ['a high percentile beside a median', (k) => [{ name: 'a', p50_ms: 12.25, p99_ms: 31.75 * k }]],
    ['a wall clock beside a latency', (k) => [{ name: 'a', latency_ms: 12.25, wall_ms: 731.75 * k }]],
    ['a speed-up beside a time', (k) => cases({ speedup: 3.75 / k })],
  ])('%s', (_, make) => {
    const [baseline, current] = readSides([filesOf(make(1)), filesOf(make(3))]).runs
    const reportWith = (rules) => compare({ baseline, current, config: { threshold: '10%', rules } })
    const comment = render(reportWith([]), 'markdown')
    const [gate, silence, ...others] = Array.from(comment.matchAll(/(`+) ?(- \{ .*? \}) ?\1/g), (found) =>
      load(found[2]),
    )
    expect(comment).not.toMatch(/^### ✅/)
    expect(others).toEqual([])
    expect(reportWith(gate)).toMatchObject({ verdict: 'fail', warnings: [] })
    expect(render(reportWith(silence), 'markdown')).toMatch(/^### ✅/)
  })
})

test.each([
  ['a high percentile that is less than twice as bad', { p99_ms: 31.75 }, { p99_ms: 55.25 }],
  ['a high percentile that is three times better', { p99_ms: 95.25 }, { p99_ms: 31.75 }],
  ['a set-up time that triples', { setup_ms: 31.75 }, { setup_ms: 95.25 }],
])('%s keeps the tick', (_, before, after) => {
  const [baseline, current] = readSides(
    [before, after].map((own) => filesOf([{ name: 'a', p50_ms: 12.25, ...own }])),
  ).runs
  expect(compare({ baseline, current, config: { threshold: '10%' } }).account.checked).toBe(true)
})

describe('rest in a mapping', () => {
  const data = { spills: 3, results: cases({ runs: 5, io: { reads: 7, cached: true } }) }
  const entry = 'records: "$.results[*]", id: name, metrics: [time_ms]'

  test('is off unless it is asked for', () => {
    expect(namesOf(mapped(data, entry))).toEqual(['time_ms'])
  })

  test('shows what is neither read nor ignored', () => {
    const reading = mapped(data, `[{ ${entry}, rest: true, ignore: { effort: [runs] } }, { records: $, rest: true }]`)
    expect([namesOf(reading, 0), namesOf(reading, 2)]).toEqual([['time_ms', 'io.reads', 'io.cached'], ['spills']])
  })

  test('does not make a file of another layout fit', () => {
    expect(() => mapped({ spills: 3 }, `[{ ${entry}, rest: true }, { records: $, rest: true }]`)).toThrow(
      'finds no cases',
    )
  })

  test('gives each side its own fields', () => {
    const files = filesOf([{ name: 'a', old_ms: 1.25, new_ms: 1.75, old_count: 7, new_count: 21 }])
    expect(Object.values(outline(files)).map((line) => line.split('; ')[1])).toEqual(['count 7', 'count 21'])
    expect(readInDetail(files).warnings).toEqual([])
  })
})

describe('rows that differ are not merged', () => {
  test.each([
    [
      'full paths',
      ['a', 'b'].map((file) => ({ name: `/home/me/in/${file}.txt`, ms: 1.25 })),
      ['~/in/a.txt', '~/in/b.txt'],
    ],
    ['a first column with no heading', ',a_ms,b_ms\n10,1.25,2.25\n250,3.25,4.25', ['10', '250']],
    ['versions', 'name,version,ms\na,v1,1.25\na,v2,1.35', ['a/v1', 'a/v2']],
    ["but not a data frame's index", ',name,ms\n0,a,1.25\n1,a,1.35', ['a']],
    ['but not by an outcome', 'name,converged,ms\na,true,1.25\na,false,1.35\nb,true,1.25\nb,false,1.35', ['a', 'b']],
  ])('%s', (_, content, ids) => {
    expect(idsOf(inferred(content))).toEqual(ids)
  })

  test('100.0 is the parameter 100, except in a mapping that does not say so', () => {
    const sweep = (zero) => `name,size,ms\nsort,100${zero},1.25\nsort,200${zero},2.75`
    expect(versus(sweep('.0'), sweep('')).ticked).toBe(true)
    expect(idsOf(mapped(sweep('.0'), 'id: size, metrics: [ms]'))).toEqual(['100.0', '200.0'])
  })

  const log = (dateOf, ...times) => times.map((ms, index) => ({ date: dateOf(index), name: 'a', ms }))
  test.each([
    ['daily', (index) => `2026-03-0${index + 1}`],
    ['daily, in words', (index) => `Mar ${index + 1} 2026 14:26:05 GMT+0200`],
    ['on one day', (index) => `2026-03-01T10:0${index}:00Z`],
  ])('a log that grows %s is judged by its latest run', (_, dateOf) => {
    const before = [1.25, 1.26, 1.24]
    expect(versus(log(dateOf, ...before), log(dateOf, ...before, 3.75)).verdict).toBe('fail')
    expect(versus(log(dateOf, ...before), log(dateOf, ...before, 1.25)).ticked).toBe(true)
  })

  test('each table has the unit and direction of its own heading', () => {
    const lone = lines('## Time (ms)', '', '| Job | Plain |', '|---|---|', '| load | 90.5 |')
    expect(outline({ 'r.md': lone })).toEqual({ load: 'Plain 0.0905 s lower' })
    const table = (heading) => lines(`## ${heading}`, '', '| Job | Plain |', '|---|---|', '| load | 90.5 |', '')
    expect(Object.values(outline({ 'r.md': table('Time (ms)') + table('Points (higher is better)') }))).toEqual([
      'Time (ms) 0.0905 s lower',
      'Points (higher is better) 90.5 higher',
    ])
  })
})

describe('what does not gate, and goes wrong, withholds the tick', () => {
  const ROW = { name: 'a', p50_ms: 1.25, p99_ms: 4.75, residual: 0.317, result: 1904.486 }
  const gapsOf = (changes) => compared([ROW], [{ ...ROW, ...changes }]).account.unchecked.map(({ why }) => why)

  test.each([
    ['a tail that turns null', { p99_ms: null }],
    ['a number of unknown direction that turns null', { residual: null }],
    ['a number of unknown direction that is gone', { residual: undefined }],
    ['a computed result that triples', { result: 5713.458 }],
  ])('%s', (_, changes) => {
    expect(gapsOf(changes)).toEqual([expect.stringMatching(/^(?:no-value|metric-missing|shown-only)$/)])
  })

  test('a computed result that differs in its last digit does not', () => {
    expect(gapsOf({ result: 1904.487 })).toEqual([])
  })
})
