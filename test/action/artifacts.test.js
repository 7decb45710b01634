import { expect } from 'vitest'
import { faults } from '../local-github/index.js'
import {
  A_THIRD_SLOWER,
  conclusions,
  filesOf,
  HISTORY,
  LABEL,
  measured,
  outcome,
  propose,
  proposeChange,
  RECORD,
  RESULTS,
  suite,
  test,
  TRIPLED,
} from './support.js'

const MAY_BE_NONE = { 'if-no-results': 'pass', 'baseline-workflow': 'bench.yml' }
const DAY_MS = 86_400_000
const always = { times: Infinity }
const unlabel = (hub, { pull }) => hub.startFor(pull, { action: 'unlabeled', workflow: 'accept.yml' })

/** The ways in which a run's results come to be judged again. */
const SECOND_LOOKS = [
  ['a label event', unlabel],
  ['workflow_run', (hub, run) => hub.follow(run)],
  ['workflow_run after a label', (hub, run) => hub.follow(unlabel(hub, run))],
  ['a re-run of the comparing job', (_, run) => Object.assign(run, { attempt: 2 })],
]

test("an upload that the server keeps refusing is reported with the server's answer", async ({ hub }) => {
  hub.fail('service/CreateArtifact', faults.status(503), always)
  const step = await hub.step(hub.push(), { inputs: { path: 'results.json' }, files: filesOf(suite()) })
  expect(step.messages.warning).toContainEqual(expect.stringMatching(/artifact deltagate-results: GitHub answered 503/))
  expect(step.summary).toContain('GitHub answered 503 (Service Unavailable)')
})

test('every failed upload is told, and no baseline is promised', async ({ hub }) => {
  hub.fail('service/CreateArtifact', faults.status(400), always)
  const step = await hub.step(hub.push(), { inputs: { path: 'results.json' }, files: filesOf(suite()) })
  expect(outcome(step)).toBe('no-baseline 0')
  for (const name of [RESULTS, 'deltagate.report.deltagate.html']) {
    expect(step.summary).toMatch(new RegExp(`upload the artifact ${name}: .*400.*Made to fail`))
  }
  expect(step.messages.warning).toContainEqual(expect.stringContaining(`upload the artifact ${HISTORY}`))
  expect(step.summary).not.toContain('next baseline')
})

test.for([
  [90, {}, [2, 30, 30]],
  [90, TRIPLED, [14, 30, 30]],
  [10, TRIPLED, [10, 10, 10]],
])('where artifacts last %i days, after %j reports and records last %j', async ([most, changes, expected], { hub }) => {
  hub.retentionDays = most
  const push = hub.push(measured())
  await hub.step(push)
  const run = propose(hub)
  const step = await hub.step(run, { inputs: { path: 'results.json' }, files: filesOf(suite(changes)) })
  const daysOf = (name) => hub.daysOf(hub.artifactOf(run, name))
  expect(['deltagate.report.deltagate.html', 'deltagate.merge.deltagate', RECORD].map(daysOf)).toEqual(expected)
  expect([hub.artifactOf(run, RESULTS).expiresAt, hub.artifactOf(push, HISTORY).expiresAt]).toEqual([
    undefined,
    undefined,
  ])
  expect(step.messages.warning).toEqual([])
})

test("a re-run's results are the later ones, whatever their id, through both APIs", async ({ hub }) => {
  const run = proposeChange(hub, {})
  const first = hub.artifactOf(run, RESULTS)
  run.attempt++
  expect(hub.upload(run, RESULTS, measured(TRIPLED)[RESULTS]).id).toBeLessThan(first.id)
  expect(outcome(await hub.step(run))).toBe('fail 1')
  expect(outcome(await hub.step(hub.follow(run)))).toBe('fail 1')
})

test.for(SECOND_LOOKS)('results that left the list are an error on %s, every time', async ([, look], { hub }) => {
  const run = proposeChange(hub, TRIPLED)
  await hub.step(run)
  hub.expire((artifact) => artifact.run === run)
  for (let i = 0; i < 2; i++) {
    expect((await hub.step(look(hub, run), { inputs: MAY_BE_NONE })).report.error).toContain('have expired')
  }
  expect(conclusions(hub)).toEqual(['failure', 'failure', 'failure'])
})

test.for(SECOND_LOOKS)('one leg that left the list is an error on %s', async ([, look], { hub }) => {
  const inputs = { artifact: 'bench-*', 'baseline-workflow': 'bench.yml' }
  hub.push({ ...measured({}, 'bench-x64'), ...measured({}, 'bench-arm') })
  const run = propose(hub, { ...measured({}, 'bench-x64'), ...measured(TRIPLED, 'bench-arm') })
  await hub.step(run, { inputs })
  hub.expire((artifact) => artifact.run === run && artifact.name === 'bench-arm')
  expect((await hub.step(look(hub, run), { inputs })).report.error).toContain('1 of the 2 result artifacts')
})

test.for(SECOND_LOOKS)(
  'a commit that never had results still passes on %s, without a tick',
  async ([, look], { hub }) => {
    const run = propose(hub)
    await hub.step(run, { inputs: MAY_BE_NONE })
    const step = await hub.step(look(hub, run), { inputs: MAY_BE_NONE })
    expect(outcome(step)).toBe('pass 0')
    expect(hub.comments[0].body).toContain('Nothing was compared')
    expect(hub.comments[0].body + step.summary).not.toContain('✅')
  },
)

test.for([
  ['its merge record', (hub, run) => hub.upload(run, 'deltagate.merge.deltagate', { 'merge.json': {} })],
  [
    'its failure',
    (_, run) => Object.assign(run, { conclusion: 'failure', createdAt: new Date(Date.now() - 2 * DAY_MS) }),
  ],
  ['its age', (_, run) => (run.createdAt = new Date(Date.now() - 91 * DAY_MS))],
  ['being cancelled', (_, run) => (run.conclusion = 'cancelled')],
])('a run without results does not pass if %s casts doubt on that', async ([, leaveTrace], { hub }) => {
  const run = propose(hub)
  leaveTrace(hub, run)
  expect((await hub.step(unlabel(hub, run), { inputs: MAY_BE_NONE })).report.error).toContain('have expired')
})

test('a baseline that has expired does not clear a regression', async ({ hub }) => {
  const run = proposeChange(hub, TRIPLED)
  await hub.step(run)
  hub.expire((artifact) => artifact.run !== run)
  expect((await hub.step(unlabel(hub, run))).report.error).toContain(
    `The baseline that run ${run.id} was compared with`,
  )
})

test('a label does not judge the first legs of a matrix that is still running', async ({ hub }) => {
  hub.push({ ...measured({}, 'bench-x64'), ...measured({}, 'bench-arm') })
  const run = hub.pushTo(hub.openPull(), measured({}, 'bench-x64'), { conclusion: null })
  const step = await hub.step(hub.toggleLabel(run.pull, LABEL), { inputs: { artifact: 'bench-*' } })
  expect(step.report.error).toContain('still measuring')
})

test("a leg's missing second measurement leaves a label's check pending", async ({ hub }) => {
  hub.push({ ...measured({}, 'bench-x64'), ...measured({}, 'bench-arm') })
  const run = propose(hub, {
    ...measured({}, 'bench-x64'),
    ...measured(A_THIRD_SLOWER, 'bench-arm'),
    ...measured({}, 'again-x64'),
  })
  const step = await hub.step(unlabel(hub, run), { inputs: { artifact: 'bench-*', 'remeasure-artifact': 'again-*' } })
  expect(outcome(step)).toBe('pending 0')
})
