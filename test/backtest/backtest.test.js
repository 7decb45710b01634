import { expect, test } from 'vitest'
import { load } from 'js-yaml'
import { backtest, trend } from '../../src/index.ts'
import { deltagate, scratch } from '../support/command.js'
import { run, steadyRuns } from '../support/runs.js'

const SUITE = { parse: 10, render: 20, encode: 30, decode: 40, 'io{*}': 50, sort: 60 }

// `render` gets 50% slower for good at run 20; `io{*}` spikes at run 12; `net` fails once, at run 25.
const runs = steadyRuns(SUITE, 30).map((cases, i) =>
  run({
    ...cases,
    render: cases.render * (i >= 20 ? 1.5 : 1),
    'io{*}': cases['io{*}'] * (i === 12 ? 1.8 : 1),
    net: { status: i === 25 ? 'fail' : 'pass' },
  }),
)
const failures = ({ replays }) =>
  replays.filter(({ failed }) => failed).map((replay) => [replay.run, replay.falseAlarm])

test('tells false alarms from lasting changes', () => {
  const result = backtest({ runs })
  expect(failures(result)).toEqual([
    [12, true],
    [20, false],
    [25, true],
  ])
  expect(result.lastingChanges).toMatchObject([{ case: 'render', run: 20 }])
  expect(Math.abs(result.lastingChanges[0].changePercent - 50)).toBeLessThan(3)
})

/** Steady runs in which `factors[id][run]` scales a case. */
const scaled = (factors) =>
  steadyRuns(SUITE, 30).map((cases, i) =>
    run(Object.fromEntries(Object.entries(cases).map(([id, value]) => [id, value * (factors[id]?.(i) ?? 1)]))),
  )
const verdicts = ({ replays }, at) =>
  Object.fromEntries(replays[at - 1].alarms.map((alarm) => [alarm.case, alarm.lasted]))

test("the lasting changes are the trend's", () => {
  expect(backtest({ runs }).lastingChanges).toEqual(trend({ runs }).changes)
})

test('an alarm lasted if it began a lasting change, though its own run overshot', () => {
  const result = backtest({ runs: scaled({ parse: (i) => (i < 20 ? 1 : i === 20 ? 4 : 1.5) }) })
  expect(result.lastingChanges).toMatchObject([{ case: 'parse', run: 20 }])
  expect([failures(result), verdicts(result, 20), result.rules]).toEqual([[[20, false]], { parse: true }, []])
})

test('a spike in a run that rightly failed is not counted as a false alarm', () => {
  const result = backtest({ runs: scaled({ parse: (i) => (i < 20 ? 1 : 1.5), sort: (i) => (i === 20 ? 2 : 1) }) })
  expect([failures(result), verdicts(result, 20)]).toEqual([[[20, false]], { parse: true, sort: false }])
  expect([result.metrics.filter(({ falseAlarms }) => falseAlarms > 0), result.rules]).toEqual([[], []])
})

test('an alarm that too few runs have kept is neither lasting nor false', () => {
  const result = backtest({ runs: scaled({ parse: (i) => (i < 28 ? 1 : 1.5) }) })
  expect([result.lastingChanges, failures(result)]).toEqual([[], [[28, false]]])
  expect(verdicts(result, 28)).toStrictEqual({ parse: undefined })
})

test('ranks cases by noise, and says what each can detect', () => {
  const { metrics } = backtest({ runs })
  expect(metrics[0]).toMatchObject({ case: 'io{*}', falseAlarms: 1 })
  const detectable = (id) => metrics.find((metric) => metric.case === id).detectablePercent
  expect(detectable('parse')).toBeGreaterThanOrEqual(2)
  expect(detectable('parse')).toBeLessThan(25)
})

test('pasting the suggested rules removes the false alarms and keeps the real one', () => {
  const result = backtest({ runs, config: load(backtest({ runs }).rulesYaml) })
  expect(failures(result)).toEqual([[20, false]])
  expect(result).toMatchObject({ warnings: [], rules: [] })
})

test('runs out of order give a warning', () => {
  const dated = ['2026-03-02', '2026-03-01'].map((time) => run(SUITE, { time }))
  expect(backtest({ runs: dated }).warnings).toEqual([expect.stringContaining('oldest first')])
})

test.each(['text', 'markdown', 'json', 'html'])('the command writes a %s report and exits 0', (kind) => {
  const files = Object.fromEntries(runs.map((each, i) => [`run-${i}.json`, each]))
  const { status, stdout } = deltagate(scratch(files), 'backtest', ...Object.keys(files), '--report', kind)
  expect(status).toBe(0)
  expect(stdout).toContain('rules:')
  expect(stdout).toContain('run-20.json')
})
