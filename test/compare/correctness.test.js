import { describe, expect, test } from 'vitest'
import { judge, metric, outcomes, rowsOfOne, time } from '../support/runs.js'

const status = (value) => ({ status: value })
const output = (value, extra) => ({ output: value, ...extra })

describe('status', () => {
  test.each([
    ['pass', 'fail', 'regressed'],
    ['pass', 'flaky', 'regressed'],
    ['skip', 'fail', 'regressed'],
    ['flaky', 'fail', 'suspect'],
    ['fail', 'pass', 'improved'],
    ['fail', 'fail', 'unchanged'],
    ['fail', 'flaky', 'unchanged'],
    ['flaky', 'pass', 'unchanged'],
    ['pass', 'skip', 'suspect'],
    ['skip', 'pass', 'added'],
  ])('%s to %s is %s', (was, now, expected) =>
    expect(rowsOfOne(status(was), status(now)).status.outcome).toBe(expected),
  )

  test('a new case that fails regresses, unless there is no baseline at all', () => {
    expect(outcomes(judge({ a: 1 }, { a: 1, b: status('fail') })).b).toBe('regressed')
    expect(judge(undefined, { b: status('fail') }).verdict).toBe('no-baseline')
  })

  test("the reason is the case's own message", () => {
    expect(rowsOfOne(status('pass'), { status: 'fail', message: 'output mismatch' }).status.reason).toBe(
      'output mismatch',
    )
  })

  test('two spells of failure make a case flaky; one long spell does not', () => {
    const after = (...past) => rowsOfOne(status('pass'), status('fail'), { history: past.map(status) }).status.outcome
    expect(after('fail', 'pass', 'fail')).toBe('suspect')
    expect(after('pass', 'fail', 'skip', 'fail', 'pass')).toBe('regressed')
  })

  test('a rule, or passing when remeasured, excuses a failure', () => {
    const failing = (options) => rowsOfOne(status('pass'), status('fail'), options).status.outcome
    expect(failing({ rules: [{ case: 'a', flaky: true }] })).toBe('suspect')
    expect(failing({ remeasured: [status('pass')] })).toBe('suspect')
    expect(failing({ remeasured: [status('fail')] })).toBe('regressed')
  })

  test('a failure in the second measurement alone is shown', () => {
    expect(rowsOfOne(100, 100, { remeasured: [status('fail')] }).status.outcome).toBe('suspect')
  })

  test("a failed baseline's timing is not a baseline", () => {
    expect(rowsOfOne({ status: 'fail', metrics: [time(0)] }, 100).time.outcome).toBe('added')
  })
})

describe('output', () => {
  const changed = (options) => rowsOfOne(output('x'), output('y'), options).output.outcome

  test('a change regresses', () => expect(changed()).toBe('regressed'))

  test('an output that varies in repetitions, history or a second measurement is suspect', () => {
    expect(rowsOfOne(output(['x', 'z']), output('y')).output.outcome).toBe('suspect')
    expect(changed({ history: ['x', 'z', 'x'].map((value) => output(value)) })).toBe('suspect')
    expect(changed({ remeasured: [output('x')] })).toBe('suspect')
  })

  test('one lasting change in history does not excuse the next', () => {
    expect(changed({ history: ['w', 'w', 'x', 'x'].map((value) => output(value)) })).toBe('regressed')
  })

  test('other work, or an output that does not gate, never fails', () => {
    expect(rowsOfOne(output('x', { work: 1 }), output('y', { work: 2 })).output.outcome).toBe('incomparable')
    expect(rowsOfOne(output('x'), output('y', { gateOutput: false })).output.outcome).toBe('suspect')
  })

  test('faster and wrong is not improved', () => {
    const rows = rowsOfOne(output('x', { metrics: [time(100)] }), output('y', { metrics: [time(10)] }))
    expect([rows.output.outcome, rows.time.outcome]).toEqual(['regressed', 'incomparable'])
  })
})

describe('numerical error', () => {
  const error = (value, tolerance = 1e-3) => ({
    status: 'pass',
    metrics: [metric('diff', undefined, value, { tolerance })],
  })

  test.each([
    [1e-6, 2e-3, 'regressed'],
    [1e-6, [1e-6, 1e-6, -2e-3], 'regressed'],
    [1e-6, 3e-6, 'unchanged'],
    [1e-6, 5e-4, 'suspect'],
    [0, 1e-9, 'unchanged'],
    [2e-3, 3e-3, 'unchanged'],
    [2e-3, 1, 'suspect'],
    [2e-3, 1e-4, 'improved'],
  ])('%s to %s is %s', (was, now, expected) => expect(rowsOfOne(error(was), error(now)).diff.outcome).toBe(expected))

  test('a tolerance of zero allows nothing', () => {
    expect(rowsOfOne(error(0, 0), error(0, 0)).diff.outcome).toBe('unchanged')
    expect(rowsOfOne(error(0, 0), error(1e-9, 0)).diff.outcome).toBe('regressed')
  })

  test('raising the tolerance to fit is shown', () => {
    expect(rowsOfOne(error(9e-4), error(2e-3, 1e-2)).diff.outcome).toBe('suspect')
  })
})

describe('scores', () => {
  const accuracy = (value, spread) => metric('accuracy', undefined, value, { spread })

  test('a fall of 5% is a correctness regression, beyond any reported error', () => {
    expect(rowsOfOne(accuracy(0.8), accuracy(0.75)).accuracy).toMatchObject({
      outcome: 'regressed',
      area: 'correctness',
    })
    expect(rowsOfOne(accuracy(0.8), accuracy(0.78)).accuracy.outcome).toBe('unchanged')
    expect(rowsOfOne(accuracy(0.8, 0.04), accuracy(0.75, 0.04)).accuracy.blocking).toBe(false)
  })

  test('a score that history shows to be repeatable gates at 2%', () => {
    const history = [accuracy(0.8), accuracy(0.8)]
    expect(rowsOfOne(accuracy(0.8), accuracy(0.78), { history }).accuracy.outcome).toBe('regressed')
  })
})

describe('missing', () => {
  const before = { kept: 1, gone: 1, skipped: status('pass') }
  const after = { kept: 1, skipped: status('skip') }

  test('warn shows lost cases and passes', () => {
    const report = judge(before, after)
    expect(outcomes(report)).toEqual({ kept: 'unchanged', gone: 'removed', skipped: 'suspect' })
    expect(report.verdict).toBe('pass')
  })

  test('fail counts each lost case once', () => {
    expect(judge(before, after, { missing: 'fail' })).toMatchObject({ verdict: 'fail', summary: { regressions: 2 } })
  })

  test('ignore says nothing, and a rule can narrow either', () => {
    expect(outcomes(judge(before, after, { missing: 'ignore' }))).toEqual({ kept: 'unchanged', skipped: 'unchanged' })
    expect(judge(before, after, { rules: [{ case: 'gone', missing: 'fail' }] }).summary.regressions).toBe(1)
  })

  test('a case that stops reporting numbers is missing too', () => {
    expect(rowsOfOne(100, status('pass')).time).toMatchObject({ outcome: 'removed', missing: true })
  })

  test('two runs with no case in common say so', () => {
    expect(judge({ a: 1 }, { b: 1 }).warnings).toEqual([expect.stringContaining('Nothing was compared')])
  })
})
