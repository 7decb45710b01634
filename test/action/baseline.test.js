import { expect } from 'vitest'
import { faults } from '../local-github/index.js'
import {
  commitsOf,
  conclusions,
  filesOf,
  historyCommits,
  measured,
  outcome,
  propose,
  pushSteadyRuns,
  regressed,
  RESULTS,
  test,
  TRIPLED,
} from './support.js'

const baselineOf = async (hub, run, inputs) => (await hub.step(run, { inputs })).outputs['baseline-sha']

/** Fills the repository's list of artifacts with those of pull requests. */
function crowd(hub, runs) {
  const pull = hub.openPull()
  const { bytes } = hub.artifactOf(hub.pushTo(pull, measured(TRIPLED)), RESULTS)
  for (let i = 0; i < runs; i++) hub.startFor(pull, { artifacts: { [RESULTS]: bytes } })
}

test("the baseline is the test merge's first parent, or with measured: head the merge-base", async ({ hub }) => {
  const forkPoint = hub.push(measured())
  const pull = hub.openPull()
  const parent = hub.push(measured(), { conclusion: 'failure' })
  const run = hub.pushTo(pull, measured())
  hub.push(measured())
  expect(await baselineOf(hub, run)).toBe(parent.sha)
  expect(await baselineOf(hub, run, { measured: 'head' })).toBe(forkPoint.sha)
})

test('the nearest ancestor stands in for runs that are expired, gone, unfinished or off the line', async ({ hub }) => {
  const ancestor = hub.push(measured())
  const merged = hub.push(measured(), { branch: 'side' })
  hub.artifactOf(hub.push(measured(), { parents: [ancestor.sha, merged.sha] }), RESULTS).expired = true
  hub.fail('actions/download-artifact', faults.status(404), { only: hub.artifactOf(hub.push(measured()), RESULTS).id })
  hub.push({}, { conclusion: null })
  const step = await hub.step(propose(hub, measured()))
  expect(step.report.baseline).toMatchObject({ commit: ancestor.sha, ref: 'main', commitsBack: 3 })
  expect(hub.comments[0].body).toContain('3 commits behind')
})

test('a base run that is still in progress counts once it has uploaded', async ({ hub }) => {
  hub.push(measured())
  const running = hub.push(measured(), { conclusion: null })
  expect(await baselineOf(hub, propose(hub, measured()))).toBe(running.sha)
})

test('only push, schedule and workflow_dispatch runs of this repository are believed', async ({ hub }) => {
  const trusted = hub.push(measured())
  hub.commit()
  for (const fields of [
    { event: 'pull_request', owner: 'stranger' },
    { event: 'push', owner: 'stranger' },
    { event: 'pull_request' },
    { event: 'workflow_run' },
    { event: 'issue_comment' },
    { event: 'merge_group' },
  ]) {
    hub.start({ ...fields, artifacts: measured(TRIPLED) })
  }
  const step = await hub.step(propose(hub, measured(TRIPLED)))
  expect(historyCommits(step)).toEqual([trusted.sha])
})

test('with no baseline the step says what it searched, quickly, and budgets still hold', async ({ hub }) => {
  for (let i = 0; i < 250; i++) hub.push()
  const run = propose(hub, measured())
  const step = await hub.step(run)
  expect(outcome(step)).toBe('no-baseline 0')
  expect(step.messages.warning).toEqual([
    expect.stringMatching(/`deltagate-results`.*`push` to `main`: add that trigger/),
  ])
  expect(step.requests.length).toBeLessThanOrEqual(12)
  expect(regressed(await hub.step(run, { inputs: { config: 'rules: [{ case: sort, max: 5s }]' } }))).toEqual(['sort'])
  expect(conclusions(hub)).toEqual(['neutral', 'failure'])
})

test('a release branch has its own baseline, and the history from before it was cut', async ({ hub }) => {
  const shared = pushSteadyRuns(hub, 2)
  const release = hub.push(measured(), { branch: 'release/1' })
  hub.push(measured(TRIPLED))
  const step = await hub.step(propose(hub, measured(), { base: 'release/1' }))
  expect(historyCommits(step)).toEqual(commitsOf([...shared, release]))
})

