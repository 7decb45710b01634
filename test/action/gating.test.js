// The check, the commit status, and when there is a comment.
import { expect } from 'vitest'
import { ENOUGH } from '../local-github/job.js'
import {
  A_THIRD_SLOWER,
  conclusions,
  filesOf,
  LABEL,
  measured,
  nativeRun,
  outcome,
  propose,
  proposeChange,
  pushSteadyRuns,
  suite,
  test,
  TRIPLED,
} from './support.js'

const STATUS = { 'commit-status': true }
const ON_CHANGE = { comment: 'on-change' }

function proposeDoubtful(hub) {
  pushSteadyRuns(hub, 4)
  return propose(hub, measured(A_THIRD_SLOWER))
}

test("a job's check run of the same name is left alone, and ours is completed", async ({ hub }) => {
  const run = proposeDoubtful(hub)
  await hub.step(run, { inputs: { remeasure: true } })
  hub.startJobCheck(run, 'deltagate')
  expect((await hub.step(hub.toggleLabel(run.pull, LABEL))).messages.warning).toEqual([])
  expect(conclusions(hub)).toEqual(['neutral', null])
})

test('a verdict never goes into a pending check that a newer one hides', async ({ hub }) => {
  const run = proposeDoubtful(hub)
  await hub.step(run, { inputs: { remeasure: true } })
  await hub.step(run, { inputs: { 'fail-on': 'none' } })
  await hub.step(hub.toggleLabel(run.pull, 'docs'))
  expect(conclusions(hub)).toEqual([null, 'neutral', 'failure'])
})

test.for([
  ['pass', (hub) => proposeChange(hub, {}), 'deltagate/verdict success'],
  ['fail', (hub) => proposeChange(hub, TRIPLED), 'deltagate/verdict failure'],
  ['accepted', (hub) => proposeChange(hub, TRIPLED, { labels: [LABEL] }), 'deltagate/verdict success'],
  ['no-baseline', (hub) => propose(hub, measured()), 'deltagate/verdict success'],
  ['pending', proposeDoubtful, 'deltagate/verdict pending'],
  ['error', (hub) => propose(hub), 'deltagate/verdict error'],
  ['fail', (hub) => hub.enqueue(proposeChange(hub, {}).pull, measured(TRIPLED)), 'deltagate/verdict failure'],
  ['fail', (hub) => hub.push(measured()) && hub.push(measured(TRIPLED)), 'deltagate/branch success'],
])('the status of %s (%#)', async ([verdict, start, expected], { hub }) => {
  const run = start(hub)
  const step = await hub.step(run, { inputs: { 'accept-scope': 'all', remeasure: verdict === 'pending' } })
  expect(step.outputs.verdict).toBe(verdict)
  expect(hub.statuses.map(({ context, state }) => `${context} ${state}`)).toEqual([expected])
  expect(hub.statuses[0]).toMatchObject({ sha: run.sha, description: hub.checks[0].output.title })
})

test("a fork's status comes from workflow_run, unless `commit-status` is false", async ({ hub }) => {
  const run = proposeChange(hub, TRIPLED, { owner: 'stranger' })
  expect((await hub.step(run, { inputs: STATUS })).messages.warning).toEqual([])
  await hub.step(hub.follow(run), { inputs: { 'commit-status': false } })
  expect(hub.statuses).toEqual([])
  await hub.step(hub.follow(run))
  expect(hub.statuses).toMatchObject([{ sha: run.sha, state: 'failure' }])
})

test('a token without `statuses: write` is told so', async ({ hub }) => {
  const step = await hub.step(proposeChange(hub, {}), { inputs: STATUS, permissions: { ...ENOUGH, statuses: 'none' } })
  expect(outcome(step)).toBe('pass 0')
  expect(step.messages.warning).toEqual([expect.stringContaining('lacks `statuses: write`')])
})

