// Declared work, retries and allowed failures.
import { describe, expect, test } from 'vitest'
import { judged, lines, outline, read } from './reading.js'

const printed = (value, unit) => `[${`${value.toPrecision(5)} ${unit} `.repeat(3).trim()}]`
const CRITERION = {
  text: (bytes, ns) => ({
    'out.txt': lines(
      `pack  time:   ${printed(ns / 1000, 'µs')}`,
      `      thrpt:  ${printed((bytes / ns / 2 ** 20) * 1e9, 'MiB/s')}`,
    ),
  }),
  messages: (bytes, ns) => ({
    'out.jsonl': {
      reason: 'benchmark-complete',
      id: 'pack',
      typical: { estimate: ns },
      throughput: [{ per_iteration: bytes, unit: 'bytes' }],
    },
  }),
  folder: (bytes, ns) => ({
    'pack/new/estimates.json': { median: { point_estimate: ns }, median_abs_dev: {} },
    'pack/new/benchmark.json': { full_id: 'pack', throughput: { BytesDecimal: bytes } },
  }),
}

describe.each(Object.entries(CRITERION))("criterion's %s", (_, side) => {
  test.each([
    ['the same work in about the same time', 631_515, 10_137, []],
    ['more work at a higher throughput', 2_000_000, 25_000, []],
    ['the same work three times slower', 631_515, 30_000, ['pack time']],
    ['more work at a far lower throughput', 2_000_000, 120_000, ['pack throughput']],
    ['less work in the same time', 100_000, 10_000, ['pack throughput']],
  ])('%s', (_name, bytes, ns, findings) => {
    expect(judged(side(631_515, 10_000), side(bytes, ns))).toMatchObject({
      findings,
      verdict: findings.length > 0 ? 'fail' : 'pass',
    })
  })
})

test("repeated runs of criterion's console output declare one amount of work", () => {
  const [a, b] = [10_000, 10_137].map((ns) => CRITERION.text(63_151, ns)['out.txt'])
  expect(read({ a, b }, { 'same-id': 'repetitions' }).run.cases[0].metrics[0].work / 63_151).toBeCloseTo(1, 3)
})

const passes = (name, more = '') => `<testcase name="${name}" ${more}/>`
const fails = (name, more = '') => `<testcase name="${name}" ${more}><failure/></testcase>`
const junit = (cases, suite = '', root = '') => ({
  'j.xml': `<testsuites ${root}><testsuite ${suite}>${cases.join('')}</testsuite></testsuites>`,
})

describe('a test that is listed again', () => {
  test('passes if it failed until it passed, with a warning', () => {
    const files = junit([fails('a'), passes('b'), fails('a'), passes('a')], 'failures="2"')
    expect(outline(files)).toEqual({ a: 'pass', b: 'pass' })
    expect(judged(junit([passes('a'), passes('b')]), files)).toMatchObject({
      ticked: true,
      warnings: [expect.stringContaining('a retry')],
    })
  })

  test('fails once if it never passed', () => expect(outline(junit([fails('a'), fails('a')]))).toEqual({ a: 'fail' }))

  test("has its last outcome after pytest's blank attempts", () => {
    const files = junit([passes('a'), passes('a'), passes('b'), passes('b'), fails('b')], 'name="pytest"')
    expect(outline(files)).toEqual({ a: 'pass', b: 'fail' })
  })

  test.each([
    ['on another line', junit([fails('a', 'file="t" line="1"'), passes('a', 'file="t" line="9"')])],
    ['by a runner that lists no retries', junit([fails('a'), passes('a')], '', 'name="jest tests"')],
    ['like all the others in its suite', junit([fails('a'), passes('a'), passes('b'), passes('b')])],
  ])('%s is another test', (_, files) => expect(outline(files)).toMatchObject({ a: 'fail', 'a #2': 'pass' }))

  test('is another test if the baseline has two', () => {
    const result = judged(junit([passes('a'), passes('a')]), junit([fails('a'), passes('a')]))
    expect(result).toMatchObject({ verdict: 'fail', findings: ['a status'], warnings: [] })
  })

  test('in CTRF passes too', () => {
    const tests = ['failed', 'passed'].map((status) => ({ name: 'a', status }))
    expect(outline({ json: { results: { tool: {}, tests } } })).toEqual({ a: 'pass' })
  })

  test("has the outcome that Surefire's marks give", () => {
    const marked = (name, marks) => `<testcase name="${name}">${marks}</testcase>`
    const files = junit([marked('a', '<flakyFailure/>'), marked('b', '<failure/><rerunFailure/>')])
    expect(outline(files)).toEqual({ a: 'pass', b: 'fail' })
  })
})

describe('go test -json', () => {
  const attempt = (...outcomes) => [
    { Action: 'start' },
    ...outcomes.flatMap(([Test, Action]) => [
      { Action: 'run', Test },
      { Action, Test },
    ]),
    { Action: outcomes.some(([, action]) => action === 'fail') ? 'fail' : 'pass' },
  ]
  const [failure, success, other] = [
    ['TestA', 'fail'],
    ['TestA', 'pass'],
    ['TestB', 'pass'],
  ]

  test.each([
    ['a rerun of the failed test', [attempt(failure, other), attempt(failure), attempt(success)], 'pass'],
    ['a rerun that fails', [attempt(failure, other), attempt(failure)], 'fail'],
    ['-count', [attempt(failure, other, success, other)], 'flaky'],
    ['a loop over the whole package', [attempt(failure, other), attempt(success, other)], 'flaky'],
  ])('%s', (_, attempts, status) => {
    const jsonl = lines(...attempts.flat().map((event) => JSON.stringify({ Package: 'm', ...event })))
    expect(outline({ jsonl })).toEqual({ 'm/TestA': status, 'm/TestB': 'pass' })
    expect(read({ jsonl }).run.incomplete).toBeUndefined()
  })
})

describe('a failure that is allowed is a skip', () => {
  const both = (message, element) => `<testcase name="a"><skipped message="${message}"/><${element}/></testcase>`

  test("in Catch2's JUnit", () => {
    expect(read(junit([both('tagged with !mayfail', 'failure')], 'failures="1"')).run.cases[0].status).toBe('skip')
  })

  test('unlike a teardown that fails after a skip', () => {
    expect(outline(junit([both('no GPU', 'error')], 'failures="0" errors="1"'))).toEqual({ a: 'fail' })
  })

  test("in Catch2's XML", () => {
    const xml =
      '<Catch2TestRun><TestCase name="a" tags="[!mayfail]"><Failure>no</Failure><OverallResult success="true"/></TestCase></Catch2TestRun>'
    expect(outline({ xml })).toEqual({ a: 'skip: no' })
  })

  test.each([
    ['1 failed as expected', 'skip'],
    ['1 failed | 1 failed as expected', 'fail'],
  ])("on Catch2's console, if its totals are %s: %s", (totals, status) => {
    const [rule, dots, end] = ['-', '.', '='].map((mark) => mark.repeat(79))
    const text = lines(
      't is a Catch2 v3.5.0 host',
      rule,
      'a',
      rule,
      't.cpp:1',
      dots,
      't.cpp:2: FAILED:',
      '',
      end,
      `test cases: 2 | ${totals}`,
    )
    expect(read({ text }).run.cases).toMatchObject([{ id: 'a', status }])
  })
})
