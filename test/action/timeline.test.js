// The long timeline: what it keeps, what cannot shorten it, and fetching it.
import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { faults } from '../local-github/index.js'
import { deltagate, scratch } from '../support/command.js'
import { pushReleasedHistory, replace } from './carried.js'
import {
  commitsOf,
  measured,
  nativeRun,
  outcome,
  propose,
  pushSteadyRuns,
  RESULTS,
  serialTest,
  test,
} from './support.js'
import { commitsStoredBy, fetch, fetchRuns, storedBy, TIMELINE } from './timelines.js'

const SHORT = { inputs: { history: 1 } }
const VERSION_1 = readFileSync(new URL('../fixtures/action/timeline-v1.json', import.meta.url), 'utf8')

/** Pushes that each run the action, after which all that came before the last has expired. */
async function pushAlone(hub, length, options = SHORT, fields) {
  const runs = []
  while (runs.length < length) {
    runs.push(hub.push(measured(), fields))
    await hub.step(runs.at(-1), options)
    hub.expire(({ run }) => run !== runs.at(-1))
  }
  return runs
}

test('it outlives `history` and every other artifact, and a pull request does not touch it', async ({ hub }) => {
  const runs = await pushAlone(hub, 4)
  expect(commitsStoredBy(hub, runs.at(-1))).toEqual(commitsOf(runs))
  expect(String(hub.artifactOf(runs.at(-1), 'deltagate.trend.deltagate.html').bytes)).toContain('4 metrics over 4 runs')

  hub.fail('actions/download-artifact', faults.status(500), { only: hub.artifactOf(runs.at(-1), TIMELINE).id })
  const proposed = propose(hub, measured())
  const step = await hub.step(proposed)
  expect([step.requests.length, step.outputs['trend-path'], hub.artifactOf(proposed, TIMELINE)]).toEqual([
    9,
    '',
    undefined,
  ])
})

test('it starts from the carried history of the first release', async ({ hub }) => {
  const runs = pushReleasedHistory(hub)
  runs.push(hub.push({ [RESULTS]: { 'r.csv': 'name,time_ms\nscan,10\nseek,4\n' } }))
  const step = await hub.step(runs.at(-1))
  expect(commitsStoredBy(hub, runs.at(-1))).toEqual(commitsOf(runs))
  expect(step.page).toContain('2 metrics over 6 runs')
})

test('a version 1 file opens whole, and is carried on whole', async ({ hub }) => {
  const first = hub.push()
  hub.upload(first, TIMELINE, { 'timeline.json': VERSION_1 })
  const migrated = await fetchRuns(hub)
  const time = (samples) => ({ name: 'time', unit: 's', better: 'lower', samples })
  expect(migrated.runs).toMatchObject([
    { imported: 'means', time: '2021-05-02T00:00:00.000Z', cases: [{ id: 'query', metrics: [time([2.4])] }] },
    {
      commit: '2'.repeat(40),
      cases: [
        {
          variant: 'arm',
          work: '9f2c',
          environment: { cpu: 'Example CPU 9000' },
          metrics: [time([]), { name: 'size', samples: [4096], exact: true, gate: false }],
        },
        { id: 'check', variant: 'x64', shard: 'part-2', status: 'fail' },
      ],
    },
    { runner: 'Example CPU 9000', cases: [{ id: 'query', metrics: [time([2.01])] }] },
  ])

  const [run] = await pushAlone(hub, 1)
  expect((await fetchRuns(hub)).runs.slice(0, -1)).toEqual(migrated.runs)
  expect(storedBy(hub, run)).toMatchObject({ deltagate: 2, importedUntil: JSON.parse(VERSION_1).importedUntil })
})

test('racing pushes are both kept, in the order of the pushes', async ({ hub }) => {
  const runs = [...(await pushAlone(hub, 1)), hub.push(measured()), hub.push(measured())]
  await hub.step(runs[2], SHORT)
  const hidden = hub.artifacts.filter(({ run }) => run === runs[2])
  hub.expire((artifact) => hidden.includes(artifact))
  await hub.step(runs[1], SHORT)
  hub.artifacts.push(...hidden)
  hub.expire(({ name, run }) => name !== TIMELINE || run === runs[0])
  runs.push(...(await pushAlone(hub, 1)))
  expect(commitsStoredBy(hub, runs.at(-1))).toEqual(commitsOf(runs))
})

