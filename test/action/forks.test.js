import { expect } from 'vitest'
import { ENOUGH, READ_ONLY } from '../local-github/job.js'
import {
  conclusions,
  filesOf,
  measured,
  outcome,
  propose,
  proposeChange,
  RESULTS,
  suite,
  test,
  TRIPLED,
} from './support.js'

const FORK = { owner: 'stranger', branch: 'main' }
const MERGE = 'deltagate.merge.deltagate'

test.for([
  ['a fork', FORK, undefined],
  ['Dependabot', {}, 'dependabot[bot]'],
])('%s gets its verdict without posting, and one notice', async ([, pull, actor], { hub }) => {
  const run = Object.assign(proposeChange(hub, TRIPLED, pull), { actor })
  const step = await hub.step(run, { permissions: READ_ONLY })
  expect(outcome(step)).toBe('fail 1')
  expect(step.summary).toContain('200% slower')
  expect(step.messages).toMatchObject({ notice: [expect.stringContaining('workflow_run')], warning: [] })
})

test('workflow_run posts for a fork, against the very commit that it was merged onto', async ({ hub }) => {
  const base = hub.push(measured())
  propose(hub, measured(), { ...FORK, owner: 'bystander' })
  const run = propose(hub, measured(TRIPLED), FORK)
  await hub.step(run)
  hub.push(measured(TRIPLED))
  const follower = hub.follow(run)
  const step = await hub.step(follower)

  expect(step.outputs).toMatchObject({ verdict: 'fail', 'baseline-sha': base.sha })
  expect(step.report.warnings).toEqual([])
  expect(hub.comments).toMatchObject([{ pull: run.pull }])
  expect(hub.checks).toMatchObject([{ head_sha: run.sha, conclusion: 'failure' }])
  expect(
    hub.artifacts
      .filter((artifact) => artifact.run === follower)
      .map(({ name }) => name)
      .toSorted(),
  ).toEqual(['deltagate.label.deltagate.2', 'deltagate.report.deltagate.html'])
})

test.for([
  ['is missing', () => undefined],
  ['is not JSON', () => 'garbage'],
  ['names no commit', () => ({ commit: 'f'.repeat(40) })],
  ['merges another head', (hub, _, slow) => ({ commit: hub.commit({ branch: null, parents: [slow, slow] }) })],
  [
    'starts off the base branch',
    (hub, run, slow) => {
      const side = hub.push(measured(TRIPLED), { branch: 'side', parents: [slow] })
      return { commit: hub.commit({ branch: null, parents: [side.sha, run.sha] }) }
    },
  ],
])('when the record of the merge %s, the baseline is an estimate and says so', async ([, forge], { hub }) => {
  const slow = hub.push(measured(TRIPLED))
  const base = hub.push(measured())
  const run = propose(hub, measured(TRIPLED), FORK)
  const record = forge(hub, run, slow.sha)
  if (record) hub.upload(run, MERGE, { 'merge.json': record })
  hub.push(measured(TRIPLED))
  const step = await hub.step(hub.follow(run))
  expect(step.outputs['baseline-sha']).toBe(base.sha)
  expect(hub.comments[0].body).toContain('estimate')
})

test('pull_request_target estimates the base, and workflow_run judges a push as that push', async ({ hub }) => {
  const base = hub.push(measured())
  const target = await hub.step(hub.pushTo(hub.openPull(FORK), measured(TRIPLED), { event: 'pull_request_target' }))
  expect(target.outputs['baseline-sha']).toBe(base.sha)
  expect(hub.comments[0].body).toContain('measured: head')

  const push = hub.push(measured(TRIPLED))
  const follower = hub.follow(push)
  expect(outcome(await hub.step(follower))).toBe('fail 0')
  expect(hub.checks.at(-1).head_sha).toBe(push.sha)
  expect(hub.artifactOf(follower, 'deltagate.history.deltagate')).toBeUndefined()
})

test("a fork's artifact supplies neither settings nor the pull request's number", async ({ hub }) => {
  const victim = proposeChange(hub, {}).pull
  const files = { ...filesOf(suite(TRIPLED)), 'deltagate.yml': 'fail-on: none' }
  const run = propose(hub, { [RESULTS]: files }, FORK)
  hub.upload(run, MERGE, { 'merge.json': { commit: run.merge, pull: victim.number, number: victim.number } })
  expect(outcome(await hub.step(hub.follow(run)))).toBe('fail 1')
  expect(hub.comments).toMatchObject([{ pull: run.pull }])
})

test("workflow_run finds the pull request's own base branch, and leaves a moved head's comment alone", async ({
  hub,
}) => {
  const release = hub.push(measured(), { branch: 'release' })
  hub.push(measured())
  const run = propose(hub, measured(TRIPLED), { ...FORK, base: 'release' })
  hub.pushTo(run.pull, measured())
  expect((await hub.step(hub.follow(run))).outputs['baseline-sha']).toBe(release.sha)
  expect(hub.comments).toEqual([])
  expect(conclusions(hub)).toEqual(['failure'])
})

test("results that workflow_run reads from `path` are not uploaded under the baseline's name", async ({ hub }) => {
  const follower = hub.follow(proposeChange(hub, TRIPLED, FORK))
  const step = await hub.step(follower, { inputs: { path: 'results.json' }, files: filesOf(suite(TRIPLED)) })
  expect(outcome(step)).toBe('fail 1')
  expect(hub.artifactOf(follower, RESULTS)).toBeUndefined()
})

test.for([
  ['actions: read', 'error 1', 'error'],
  ['contents: read', 'error 1', 'error'],
  ['pull-requests: write', 'pass 0', 'warning'],
  ['checks: write', 'pass 0', 'warning'],
])('a token without %s is told so', async ([permission, expected, level], { hub }) => {
  const permissions = { ...ENOUGH, [permission.split(':')[0]]: 'none' }
  const step = await hub.step(proposeChange(hub, {}), { permissions })
  expect(outcome(step)).toBe(expected)
  expect(step.messages[level]).toContainEqual(expect.stringContaining(`lacks \`${permission}\``))
})

test('a workflow_run job that names the results with `path` still uses the recorded merge', async ({ hub }) => {
  const run = proposeChange(hub, TRIPLED, { owner: 'stranger' })
  await hub.step(run)
  const step = await hub.step(hub.follow(run), { inputs: { path: 'results.json' }, files: measured(TRIPLED)[RESULTS] })
  expect(step.report).toMatchObject({ verdict: 'fail', warnings: [] })
})