test('a push is compared with what it replaced, a forced or first push with its parent', async ({ hub }) => {
  const before = hub.push(measured())
  hub.commit()
  const twoCommits = hub.push(measured(), { before: before.sha })
  expect((await hub.step(twoCommits)).report.baseline).toEqual({
    commit: before.sha,
    ref: 'main',
    time: before.createdAt,
  })
  expect(await baselineOf(hub, hub.push(measured(), { branch: 'new' }))).toBe(twoCommits.sha)
  expect(await baselineOf(hub, hub.push(measured(), { parents: [before.sha], forced: true }))).toBe(before.sha)
})

test("a repository's first commit has no baseline", async ({ hub }) => {
  expect(outcome(await hub.step(hub.start({ artifacts: measured() })))).toBe('no-baseline 0')
})

test('a re-run is judged by its latest results, never against itself', async ({ hub }) => {
  const base = hub.push(measured(TRIPLED))
  const run = hub.push(measured())
  for (const [again, changes] of [
    [base, {}],
    [run, TRIPLED],
  ]) {
    again.attempt = 2
    hub.upload(again, RESULTS, measured(changes)[RESULTS])
  }
  const step = await hub.step(run)
  expect(regressed(step)).toEqual(['query'])
  expect(historyCommits(step)).toEqual([base.sha])
})

test('nightly runs of an unchanged commit are each history, and a later one is not', async ({ hub }) => {
  const night = (changes) => hub.start({ event: 'schedule', artifacts: measured(changes) })
  const earlier = [night(), night(), night()]
  const tonight = night(TRIPLED)
  night(TRIPLED)
  const step = await hub.step(tonight)
  expect(step.report.history.map(({ time }) => time)).toEqual(earlier.map(({ createdAt }) => createdAt))
  expect(outcome(step)).toBe('fail 1')
})

test('two workflows with one artifact name are not mixed, and either can be chosen', async ({ hub }) => {
  const own = pushSteadyRuns(hub, 2)
  const other = pushSteadyRuns(hub, 2, [RESULTS], { workflow: 'gpu.yml' })
  const run = propose(hub, measured())
  expect(historyCommits(await hub.step(run))).toEqual(commitsOf(own))
  for (const name of ['gpu.yml', 'The gpu workflow']) {
    expect(historyCommits(await hub.step(run, { inputs: { 'baseline-workflow': name } }))).toEqual(commitsOf(other))
  }
})

test('main and pull requests may have separate workflows, however crowded the list of artifacts', async ({ hub }) => {
  const main = pushSteadyRuns(hub, 5, [RESULTS], { workflow: 'main.yml' })
  hub.start({ workflow: 'lint.yml' })
  crowd(hub, 3000)
  const step = await hub.step(propose(hub, measured()))
  expect(historyCommits(step)).toEqual(commitsOf(main))
  expect(step.requests.length).toBeLessThanOrEqual(25)
})

test('a baseline far behind runs that measured nothing is found', async ({ hub }) => {
  const base = hub.push(measured())
  for (let i = 0; i < 230; i++) hub.push()
  crowd(hub, 450)
  const step = await hub.step(propose(hub, measured()))
  expect(step.report.baseline).toMatchObject({ commit: base.sha, commitsBack: 230 })
  expect(step.requests.length).toBeLessThanOrEqual(45)
})

test("a run that GitHub's list of runs has not caught up with is found by its artifact", async ({ hub }) => {
  hub.push(measured())
  const fresh = hub.push(measured(), { isUnlisted: true })
  expect(await baselineOf(hub, propose(hub, measured()))).toBe(fresh.sha)
})

test('baseline-ref names a tag, and on its own branch never the commit itself', async ({ hub }) => {
  const release = hub.push(measured({}, 'nightly'))
  hub.refs.set('v1.0', release.sha)
  const parent = hub.push(measured())
  const run = hub.push(measured())
  hub.push(measured())
  expect(await baselineOf(hub, run, { 'baseline-ref': 'v1.0', 'baseline-artifact': 'nightly' })).toBe(release.sha)
  expect(await baselineOf(hub, run, { 'baseline-ref': 'main' })).toBe(parent.sha)
})

test('a case that the baseline run lacks is compared with an older run, even beyond the history', async ({ hub }) => {
  const older = hub.push({ [RESULTS]: filesOf({ query: 2, retired: 1 }) })
  for (let i = 0; i < 4; i++) hub.push({ [RESULTS]: filesOf({ load: 1 }) })
  const step = await hub.step(propose(hub, { [RESULTS]: filesOf({ load: 1, query: 6 }) }), { inputs: { history: 2 } })
  expect(step.report.rows).toMatchObject([
    { case: 'query', outcome: 'regressed', baselineCommit: older.sha },
    { case: 'load', outcome: 'unchanged' },
  ])
})