test.for([
  ['its download', 'actions/download-artifact', 'pass 0'],
  ['every list', 'actions/list-artifacts-for-repo', 'error 1'],
])('a push that cannot get %s loses nothing', async ([, operation, verdict], { hub }) => {
  const runs = await pushAlone(hub, 3)
  const only = operation.includes('download') ? hub.artifactOf(runs.at(-1), TIMELINE).id : undefined
  hub.fail(operation, faults.status(400), { only, times: only ? 1 : 3 })
  runs.push(hub.push(measured()))
  const step = await hub.step(runs.at(-1), SHORT)
  expect([outcome(step), step.messages.warning]).toEqual([
    verdict,
    expect.arrayContaining([expect.stringContaining('may lack earlier runs')]),
  ])
  hub.expire(({ name }) => name !== TIMELINE)
  runs.push(...(await pushAlone(hub, 1)))
  expect(storedBy(hub, runs.at(-1))).toMatchObject({
    continuity: 'whole',
    runs: commitsOf(runs).map((commit) => ({ commit })),
  })
})

test.for([
  ['damaged', '{"deltagate":1,"ki', 'whole'],
  ['of a newer version', '{"deltagate":3}', 'partial'],
])('one that is %s gives way to the one before it', async ([, text, continuity], { hub }) => {
  const runs = [...(await pushAlone(hub, 2)), hub.push(measured())]
  await hub.step(runs[2], SHORT)
  replace(hub.artifactOf(runs[2], TIMELINE), { 'timeline.json': text })
  runs.push(hub.push(measured()))
  const step = await hub.step(runs[3], SHORT)
  expect(step.messages.warning[0]).toContain(`The timeline stored by run ${runs[2].id}`)
  expect([commitsStoredBy(hub, runs[3]), storedBy(hub, runs[3]).continuity]).toEqual([commitsOf(runs), continuity])
})

test('a re-run replaces its own values', async ({ hub }) => {
  const runs = await pushAlone(hub, 2)
  runs[1].attempt = 2
  hub.upload(runs[1], RESULTS, measured({ load: 0.75 })[RESULTS])
  await hub.step(runs[1], SHORT)
  const stored = storedBy(hub, runs[1])
  expect([stored.runs.map(({ attempt }) => attempt), stored.values[0][0]]).toEqual([
    [1, 2],
    [0.5, 0.75],
  ])
})

test("another branch's, another workflow's and an untrusted run's are not taken", async ({ hub }) => {
  const runs = await pushAlone(hub, 1)
  const others = [
    { branch: 'topic' },
    { workflow: 'nightly.yml' },
    { event: 'workflow_run' },
    { event: 'pull_request', owner: 'stranger' },
  ]
  for (const fields of [...others, ...others]) hub.upload(hub.start(fields), TIMELINE, { 'timeline.json': VERSION_1 })
  runs.push(...(await pushAlone(hub, 1)))
  expect(commitsStoredBy(hub, runs[1])).toEqual(commitsOf(runs))
})

test('it follows a workflow to its new file, and does not leak into a second one', async ({ hub }) => {
  const runs = await pushAlone(hub, 2)
  const second = hub.push(measured(), { workflow: 'nightly.yml' })
  hub.contents.set(`${second.sha}:.github/workflows/bench.yml`, 'on: push')
  await hub.step(second, SHORT)
  expect(commitsStoredBy(hub, second)).toEqual([second.sha])
  hub.expire(({ run }) => run === second)
  runs.push(...(await pushAlone(hub, 1, SHORT, { workflow: 'renamed.yml' })))
  expect(commitsStoredBy(hub, runs[2])).toEqual(commitsOf(runs))
})

test('all of it follows a case to a better id, and keeps what is no longer read', async ({ hub }) => {
  const files = { [RESULTS]: { 'r.json': [{ name: 'scan', size: 64, time_ms: 10.5, p99_ms: 31.5 }] } }
  const reading = (id, metrics) => ({ inputs: { history: 1, config: `read: [{ id: ${id}, metrics: ${metrics} }]` } })
  for (let i = 0; i < 3; i++) await hub.step(hub.push(files), reading('name', '[time_ms, p99_ms]'))
  const run = hub.push(files)
  await hub.step(run, reading('[name, size]', '[time_ms]'))
  const { runs } = await fetchRuns(hub)
  expect(runs.map(({ cases: [{ id, metrics }] }) => [id, metrics.length])).toEqual(
    [2, 2, 1, 1].map((n) => ['scan/64', n]),
  )
})

test.for([
  ['variant', ''],
  ['shard', 'shards: true'],
])('each %s keeps its machine', async ([field, config], { hub }) => {
  const legOf = (cpu) => ({ 'r.json': { ...nativeRun({ [`case on ${cpu}`]: 1 }), environment: { cpu } } })
  await hub.step(hub.push({ 'bench-a': legOf('A'), 'bench-b': legOf('B') }), {
    inputs: { artifact: 'bench-*', config },
  })
  expect((await fetchRuns(hub)).runs[0].cases).toMatchObject([
    { [field]: 'bench-a', environment: { cpu: 'A' } },
    { [field]: 'bench-b', environment: { cpu: 'B' } },
  ])
})

