import { expect } from 'vitest'
import { filesOf, measured, outcome, propose, pushSteadyRuns, regressed, test, TRIPLED } from './support.js'

const inputs = { artifact: 'bench-*' }
const SLOW_MACHINE = { load: 5, query: 20, save: 12, sort: 80 }

test('a matrix gets one comment and one check, like against like, and a missing leg is named', async ({ hub }) => {
  hub.push({ ...measured({}, 'bench-x64'), ...measured(SLOW_MACHINE, 'bench-arm'), ...measured({}, 'bench-riscv') })
  const run = propose(hub, { ...measured(TRIPLED, 'bench-x64'), ...measured(SLOW_MACHINE, 'bench-arm') })
  const step = await hub.step(run, { inputs })
  expect(regressed(step)).toEqual(['bench-x64 query'])
  expect(step.report.missingVariants).toEqual(['bench-riscv'])
  expect(hub.checks).toHaveLength(1)
  expect(hub.comments).toMatchObject([{ body: expect.stringContaining('bench-riscv') }])
})

test('a leg that the baseline run lacks falls back to the last run that had it', async ({ hub }) => {
  const older = hub.push({ ...measured({}, 'bench-arm'), ...measured({}, 'bench-retired') })
  for (let i = 0; i < 3; i++) hub.push(measured({}, 'bench-x64'))
  const run = propose(hub, { ...measured({}, 'bench-x64'), ...measured(TRIPLED, 'bench-arm') })
  const { report } = await hub.step(run, { inputs: { ...inputs, history: 1 } })
  expect(report.rows[0]).toMatchObject({ variant: 'bench-arm', outcome: 'regressed', baselineCommit: older.sha })
  expect(report.missingVariants).toEqual([])
})

test("a glob makes even one match a variant, and never matches the action's own artifacts", async ({ hub }) => {
  await hub.step(hub.push(measured({}, 'bench (linux)')), { inputs: { artifact: '*' } })
  const run = propose(hub, { ...measured(TRIPLED, 'bench (linux)'), ...measured({}, 'deltagate.report.other') })
  expect(regressed(await hub.step(run, { inputs: { artifact: '*' } }))).toEqual(['bench (linux) query'])
  expect(regressed(await hub.step(run, { inputs: { artifact: 'bench (*)' } }))).toEqual(['bench (linux) query'])
})

test('baseline-artifact lines up by what the * matches, or says that it cannot', async ({ hub }) => {
  hub.push({ ...measured({}, 'x64-nightly'), ...measured(SLOW_MACHINE, 'arm-nightly') })
  const run = propose(hub, { ...measured(TRIPLED, 'bench-x64'), ...measured(SLOW_MACHINE, 'bench-arm') })
  const step = await hub.step(run, { inputs: { ...inputs, 'baseline-artifact': '*-nightly' } })
  expect(regressed(step)).toEqual(['bench-x64 query'])
  expect(step.report.summary.comparedCases).toBe(8)
  expect(outcome(await hub.step(run, { inputs: { ...inputs, 'baseline-artifact': 'x64-nightly' } }))).toBe('error 1')
})

test('a case may move between shards, and the shards may change', async ({ hub }) => {
  hub.push({ 'bench-1': filesOf({ a: 1, b: 1 }), 'bench-2': filesOf({ c: 1 }), 'bench-3': filesOf({ d: 1 }) })
  const run = propose(hub, { 'bench-1': filesOf({ a: 1, d: 1 }), 'bench-2': filesOf({ b: 3, c: 1 }) })
  const step = await hub.step(run, { inputs: { ...inputs, config: 'shards: true' } })
  expect(regressed(step)).toEqual(['b'])
  expect(step.report.rows).toHaveLength(4)
  expect(step.report.warnings).toEqual([])
})

test('a shard that took its cases with it is named', async ({ hub }) => {
  hub.push({ 'bench-1': filesOf({ a: 1 }), 'bench-2': filesOf({ b: 1 }) })
  const step = await hub.step(propose(hub, { 'bench-1': filesOf({ a: 1 }) }), {
    inputs: { ...inputs, config: 'shards: true' },
  })
  expect(step.report.warnings).toEqual([expect.stringContaining('`bench-2` has no results')])
})

test('a shard that the baseline run lacks is fetched from an older run, whatever the budget', async ({ hub }) => {
  const shards = (length, last = 1) =>
    Object.fromEntries(
      Array.from({ length }, (_, i) => [`bench-${i}`, filesOf({ [`case ${i}`]: i === 24 ? last : 1 })]),
    )
  hub.push(shards(25))
  hub.push(shards(24))
  const step = await hub.step(propose(hub, shards(25, 3)), { inputs: { ...inputs, config: 'shards: true' } })
  expect(regressed(step)).toEqual(['case 24'])
})

test("a leg's baseline is looked for beyond the budget for history", async ({ hub }) => {
  hub.push(measured({}, 'bench-arm'))
  pushSteadyRuns(hub, 50, ['bench-x64'])
  for (let i = 0; i < 100; i++) propose(hub, measured({}, 'bench-x64'))
  const run = propose(hub, { ...measured({}, 'bench-x64'), ...measured(TRIPLED, 'bench-arm') })
  expect(regressed(await hub.step(run, { inputs }))).toEqual(['bench-arm query'])
})

test('an unreadable leg is an error that names it', async ({ hub }) => {
  const run = propose(hub, { ...measured({}, 'bench-x64'), 'bench-arm': { 'results.json': '' } })
  expect((await hub.step(run, { inputs })).report.error).toMatch(/^bench-arm: results.json is empty/)
})

test('a shard that the baseline run lacks is fetched although the window is full', async ({ hub }) => {
  hub.push({ 'bench-1': filesOf({ a: 1 }), 'bench-2': filesOf({ b: 1 }) })
  for (let i = 0; i < 45; i++) hub.push({ 'bench-1': filesOf({ a: 1 }) })
  const run = propose(hub, { 'bench-1': filesOf({ a: 1 }), 'bench-2': filesOf({ b: 3 }) })
  const step = await hub.step(run, { inputs: { ...inputs, config: 'shards: true', history: 2 } })
  expect(regressed(step)).toEqual(['b'])
})

test("a leg's inferred column that became NaN is still held to its budget", async ({ hub }) => {
  const table = (accuracy) => ({
    'bench-a': { 'r.csv': `name,time_ms,accuracy\nsmall,5.5,${accuracy}\nlarge,9.5,${accuracy}\n` },
  })
  hub.push(table(0.9))
  const config = 'rules: [{ metric: accuracy, min: 0.5 }]'
  const step = await hub.step(propose(hub, table('NaN')), { inputs: { ...inputs, config } })
  expect(regressed(step)).toEqual(['bench-a small', 'bench-a large'])
})

test('a run whose shards all had nothing to run is no baseline', async ({ hub }) => {
  const shards = (text) => ({ 'bench-0': { 'out.txt': `${text}PASS\nok  \texample.org/p\t0.1s\n` } })
  const timed = (ns) => shards(`pkg: example.org/p\nBenchmarkA-4\t1000\t${ns} ns/op\n`)
  const measuredRun = hub.push(timed(100))
  hub.push(shards(''))
  const step = await hub.step(propose(hub, timed(300)), { inputs: { ...inputs, config: 'shards: true' } })
  expect(step.report).toMatchObject({ verdict: 'fail', baseline: { commit: measuredRun.sha, commitsBack: 1 } })
})
