import { expect } from 'vitest'
import { faults } from '../local-github/index.js'
import {
  conclusions,
  LABEL,
  measured,
  nativeRun,
  outcome,
  propose,
  proposeChange,
  RESULTS,
  suite,
  test,
  TRIPLED,
} from './support.js'

function addLabel(hub, pull, fields) {
  pull.labels = []
  return hub.toggleLabel(pull, LABEL, fields)
}

test('the label is read when the step runs, not from the event', async ({ hub }) => {
  const added = proposeChange(hub, TRIPLED)
  added.pull.labels = ['Regression Accepted']
  expect(outcome(await hub.step(added, { inputs: { 'accept-scope': 'all' } }))).toBe('accepted 0')
  expect(hub.comments[0].body).toContain('200% slower')

  const removed = propose(hub, measured(TRIPLED), { labels: [LABEL] })
  removed.pull.labels = []
  expect(outcome(await hub.step(removed))).toBe('fail 1')
  expect(conclusions(hub)).toEqual(['neutral', 'failure'])
})

test('labels that cannot be read accept nothing', async ({ hub }) => {
  hub.fail('pulls/get', faults.status(404))
  const step = await hub.step(proposeChange(hub, TRIPLED, { labels: [LABEL] }))
  expect(outcome(step)).toBe('fail 1')
  expect(step.messages.warning).toEqual([expect.stringContaining('Could not read the labels')])
})

test('the merge queue checks its own commit, honours the label and does not comment', async ({ hub }) => {
  const { pull } = proposeChange(hub, TRIPLED)
  const base = hub.push(measured())
  const ahead = hub.enqueue(propose(hub).pull, measured(TRIPLED))
  const entry = hub.enqueue(pull, measured(TRIPLED), ahead.sha)
  const step = await hub.step(entry)
  expect(outcome(step)).toBe('fail 1')
  expect(step.report.baseline).toMatchObject({ commit: base.sha, commitsBack: 1 })
  expect(hub.checks[0].output.summary).toContain('includes changes ahead of it')

  pull.labels.push('ok')
  expect(outcome(await hub.step(entry, { inputs: { 'accept-label': 'ok', 'accept-scope': 'all' } }))).toBe('accepted 0')
  expect(hub.checks.map(({ head_sha }) => head_sha)).toEqual([entry.sha, entry.sha])
  expect(hub.comments).toEqual([])
})

test('a label has the stored results judged again, against the baseline that they had', async ({ hub }) => {
  const base = hub.push(measured())
  const run = propose(hub, measured(TRIPLED))
  await hub.step(run)
  hub.push(measured(TRIPLED))
  const labelled = addLabel(hub, run.pull)
  const step = await hub.step(labelled, { inputs: { path: 'results.json' } })
  expect(step.outputs).toMatchObject({ verdict: 'accepted', 'baseline-sha': base.sha })
  expect(hub.artifactOf(labelled, RESULTS)).toBeUndefined()

  run.pull.labels = []
  expect(outcome(await hub.step(hub.startFor(run.pull, { action: 'unlabeled' })))).toBe('fail 1')
  expect(step.messages.warning).toEqual([])
  expect(hub.comments).toHaveLength(1)
  expect(conclusions(hub)).toEqual(['failure', 'neutral', 'failure'])
})

test('of two workflows with one artifact name, a label judges `baseline-workflow`', async ({ hub }) => {
  const { pull } = proposeChange(hub, TRIPLED)
  hub.startFor(pull, { workflow: 'other.yml', artifacts: measured() })
  const step = await hub.step(addLabel(hub, pull), { inputs: { 'baseline-workflow': 'bench.yml' } })
  expect(outcome(step)).toBe('accepted 0')
})

test('a label does not turn results that have expired into a pass', async ({ hub }) => {
  const run = proposeChange(hub, TRIPLED)
  hub.artifactOf(run, RESULTS).expired = true
  const step = await hub.step(hub.startFor(run.pull, { action: 'unlabeled' }), { inputs: { 'if-no-results': 'pass' } })
  expect(step.report.error).toContain(`of run ${run.id} has expired`)
})

test("a fork's label is honoured through pull_request_target or workflow_run", async ({ hub }) => {
  const run = proposeChange(hub, TRIPLED, { owner: 'stranger' })
  await hub.step(run)
  expect(outcome(await hub.step(addLabel(hub, run.pull, { event: 'pull_request_target' })))).toBe('accepted 0')
  expect(outcome(await hub.step(hub.follow(addLabel(hub, run.pull))))).toBe('accepted 0')
  expect(conclusions(hub)).toEqual(['neutral', 'neutral'])
})

test('a pair that was measured in one job is judged again too', async ({ hub }) => {
  const inputs = { path: 'head.json', 'baseline-path': 'base.json' }
  const run = propose(hub)
  await hub.step(run, { inputs, files: { 'base.json': nativeRun(suite()), 'head.json': nativeRun(suite(TRIPLED)) } })
  expect(outcome(await hub.step(addLabel(hub, run.pull), { inputs }))).toBe('accepted 0')
})

test("a label passes neither an older head's results nor a benchmark that is still running", async ({ hub }) => {
  const { pull } = proposeChange(hub, {})
  const running = hub.pushTo(pull, {}, { conclusion: null })
  const inputs = { 'if-no-results': 'pass', 'baseline-workflow': 'bench.yml' }
  expect((await hub.step(addLabel(hub, pull), { inputs })).report.error).toContain(
    `Run ${running.id} is still measuring`,
  )
  running.conclusion = 'cancelled'
  expect((await hub.step(addLabel(hub, pull))).report.error).toContain('No run of this commit has stored results')
})