test("the first timeline's runs follow a change of reading with the others", async ({ hub }) => {
  const runs = pushReleasedHistory(hub)
  const summaryOf = ({ id, sha }) => ({
    id,
    attempt: 1,
    commit: sha,
    time: '',
    legs: [{ layout: 0, values: [0.00998, 0.004] }],
  })
  const shapes = ['scan', 'seek'].map((id) => ({ id, metrics: [{ name: 'time', unit: 's', better: 'lower' }] }))
  const older = { id: 1, sha: 'a'.repeat(40) }
  const timeline = { ...JSON.parse(VERSION_1), shapes, layouts: [[0, 1]], runs: [older, ...runs].map(summaryOf) }
  hub.upload(runs.at(-1), TIMELINE, { 'timeline.json': timeline })
  const table = { 'r.csv': 'name,time_ms\nscan,9.98\nseek,4\n' }
  hub.upload(runs.at(-1), RESULTS, table)
  const config = 'read: [{ id: [{ text: db }, name], metrics: { time_ms: { unit: ms } } }]'
  await hub.step(hub.push({ [RESULTS]: table }), { inputs: { config } })
  const fetched = await fetchRuns(hub)
  expect(fetched.runs.map(({ cases }) => cases.map(({ id }) => id).join())).toEqual(Array(7).fill('db/scan,db/seek'))
})

test('past its limit the oldest runs go, with a warning', async ({ hub }) => {
  const stored = JSON.parse(VERSION_1)
  stored.runs = Array.from({ length: 10_000 }, (_, i) => ({ ...stored.runs.at(-1), id: i - 10_000, commit: `c${i}` }))
  hub.upload(hub.push(), TIMELINE, { 'timeline.json': stored })
  const run = hub.push(measured())
  const step = await hub.step(run)
  const commits = commitsStoredBy(hub, run)
  expect([commits.length, commits[0], commits.at(-1)]).toEqual([10_000, 'c1', run.sha])
  expect(step.messages.warning).toContainEqual(expect.stringContaining('lost its oldest 1 run'))
})

serialTest('fetch writes runs that the other commands take, and that restore it', async ({ hub }) => {
  const runs = pushSteadyRuns(hub, 11, ['bench-arm', 'bench-x64'])
  const inputs = { artifact: 'bench-*' }
  await hub.step(runs.at(-1), { inputs })
  const folder = scratch({ 'runs/00099-stale.json': '{}', 'deltagate.yml': 'read: [{ id: name, metrics: [ms] }]' })
  await new Promise((resolve) =>
    execFile(
      'sh',
      ['-c', 'git init -q && git remote add origin git@hub.localhost:example/project.git'],
      { cwd: folder },
      resolve,
    ),
  )
  expect(await fetch(hub, folder, [])).toEqual([0, expect.stringContaining('Wrote 11 runs to runs')])

  const paths = readdirSync(join(folder, 'runs'))
    .toSorted()
    .map((name) => `runs/${name}`)
  for (const args of [
    ['backtest', ...paths],
    ['trend', 'runs'],
  ]) {
    const result = JSON.parse(deltagate(folder, ...args, '--report', 'json').stdout)
    expect([result.runs.map(({ commit }) => commit), result.metrics.length]).toEqual([commitsOf(runs), 8])
  }

  hub.expire(() => true)
  const files = Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path))]))
  runs.push(...pushSteadyRuns(hub, 1, ['bench-arm', 'bench-x64']))
  await hub.step(runs.at(-1), { inputs: { ...inputs, 'import-history': 'runs' }, files })
  expect(commitsStoredBy(hub, runs.at(-1))).toEqual(commitsOf(runs))
})

serialTest.for([
  ['no token', ['--repo', 'example/project'], '', 'Set GH_TOKEN'],
  ['a wrong token', ['--repo', 'example/project'], 'wrong', 'is valid and may read'],
  ['no remote', [], undefined, '--repo OWNER/NAME'],
  [
    'another name',
    ['--repo', 'example/project', '--name', 'other'],
    undefined,
    'no timeline of a step named "other" on "main"',
  ],
])('fetch with %s says what to do', async ([, args, token, message], { hub }) => {
  hub.push(measured())
  expect(await fetch(hub, scratch(), args, token)).toEqual([2, expect.stringContaining(message)])
})