test('any headline fits a status', async ({ hub }) => {
  const legs = ['🚀', 'b', 'c'].map((text) => measured({}, `bench-${text.repeat(50)}`))
  hub.push(Object.assign(measured({}, 'bench-x64'), ...legs))
  await hub.step(propose(hub, measured({}, 'bench-x64')), { inputs: { ...STATUS, artifact: 'bench-*' } })
  expect(hub.statuses).toMatchObject([{ description: expect.stringMatching(/…$/) }])
})

const counted = (unit, value = 5) => ({ metrics: [{ name: 'size', unit, samples: [value] }] })

test.for([
  ['a new case', {}, { more: 1 }, 0],
  ['a known failure', { broken: { status: 'fail' } }, { broken: { status: 'fail' } }, 0],
  ['a unit that changed', { file: counted('B') }, { file: counted('ops/s') }, 1],
  ['a time of zero', {}, { query: 0 }, 1],
])('under on-change only a gap is news: %s', async ([, before, after, comments], { hub }) => {
  hub.push(measured(before))
  expect(outcome(await hub.step(propose(hub, measured(after)), { inputs: ON_CHANGE }))).toBe('pass 0')
  expect(hub.comments).toHaveLength(comments)
})

test('under on-change a possible rename is news, even where missing cases are not', async ({ hub }) => {
  hub.push(measured({ 'codec/parse_small': 1 }))
  const run = propose(hub, measured({ 'codec/parse_small_input': 3 }))
  await hub.step(run, { inputs: { ...ON_CHANGE, config: 'missing: ignore' } })
  expect(hub.comments).toHaveLength(1)
})

test.for(['github-actions[bot]', 'perf-app[bot]'])(
  '%s takes its tick back when there are no results',
  async (login, { hub }) => {
    pushSteadyRuns(hub, 6)
    const run = propose(hub, measured())
    await hub.step(run, { login })
    expect(hub.comments[0].body).toContain('✅')
    await hub.step(hub.pushTo(run.pull), { login, inputs: { ...ON_CHANGE, 'if-no-results': 'pass' } })
    expect(hub.comments).toMatchObject([{ body: expect.not.stringContaining('✅') }])
  },
)

test('what the baseline lacks is news, and is logged once', async ({ hub }) => {
  const files = { ...filesOf(suite()), 'base.json': { ...nativeRun(suite()), incomplete: ['The run was cut short.'] } }
  const inputs = { ...ON_CHANGE, path: 'results.json', 'baseline-path': 'base.json' }
  const step = await hub.step(propose(hub), { inputs, files })
  expect(step.report.account.incomplete).toEqual([expect.stringContaining('In the baseline')])
  expect(step.messages.warning).toEqual(step.report.account.incomplete)
  expect(hub.comments).toHaveLength(1)
})

test('only `commit-status: true` warns that the token may not post it', async ({ hub }) => {
  const run = proposeChange(hub, {})
  const permissions = { ...ENOUGH, statuses: 'none' }
  expect((await hub.step(run, { permissions })).messages.warning).toEqual([])
  expect((await hub.step(run, { permissions, inputs: STATUS })).messages.warning).toEqual([
    expect.stringContaining('statuses: write'),
  ])
})

test('only a pass with a tick is a green check', async ({ hub }) => {
  await hub.step(proposeChange(hub, {}))
  pushSteadyRuns(hub, 8)
  await hub.step(propose(hub, measured()))
  expect([conclusions(hub), hub.statuses.map(({ state }) => state)]).toEqual([
    ['neutral', 'success'],
    ['success', 'success'],
  ])
})

test('a failure against an older baseline counts the commits that could be its cause', async ({ hub }) => {
  hub.push(measured())
  for (let i = 0; i < 3; i++) hub.push()
  await hub.step(propose(hub, measured(TRIPLED)))
  expect(hub.checks[0].output.title).toBe(
    '1 speed regression · 3 unmeasured commits on the base branch could be the cause',
  )
})
