// Each test reads a step from a report, follows it, and checks that it did what it said.
// test/backtest/suggest.test.js does the same for suggested rules.
import { load } from 'js-yaml'
import { describe, expect, test } from 'vitest'
import { render } from '../../src/index.ts'
import { longerLimits } from '../../src/measure/longer.ts'
import { planSchema } from '../../src/measure/plan.ts'
import { outcome, serialTest } from '../action/support.js'
import { edited, MEASURE, proposal, SLOWER, slower, USUAL } from '../measure/project.js'
import { deltagate, scratch } from '../support/command.js'
import { headlineOf, judge, metric, run, time } from '../support/runs.js'

describe('the command', () => {
  test.each([
    ['--rounds', '2', MEASURE],
    ['--time-limit', '2s', `sleep 0.3; ${MEASURE}`],
  ])(
    'a higher %s decides a case',
    (flag, tight, command) => {
      const { folder } = slower()
      const { stdout } = deltagate(folder, 'run', flag, tight, command)
      const [, advised, value] = /To decide, .* (--\S+) (\w+)\./.exec(stdout)
      expect(advised).toBe(flag)
      expect(stdout).not.toMatch(/deltagate run|--history|--remeasured|pair-when/)
      expect(deltagate(folder, 'run', advised, value, command).stdout).toMatch(/^1 speed regression\n/)
    },
    60_000,
  )

  test('a rule lets a paired slowdown pass when it is measured again', () => {
    const made = slower()
    const [rule] = /- \{ case.*/.exec(deltagate(made.folder, 'run', MEASURE).stdout)
    made.write(`rules:\n  - { case: '*', threshold: 1% }\n  ${rule}\n`, 'deltagate.yml')
    expect(deltagate(made.folder, 'run', MEASURE).stdout).toMatch(/^No regression found · slowdowns/)
  })

  test('more runs with --history, or `deltagate run`, show smaller slowdowns', () => {
    const folder = scratch({
      'deltagate.yml': 'same-machine: false',
      ...Object.fromEntries([10, 10.1, 9.9, 10].map((ms, i) => [`${i}.json`, run({ a: ms })])),
    })
    const { stdout } = deltagate(folder, 'compare', '2.json', '3.json')
    expect(stdout).toContain('give 2 more base-branch runs with --history, or measure both commits with deltagate run.')
    const history = ['--history', '0.json', '--history', '1.json']
    expect(deltagate(folder, 'compare', ...history, '2.json', '3.json').stdout).toMatch(
      /^No regression found · slowdowns/,
    )
    const sameSpeed = edited({ 'deltagate.yml': 'same-machine: false' }, { 'times.txt': USUAL })
    expect(deltagate(sameSpeed.folder, 'run', MEASURE).stdout).toMatch(/^No regression found · slowdowns/)
  })

  test('--remeasured settles a spike, and is not advised again', () => {
    const folder = scratch({ 'a.json': run({ a: 10 }), 'b.json': run({ a: 30 }), 'c.json': run({ a: 10 }) })
    expect(deltagate(folder, 'compare', 'a.json', 'b.json').stdout).toContain('with --remeasured.')
    const { status, stdout } = deltagate(folder, 'compare', 'a.json', 'b.json', '--remeasured', 'c.json')
    expect([status, stdout.includes('--remeasured')]).toEqual([0, false])
  })
})

describe('the action', () => {
  serialTest('a higher `rounds` decides a case', async ({ hub }) => {
    const { step, start } = proposal(hub, SLOWER)
    await step(start(), { rounds: '2' })
    const [, input] = /To decide, .* `(.*)`\./.exec(hub.comments[0].body)
    expect(outcome(await step(start(), { rounds: String(load(input).rounds) }))).toBe('fail 1')
    expect(hub.comments[0].body).not.toMatch(/undecided|pair-when/i)
  })

  serialTest('`run` in place of `baseline-path` settles a spike', async ({ hub }) => {
    const result = (ns) => `BenchmarkSort-2 100 ${ns} ns/op\nPASS\n`
    const { step, start } = proposal(hub, USUAL, undefined, {
      files: { 'was.txt': result(500), 'now.txt': result(1500) },
    })
    expect(outcome(await step(start(), { run: '', path: 'now.txt', 'baseline-path': 'was.txt' }))).toBe('fail 1')
    expect(hub.comments[0].body).toContain('`run` and `pair-when: in-doubt` in place of `baseline-path`.')
    expect(outcome(await step(start(), { 'pair-when': 'in-doubt' }))).toBe('pass 0')
  })
})

describe('the settings', () => {
  test('three samples, or a lower threshold, show smaller slowdowns', () => {
    const samples = { a: [10, 10.1, 10.2] }
    expect(render(judge({ a: 10 }, { a: 10 }), 'text')).toContain('take three or more samples of each case')
    expect(render(judge(samples, samples, { threshold: '80%' }), 'text')).toContain('lower threshold or min-change')
    expect(headlineOf(judge(samples, samples))).toMatch(/^✅/)
  })

  test('`renames` or `missing: ignore` clears a case that is gone', () => {
    const verdictWith = (config) => judge({ a: 10, b: 10 }, { a: 10, c: 10 }, { missing: 'fail', ...config })
    expect(render(verdictWith({}), 'text')).toContain('Use renames, or a rule with missing: ignore.')
    expect(verdictWith({ renames: { b: 'c' } }).verdict).toBe('pass')
    expect(verdictWith({ rules: [{ case: 'b', missing: 'ignore' }] }).verdict).toBe('pass')
  })

  test.each([
    ['of unknown direction', (value) => metric('wobble', undefined, value)],
    ['that is watched', (value) => metric('p99', 'ms', value, { gate: false, watch: true })],
  ])('one rule makes a number %s gate, and the other silences it', (_, number) => {
    const side = (value) => ({ a: { metrics: [time([10, 10.1, 10.2]), number(value)] } })
    const [gate, silence] = render(judge(side(1), side(3)), 'text').match(/- \{.*?\}/g)
    expect(judge(side(1), side(3), { rules: load(gate) }).verdict).toBe('fail')
    expect(headlineOf(judge(side(1), side(3), { rules: load(silence) }))).toMatch(/^✅/)
  })
})

test.each([
  [{}, { rounds: '200', 'time-limit': '30m' }],
  [
    { rounds: '2', 'time-limit': '20s' },
    { rounds: '100', 'time-limit': '15m' },
  ],
  [
    { rounds: '800', 'time-limit': '1.5h' },
    { rounds: '1000', 'time-limit': '180m' },
  ],
  [{ rounds: '1000' }, { 'time-limit': '30m' }],
])('the limits %j are raised to %j, which are accepted', (given, longer) => {
  const plan = planSchema.parse({ run: 'make', ...given })
  expect(longerLimits(plan)).toEqual(longer)
  expect(planSchema.safeParse({ ...plan, ...longer }).success).toBe(true)
})
