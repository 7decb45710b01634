import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import manifest from '../../package.json' with { type: 'json' }
import { deltagate, ROOT, scratch } from '../support/command.js'
import { run, steadyRuns } from '../support/runs.js'

const SUITE = { parse: 10, render: 20, encode: 30, decode: 40 }
const FILES = {
  'base.json': run(SUITE),
  'slow.json': run({ ...SUITE, parse: 30 }),
  'slower.json': run({ ...SUITE, parse: 13 }),
}
const ARMS = {
  'arms.csv': 'name,build,time_ms\nparse,gcc,10\nparse,clang,30\nparse,icc,11\n',
  'deltagate.yml': 'read: [{ records: "$[*]", id: name, arm: build, metrics: { time_ms: {} } }]',
}

describe('compare', () => {
  test('exits 0 when nothing gates and 1 on a regression, with the report on standard output', () => {
    const folder = scratch(FILES)
    expect(deltagate(folder, 'compare', 'base.json', 'base.json')).toMatchObject({ status: 0, stderr: '' })
    const { status, stdout, stderr } = deltagate(folder, 'compare', 'base.json', 'slow.json')
    expect([status, stderr]).toEqual([1, ''])
    expect(stdout).toMatch(/parse.*200% slower.*10\.0 ms.*30\.0 ms/)
  })

  test('a flag beats the settings file, which is found by its name', () => {
    const folder = scratch({ ...FILES, 'deltagate.yml': 'threshold: 20%' })
    const status = (...flags) => deltagate(folder, 'compare', 'base.json', 'slower.json', ...flags).status
    expect([status(), status('--threshold', '40%'), status('--fail-on', 'none')]).toEqual([1, 0, 0])
  })

  test('history gates a small slowdown, and a second measurement clears it', () => {
    const history = Object.fromEntries(steadyRuns(SUITE, 10).map((cases, i) => [`h${i}.json`, run(cases)]))
    const folder = scratch({ ...FILES, ...history })
    const args = ['compare', 'base.json', 'slower.json', ...Object.keys(history).flatMap((file) => ['--history', file])]
    expect(deltagate(folder, ...args).status).toBe(1)
    expect(deltagate(folder, ...args, '--remeasured', 'base.json').status).toBe(0)
  })

  test.each([
    ['json', /"verdict": "fail"/],
    ['markdown', /^### /],
    ['html', /^<!doctype html>/i],
  ])('--report %s --output writes a file', (kind, pattern) => {
    const folder = scratch(FILES)
    const result = deltagate(folder, 'compare', 'base.json', 'slow.json', '--report', kind, '--output', 'out/report')
    expect(result).toMatchObject({ status: 1, stdout: '' })
    expect(readFileSync(join(folder, 'out/report'), 'utf8')).toMatch(pattern)
  })

  test('compares two arms of one file, or lists them', () => {
    const folder = scratch(ARMS)
    expect(deltagate(folder, 'compare', 'arms.csv', '--arms', 'gcc,clang').status).toBe(1)
    expect(deltagate(folder, 'compare', 'arms.csv', '--arms', 'clang,gcc').status).toBe(0)
    for (const flags of [[], ['--arms', 'gcc,msvc']]) {
      const { status, stderr } = deltagate(folder, 'compare', 'arms.csv', ...flags)
      expect([status, stderr]).toEqual([2, expect.stringContaining('gcc, clang, icc')])
    }
  })

  test('one file is checked against budgets', () => {
    const folder = scratch({ ...FILES, 'deltagate.yml': 'rules: [{ case: parse, max: 20ms }]' })
    expect(['base.json', 'slow.json'].map((file) => deltagate(folder, 'compare', file).status)).toEqual([0, 1])
  })

  test('a baseline in an older layout gives no-baseline, with the reason', () => {
    const folder = scratch({
      'old.json': { timings: { parse: 1 } },
      'new.json': { results: [{ name: 'parse', time_ms: 1 }] },
      'deltagate.yml': 'read: [{ records: "$.results[*]", id: name, metrics: { time_ms: {} } }]',
    })
    const report = JSON.parse(deltagate(folder, 'compare', 'old.json', 'new.json', '--report', 'json').stdout)
    expect(report).toMatchObject({ verdict: 'no-baseline', warnings: [expect.stringContaining('old.json')] })
  })

  test('names cannot command a terminal or a log, in any report', () => {
    const id = '\u001b[2J\u009b1m\n::error::x ##[error]y'
    const folder = scratch({ 'a.json': run({ [id]: 1 }), 'b.json': run({ [id]: 3 }) })
    const report = (kind) => deltagate(folder, 'compare', 'a.json', 'b.json', '--report', kind).stdout
    for (const text of ['text', 'markdown', 'json'].map(report)) {
      expect(['\u001b', '\u009b', '##[', '\n::'].filter((command) => text.includes(command))).toEqual([])
    }
    expect(JSON.parse(report('json')).rows[0].case).toBe(id)
  })
})

test('inspect --report json prints a native run that reads back the same', () => {
  const folder = scratch({ 'go.txt': 'BenchmarkParse-8 \t 100 \t 990 us/op \t 3 allocs/op\n' })
  deltagate(folder, 'inspect', 'go.txt', '--report', 'json', '--output', 'native.json')
  const native = JSON.parse(readFileSync(join(folder, 'native.json'), 'utf8'))
  expect(native.cases[0].metrics[0]).toMatchObject({ name: 'time', unit: 's', better: 'lower', samples: [0.00099] })
  expect(JSON.parse(deltagate(folder, 'inspect', 'native.json', '--report', 'json').stdout)).toEqual(native)
})

test('--help and --version', () => {
  expect(deltagate(ROOT, '--version')).toMatchObject({ status: 0, stdout: `${manifest.version}\n` })
  expect(deltagate(ROOT, '--help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/compare.*inspect.*backtest/s),
  })
})

test.each([
  [['compare', 'base.json', 'absent.json'], /absent\.json does not exist/],
  [['compare', 'dir/empty.json', 'base.json'], /dir\/empty\.json.*empty/],
  [['compare', 'base.json', 'cut.json'], /cut\.json/],
  [['compare', 'base.json', 'none.json'], /none\.json has no cases/],
  [['compare', 'base.json'], /only one side/],
  [['compare', 'base.json', 'base.json', '--threshold', '5'], /such as 5%/],
  [['compare', 'base.json', 'base.json', '--config', 'typo.yml'], /typo\.yml.*did you mean "threshold"/],
  [['compare', 'base.json', 'base.json', '--arms', 'a,b'], /one path/],
  [['compare', 'base.json', 'base.json', '--treshold', '5%'], /Did you mean --threshold/],
  [['compare', 'base.json', 'base.json', '--output', 'dir'], /Cannot write dir/],
  [['backtest', 'base.json'], /at least two runs/],
  [[], /Usage/],
])('%j is an error that names its cause', (args, message) => {
  const cut = JSON.stringify(run(SUITE)).slice(0, 90)
  const bad = { 'dir/empty.json': '', 'cut.json': cut, 'none.json': run({}), 'typo.yml': 'treshold: 5%' }
  const { status, stdout, stderr } = deltagate(scratch({ ...FILES, ...bad }), ...args)
  expect([status, stdout]).toEqual([2, ''])
  expect(stderr).toMatch(message)
  expect(stderr).not.toMatch(/^\s+at /m)
})