test('a baseline in an older layout gives no-baseline, with the reason', async ({ hub }) => {
  hub.push({ [RESULTS]: { 'r.json': { tests: [{ title: 'a', took: 1 }] } } })
  const run = propose(hub, { [RESULTS]: { 'r.json': { cases: [{ name: 'a', time_ms: 1 }] } } })
  const config = 'read: [{ records: "$.cases[*]", id: name, metrics: { time_ms: {} } }]'
  const step = await hub.step(run, { inputs: { config } })
  expect(outcome(step)).toBe('no-baseline 0')
  expect(step.messages.warning).toEqual([expect.stringMatching(/another layout.*finds no cases in r.json/)])
})

test('a baseline whose benchmark crashed is an error, unless an older run can stand in', async ({ hub }) => {
  const good = hub.push(measured())
  const crashed = hub.push({ [RESULTS]: { 'results.json': '{"deltagate": 1, "cas' } })
  const run = propose(hub, measured())
  const step = await hub.step(run)
  expect(step.outputs['baseline-sha']).toBe(good.sha)
  expect(step.report.warnings).toEqual([expect.stringContaining(`run ${crashed.id}`)])
  hub.artifactOf(good, RESULTS).expired = true
  expect(outcome(await hub.step(run))).toBe('error 1')
})

test('a crash that leaves a file of another layout falls back to the run before it', async ({ hub }) => {
  const timed = (ms) => ({
    [RESULTS]: { 'r.json': { results: ['a', 'b'].map((name) => ({ name, time_ms: name === 'a' ? ms : 5 })) } },
  })
  const good = hub.push(timed(10))
  hub.push({ [RESULTS]: { 'r.json': { results: [], error: 'out of memory' } } })
  hub.push({ [RESULTS]: { 'r.json': [{ signal: 'SIGKILL', pid: 4711 }] } })
  const step = await hub.step(propose(hub, timed(100)))
  expect([regressed(step), step.outputs['baseline-sha']]).toEqual([['a'], good.sha])
})

test('any number of crashed runs falls back to one that carried a history', async ({ hub }) => {
  const good = hub.push(measured())
  await hub.step(good)
  for (let i = 0; i < 8; i++) hub.push({ [RESULTS]: { 'results.json': '{' } })
  const step = await hub.step(propose(hub, measured(TRIPLED)))
  expect([regressed(step), step.outputs['baseline-sha']]).toEqual([['query'], good.sha])
})

test('what the baseline run did not measure is timed against the nearest run that did, even with history: 1', async ({
  hub,
}) => {
  const samples = [1, 1.01, 0.99]
  const names = ['failed', 'skipped', 'empty', 'zero']
  const all = (values) => measured(Object.fromEntries(names.map((name) => [name, values])))
  const options = { inputs: { history: 1 } }
  const older = hub.push(all(samples))
  const base = hub.push(measured({ failed: { status: 'fail' }, skipped: { status: 'skip' }, empty: [], zero: 0 }))
  const run = propose(hub, all([10, 10.1, 9.9]))
  const expected = names.toSorted().map((name) => [name, older.sha, samples])
  const findings = ({ report }) =>
    report.rows
      .filter((row) => row.outcome === 'regressed')
      .map((row) => [row.case, row.baselineCommit, row.baselineSamples])
      .toSorted(([a], [b]) => a.localeCompare(b))
  expect(findings(await hub.step(run, options))).toEqual(expected)
  await hub.step(base, options)
  for (const each of [older, base]) hub.artifactOf(each, RESULTS).expired = true
  expect(findings(await hub.step(run, options))).toEqual(expected)
})

test('a baseline that is incomplete withholds the tick, from raw artifacts and from carried history', async ({
  hub,
}) => {
  const base = hub.push({
    [RESULTS]: { 'results.json': { ...measured()[RESULTS]['results.json'], incomplete: ['It crashed.'] } },
  })
  const run = propose(hub, measured())
  const expected = { checked: false, incomplete: [expect.stringContaining('It crashed.')] }
  expect((await hub.step(run)).report.account).toMatchObject(expected)
  await hub.step(base)
  hub.artifactOf(base, RESULTS).expired = true
  expect((await hub.step(run)).report.account).toMatchObject(expected)
})
