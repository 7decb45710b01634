// Stored history across a change in the way that results are read.
import { expect } from 'vitest'
import { amend, carriedBy, downloadsOf, expireResults, pushCarried } from './carried.js'
import {
  A_THIRD_SLOWER,
  commitsOf,
  filesOf,
  historyCommits,
  measured,
  outcome,
  propose,
  regressed,
  RESULTS,
  test,
} from './support.js'

const TIMES = [10, 10.02, 9.99, 10.01, 9.98]
const records = (time, more) => ({
  [RESULTS]: {
    'r.json': [
      { name: 'scan', size: 64, time_ms: time, p99_ms: time * 3, ...more },
      { name: 'seek', size: 8, time_ms: 4, p99_ms: 7, ...more },
    ],
  },
})
const reading = (metrics, id = 'name') => ({
  inputs: { config: `read: [{ records: "$[*]", id: ${id}, metrics: { ${metrics} } }]` },
})

/** Five runs in one carried history. Only the last still has its raw artifact. */
async function pushRecords(hub, options, more) {
  const runs = TIMES.map((time) => hub.push(records(time, more)))
  await hub.step(runs.at(-1), options)
  for (const run of runs.slice(0, -1)) hub.artifactOf(run, RESULTS).expired = true
  return runs
}

test('a new field keeps the history, and the next push settles it', async ({ hub }) => {
  const runs = await pushRecords(hub)
  const more = { rss_mb: 5 }
  const first = await hub.step(propose(hub, records(13, more)))
  runs.push(hub.push(records(10, more)))
  await hub.step(runs.at(-1))
  const next = await hub.step(propose(hub, records(13, more)))
  expect([outcome(first), outcome(next)]).toEqual(['fail 1', 'fail 1'])
  expect([historyCommits(next), next.report.warnings, next.requests.length]).toEqual([commitsOf(runs), [], 9])
})

test.for([
  ['format', { config: 'format: native' }],
  ['same-id', { config: 'same-id: repetitions' }],
  ['shards', { config: 'shards: true' }],
  ['artifact', { artifact: 'renamed' }],
])('a change of %s keeps the history when all raw artifacts have expired', async ([, inputs], { hub }) => {
  const runs = await pushCarried(hub, 5)
  expireResults(hub)
  const first = await hub.step(propose(hub, measured(A_THIRD_SLOWER, inputs.artifact)), { inputs })
  expect([regressed(first), historyCommits(first)]).toEqual([['query'], commitsOf(runs)])
  expect(first.report.warnings).toEqual([expect.stringContaining('read in another way')])

  runs.push(...(await pushCarried(hub, 1, { names: [inputs.artifact ?? RESULTS], inputs })))
  const next = await hub.step(propose(hub, measured(A_THIRD_SLOWER, inputs.artifact)), { inputs })
  expect([regressed(next), historyCommits(next), next.report.warnings]).toEqual([['query'], commitsOf(runs), []])
})

test('another revision of the readers keeps the history', async ({ hub }) => {
  const runs = await pushRecords(hub)
  amend(hub, runs.at(-1), { readings: [{ ...carriedBy(hub, runs.at(-1)).readings[0], reader: 0 }] })
  const step = await hub.step(propose(hub, records(13)))
  expect([outcome(step), historyCommits(step), downloadsOf(step)]).toEqual(['fail 1', commitsOf(runs), 2])
})

test('history follows a file from inference to a reader of its own', async ({ hub }) => {
  const tasks = (time) => ({
    [RESULTS]: {
      'r.json': [time, 4.25].map((p50, index) => ({
        name: `task ${index}`,
        timestampProviderName: 'now',
        latency: { p50 },
      })),
    },
  })
  const runs = TIMES.map((time) => hub.push(tasks(time)))
  await hub.step(runs.at(-1), reading('latency.p50: { unit: ms }', '[{ text: latency }, name]'))
  for (const run of runs.slice(0, -1)) hub.artifactOf(run, RESULTS).expired = true
  const { report } = await hub.step(propose(hub, tasks(13)))
  expect(report.rows[0]).toMatchObject({ case: 'task 0', metric: 'time', outcome: 'regressed' })
  expect(report.rows[0].history).toHaveLength(5)
})

