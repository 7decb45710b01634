import { expect } from 'vitest'
import { dataJs, entry, timings } from '../support/benchmark-data.js'
import {
  A_THIRD_SLOWER,
  commitsOf,
  historyCommits,
  jittered,
  measured,
  outcome,
  propose,
  pushSteadyRuns,
  regressed,
  suite,
  test,
} from './support.js'
import { commitsStoredBy, storedBy, TIMELINE } from './timelines.js'

const entryOf = (commit, day, cases = jittered(day)) =>
  entry(day, timings(cases), { tool: 'customSmallerIsBetter', commit })
const commitMany = (hub, length) => Array.from({ length }, () => hub.commit())
const inWorkspace = (entries, inputs) => ({
  inputs: { 'import-history': 'data.js', ...inputs },
  files: { 'data.js': dataJs(entries) },
})

test('the first pull request has the imported noise, and stores none of it', async ({ hub }) => {
  const commits = commitMany(hub, 10)
  const run = propose(hub, measured(A_THIRD_SLOWER))
  const step = await hub.step(run, inWorkspace(commits.map((commit, day) => entryOf(commit, day))))
  expect([regressed(step), historyCommits(step), step.report.warnings]).toEqual([['query'], commits, []])
  expect(step.requests.length).toBeLessThanOrEqual(12)
  expect(hub.artifacts.filter(({ name }) => /timeline|history/.test(name))).toEqual([])
})

test("other branches' runs and later commits' are left out", async ({ hub }) => {
  const commits = commitMany(hub, 6)
  const run = propose(hub, measured(A_THIRD_SLOWER))
  const others = [hub.commit({ branch: 'topic' }), hub.commit()]
  const entries = [
    ...commits.map((commit, day) => entryOf(commit, day)),
    ...others.map((commit, i) => entryOf(commit, 9 + i, suite(A_THIRD_SLOWER))),
  ]
  const step = await hub.step(run, inWorkspace(entries))
  expect([regressed(step), historyCommits(step)]).toEqual([['query'], commits])
})

test('runs of unknown commits are never a baseline', async ({ hub }) => {
  const entries = [1, 2, 3, 4].map((day) => entryOf(undefined, day))
  expect(outcome(await hub.step(propose(hub, measured()), inWorkspace(entries)))).toBe('no-baseline 0')
})

test('a push keeps what it imports from a branch, and importing again changes nothing', async ({ hub }) => {
  const commits = commitMany(hub, 130)
  const topic = hub.commit({ branch: 'topic', parents: [commits[3]] })
  const entries = commits
    .toSpliced(4, 0, topic)
    .map((commit, day) => entryOf(commit, day, jittered(day, suite({ query: 2.5 }))))
  hub.contents.set('gh-pages:dev/bench/data.js', dataJs(entries))
  const options = { inputs: { 'import-history': 'gh-pages:dev/bench/data.js' } }
  const runs = []
  for (let i = 0; i < 2; i++) {
    runs.push(...pushSteadyRuns(hub, 1))
    await hub.step(runs.at(-1), options)
    hub.contents.set('gh-pages:dev/bench/data.js', dataJs([...entries, entryOf(runs[0].sha, 200)]))
  }
  expect(commitsStoredBy(hub, runs[1])).toEqual([...commits, ...commitsOf(runs)])
  expect(storedBy(hub, runs[1]).runs.slice(0, -1)).toEqual(storedBy(hub, runs[0]).runs)

  const step = await hub.step(propose(hub, measured({ query: 2.4 })))
  expect([regressed(step), step.report.summary.learnedFromRuns, step.requests.length]).toEqual([['query'], 30, 9])
})

test('suites go to the variants that they are', async ({ hub }) => {
  const commits = commitMany(hub, 5)
  const runsOf = (query) => commits.map((commit, day) => entryOf(commit, day, jittered(day, suite({ query }))))
  const run = propose(hub, { ...measured({ query: 3 }, 'bench-arm'), ...measured({ query: 3 }, 'bench-x64') })
  const inputs = { artifact: 'bench-*', 'import-suite': 'ARM -> bench-arm\nIntel -> bench-x64' }
  expect(regressed(await hub.step(run, inWorkspace({ ARM: runsOf(3), Intel: runsOf(2) }, inputs)))).toEqual([
    'bench-x64 query',
  ])
})

test.for(['timeline.json', 'artifact.zip'])('a copy of the timeline as %s restores it', async (name, { hub }) => {
  const runs = pushSteadyRuns(hub, 6)
  const { timeline } = await hub.step(runs.at(-1))
  const files = { [name]: name.endsWith('zip') ? hub.artifactOf(runs.at(-1), TIMELINE).bytes : timeline }
  hub.expire(() => true)
  for (let i = 0; i < 2; i++) {
    runs.push(...pushSteadyRuns(hub, 1))
    await hub.step(runs.at(-1), { inputs: { 'import-history': name }, files })
  }
  expect(commitsStoredBy(hub, runs.at(-1))).toEqual(commitsOf(runs))
  expect(historyCommits(await hub.step(propose(hub, measured())))).toEqual(commitsOf(runs))
})

test.for([
  ['gh-pages:data.js', 'the branch "gh-pages" does not exist or has no such file'],
  ['missing.js', 'the workspace has no such file'],
  ['notes.txt', 'notes.txt holds no history'],
])('%s is an error that costs the push no history', async ([source, message], { hub }) => {
  const run = hub.push(measured())
  const step = await hub.step(run, { inputs: { 'import-history': source }, files: { 'notes.txt': 'none' } })
  expect([outcome(step), step.report.error, commitsStoredBy(hub, run)]).toEqual([
    'error 1',
    expect.stringContaining(message),
    [run.sha],
  ])
})