test('a corrected unit converts the history', async ({ hub }) => {
  await pushRecords(hub, reading('time_ms: { unit: us }'))
  const corrected = reading('time_ms: { unit: ms }')
  expect(outcome(await hub.step(propose(hub, records(10)), corrected))).toBe('pass 0')
  const { report } = await hub.step(propose(hub, records(13)), corrected)
  expect(report.rows[0]).toMatchObject({
    outcome: 'regressed',
    history: TIMES.map((ms) => expect.closeTo(ms / 1000, 9)),
  })
})

test('history follows a case and a metric to their new names', async ({ hub }) => {
  await pushRecords(hub, reading('time_ms: {}'))
  const { report } = await hub.step(
    propose(hub, records(13)),
    reading('took: { value: time_ms, unit: ms }', '[name, size]'),
  )
  expect(report.rows).toMatchObject([
    { case: expect.stringContaining('64'), metric: 'took', outcome: 'regressed' },
    { outcome: 'unchanged' },
  ])
  expect(report.rows[0].history).toHaveLength(5)
})

test('a metric with another meaning is compared with what was read again, and a revert has it all back', async ({
  hub,
}) => {
  const [before, after] = ['p99_ms', 'time_ms'].map((field) => reading(`took: { value: ${field}, unit: ms }`))
  await pushRecords(hub, before)
  const changed = await hub.step(propose(hub, records(28)), after)
  expect(regressed(changed)).toEqual(['scan'])
  expect(changed.report.notes).toContainEqual(expect.stringMatching(/other values for .took./))

  await hub.step(hub.push(records(10)), after)
  const reverted = await hub.step(propose(hub, records(13)), before)
  expect(reverted.report.rows[0]).toMatchObject({ case: 'scan', outcome: 'regressed' })
  expect(reverted.report.rows[0].history).toHaveLength(6)
})

test('a metric that is no longer found withholds the tick once', async ({ hub }) => {
  await pushRecords(hub, reading('time_ms: {}, p99_ms: {}'))
  const fewer = reading('time_ms: {}')
  const first = await hub.step(propose(hub, records(10)), fewer)
  expect(first.report.account).toMatchObject({ checked: false, incomplete: [expect.stringContaining('scan')] })
  await hub.step(hub.push(records(10)), fewer)
  expect((await hub.step(propose(hub, records(10)), fewer)).report.account.checked).toBe(true)
})

test('a push in a layout that nothing lines up with carries the old one on', async ({ hub }) => {
  const runs = await pushRecords(hub)
  const other = hub.push({ [RESULTS]: { 'r.json': { tests: [{ title: 'all', took: 1 }] } } })
  const config = 'read: [{ records: "$.tests[*]", id: title, metrics: { took: { unit: s } } }]'
  expect(outcome(await hub.step(other, { inputs: { config } }))).toBe('no-baseline 0')
  for (const artifact of hub.artifacts) artifact.expired = artifact.run !== other
  const reverted = await hub.step(propose(hub, records(13)))
  expect([outcome(reverted), historyCommits(reverted)]).toEqual(['fail 1', commitsOf([...runs, other])])
})

test('variants that become shards may hold a case twice', async ({ hub }) => {
  await pushCarried(hub, 4, { names: ['bench-1', 'bench-2'], inputs: { artifact: 'bench-*' } })
  expireResults(hub)
  const run = propose(hub, { 'bench-1': filesOf({ load: 0.5, query: 6 }), 'bench-2': filesOf({ save: 1.25, sort: 8 }) })
  expect(regressed(await hub.step(run, { inputs: { artifact: 'bench-*', config: 'shards: true' } }))).toEqual(['query'])
})

test('baseline-artifact never takes the history of another artifact', async ({ hub }) => {
  const nightly = hub.push(measured({}, 'nightly'))
  await pushCarried(hub, 2)
  const step = await hub.step(propose(hub, measured()), { inputs: { 'baseline-artifact': 'nightly' } })
  expect(historyCommits(step)).toEqual([nightly.sha])
})
