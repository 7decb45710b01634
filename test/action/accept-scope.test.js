import { expect } from 'vitest'
import { faults } from '../local-github/index.js'
import { ENOUGH } from '../local-github/job.js'
import {
  A_THIRD_SLOWER,
  conclusions,
  LABEL,
  measured,
  outcome,
  propose,
  proposeChange,
  pushSteadyRuns,
  RECORD,
  RESULTS,
  test,
  TRIPLED,
} from './support.js'

const SEEN = { 'baseline-workflow': 'bench.yml' }
const FORK = { owner: 'stranger' }
const TENFOLD = { query: 20 }

/** A pull request on a measured main, and what people do to it. Each deed gives the verdict that follows. */
function story(hub, { base, pull: fields, inputs } = {}) {
  hub.push(measured(base))
  const pull = hub.openPull(fields)
  const judge = async (run) => {
    const own = await hub.step(run, { inputs: { ...SEEN, ...inputs } })
    const posted = pull.owner === FORK.owner && run.event === 'pull_request'
    return (posted ? await hub.step(hub.follow(run), { inputs: { ...SEEN, ...inputs } }) : own).outputs.verdict
  }
  return {
    pull,
    judge,
    push: (changes) => judge(hub.pushTo(pull, measured(changes))),
    toggle: (label = LABEL) => judge(hub.toggleLabel(pull, label)),
  }
}

test.for([
  ['with no comment', { inputs: { comment: 'never' } }],
  ['for a fork', { pull: FORK }],
])('the label covers what stood, until it is added again: %s', { timeout: 300_000 }, async ([, options], { hub }) => {
  const { pull, push, toggle } = story(hub, options)
  expect([await push(TRIPLED), await toggle(), await push({ query: 6.5 })]).toEqual(['fail', 'accepted', 'accepted'])
  expect([await push(TENFOLD), await toggle('docs')]).toEqual(['fail', 'fail'])
  expect(hub.checks.at(-1).output.title).toContain('1 goes beyond what was accepted')
  expect(hub.checks.at(-1).output.summary).toContain('remove and add again')
  // Added again so soon that no step sees it gone.
  hub.toggleLabel(pull, LABEL)
  expect([await toggle(), await push(TENFOLD)]).toEqual(['accepted', 'accepted'])
})

const metric = (name, unit) => (value) => ({ item: { metrics: [{ name, unit, samples: [value] }] } })
const [time, rate, allocations] = [metric('time', 's'), metric('speed', 'ops/s'), metric('allocs/op', 'allocs/op')]
const output = (text) => ({ item: { output: text } })
const many = (length, seconds) => Object.fromEntries(Array.from({ length }, (_, i) => [`case/${i}`, seconds]))
const failing = (length, status) => many(length, { status })

test.for([
  ['a rate', rate(100), rate(10), rate(9), rate(2)],
  ['a count', allocations(4), allocations(5), allocations(5), allocations(6)],
  ['a change from zero', allocations(0), allocations(8), allocations(9), allocations(80)],
  ['a status', {}, { load: { status: 'fail' } }, { load: { status: 'flaky' } }, { sort: { status: 'fail' } }],
  ['an output', output('a'), output('b'), output('b'), output('c')],
  ['a budget', time(1), time(1.3), time(1.35), time(1.7), 'rules: [{ case: item, max: 1.2s }]'],
  ['the whole suite', many(30, 1), many(30, 3), { ...many(30, 3.2), load: 1.5 }, many(30, 9)],
  ['one case of a slow suite', many(30, 1), many(30, 3), many(30, 3), { ...many(30, 3), 'case/7': 30 }],
  ['thousands of findings', failing(5000, 'pass'), failing(4999, 'fail'), failing(4999, 'fail'), failing(5000, 'fail')],
])('about the same passes and worse fails: %s', async ([, base, accepted, alike, worse, config], { hub }) => {
  const { pull, push, toggle } = story(hub, { base, inputs: { config } })
  hub.pushTo(pull, measured(accepted))
  expect([await toggle(), await push(alike), await push(worse)]).toEqual(['accepted', 'accepted', 'fail'])
})

test('small steps do not add up, and a clean push forgets nothing', async ({ hub }) => {
  const { push, toggle } = story(hub)
  await push(TRIPLED)
  await toggle()
  expect([await push({ query: 8 }), await push({ query: 10 }), await push({}), await push(TRIPLED)]).toEqual([
    'accepted',
    'fail',
    'pass',
    'accepted',
  ])
})

test('without a label workflow, the next step takes the last findings as accepted', async ({ hub }) => {
  const { pull, push } = story(hub)
  await push(TRIPLED)
  pull.labels = [LABEL]
  expect([await push(TENFOLD), await push(TENFOLD), await push(TRIPLED)]).toEqual(['fail', 'fail', 'accepted'])
})

test('a label that comes while the benchmark runs covers what had been reported, and no more', async ({ hub }) => {
  const { pull, judge, push, toggle } = story(hub)
  await push(TRIPLED)
  const running = hub.pushTo(pull, {}, { conclusion: null })
  expect(await toggle()).toBe('error')
  for (const [name, files] of Object.entries(measured(TENFOLD))) hub.upload(running, name, files)
  expect([await judge(running), await push(TRIPLED)]).toEqual(['fail', 'accepted'])
})

test('a label with no record, or from before any result, covers nothing, whatever else is labelled', async ({
  hub,
}) => {
  const { pull, push, toggle } = story(hub, { pull: { labels: [LABEL] } })
  expect(await push(TRIPLED)).toBe('fail')
  expect(hub.comments[0].body).toContain('The label covers nothing')
  hub.expire(({ name }) => name === RECORD)
  expect([await toggle('docs'), await push(TRIPLED)]).toEqual(['fail', 'fail'])
  hub.toggleLabel(pull, LABEL)
  expect(await toggle()).toBe('accepted')
})

test("re-running a benchmark or the label's run accepts nothing anew", async ({ hub }) => {
  const { pull, judge, push } = story(hub)
  await push(TRIPLED)
  const labelled = hub.toggleLabel(pull, LABEL)
  await judge(labelled)
  const again = hub.startFor(pull, { artifacts: measured(TENFOLD), attempt: 2 })
  expect([await judge(again), await judge(Object.assign(labelled, { attempt: 2 }))]).toEqual(['fail', 'fail'])
})

test.for([
  ['its own', {}],
  ["a fork's", FORK],
])('the merge queue goes by the record of %s pull request, and leaves none', async ([, fields], { hub }) => {
  const { pull, judge, push, toggle } = story(hub, { pull: fields })
  await push(TRIPLED)
  await toggle()
  const entries = [TRIPLED, TENFOLD].map((changes) => hub.enqueue(pull, measured(changes)))
  expect([await judge(entries[0]), await judge(entries[1])]).toEqual(['accepted', 'fail'])
  expect(entries.map((entry) => hub.artifactOf(entry, RECORD))).toEqual([undefined, undefined])
})

test('neither a record from a fork nor an edited comment widens what was accepted', async ({ hub }) => {
  const { pull, judge, push, toggle } = story(hub, { pull: FORK })
  await push(TRIPLED)
  await toggle()
  expect(await push(TENFOLD)).toBe('fail')
  hub.comments[0].body = hub.comments[0].body.replace('❌', '☑️')
  // The fork's run believes that the label was just added, and records that.
  const claimed = hub.startFor(pull, { action: 'labeled', label: LABEL, workflow: 'accept.yml' })
  expect(await judge(claimed)).toBe('fail')
  expect(await judge(Object.assign(claimed, { actor: 'maintainer', createdAt: new Date() }))).toBe('fail')
  expect(conclusions(hub).at(-1)).toBe('failure')
})

test("pull_request_target can accept a fork's findings again", async ({ hub }) => {
  const { pull, judge, push, toggle } = story(hub, { pull: FORK })
  await push(TRIPLED)
  await toggle()
  await push(TENFOLD)
  hub.toggleLabel(pull, LABEL)
  await judge(hub.toggleLabel(pull, LABEL, { event: 'pull_request_target' }))
  expect(await push(TENFOLD)).toBe('accepted')
})

test('a slowdown that is not covered is still measured again', async ({ hub }) => {
  pushSteadyRuns(hub, 6)
  const { push, toggle } = story(hub, { inputs: { remeasure: true } })
  expect([await push(A_THIRD_SLOWER), await toggle(), await push({ ...A_THIRD_SLOWER, load: 0.7 })]).toEqual([
    'pending',
    'accepted',
    'pending',
  ])
})

test('a record that cannot be fetched accepts nothing, and is not replaced', async ({ hub }) => {
  const { push, toggle } = story(hub)
  await push(TRIPLED)
  await toggle()
  const only = hub.artifacts.findLast(({ name }) => name === RECORD).id
  hub.fail('actions/download-artifact', faults.status(400), { only })
  expect(await push(TRIPLED)).toBe('fail')
  expect(hub.comments[0].body).toContain('What the label covers is unknown')
  expect(await push(TRIPLED)).toBe('accepted')
})

test('under `all` everything passes, and the headline says what goes beyond', async ({ hub }) => {
  const { push, toggle } = story(hub, { inputs: { 'accept-scope': 'all' } })
  await push(TRIPLED)
  await toggle()
  expect(hub.checks.at(-1).output.title).not.toContain('beyond')
  expect(await push({ ...TENFOLD, load: { status: 'fail' } })).toBe('accepted')
  expect(hub.checks.at(-1).output.title).toContain('2 go beyond what was accepted')
})

test('under `all` the label needs no permission to read the record', async ({ hub }) => {
  const files = {
    'base.json': measured()['deltagate-results']['results.json'],
    ...measured(TRIPLED)['deltagate-results'],
  }
  const inputs = { path: 'results.json', 'baseline-path': 'base.json', 'accept-scope': 'all' }
  const step = await hub.step(propose(hub, {}, { labels: [LABEL] }), {
    inputs,
    files,
    permissions: { ...ENOUGH, actions: 'none' },
  })
  expect(outcome(step)).toBe('accepted 0')
  expect(step.messages.warning).toEqual([])
})

test('`seen` costs a pull request without the label no request', async ({ hub }) => {
  const run = proposeChange(hub, TRIPLED)
  const all = await hub.step(run, { inputs: { 'accept-scope': 'all' } })
  const seen = await hub.step(hub.pushTo(hub.openPull(), measured(TRIPLED)))
  expect(seen.requests.toSorted()).toEqual(all.requests.toSorted())
  expect(seen.requests).toHaveLength(10)
})

test.for([
  ['on Enterprise Server', { serverUrl: 'https://enterprise.invalid' }],
  ['without the permission to read it', { permissions: { ...ENOUGH, actions: 'none' } }],
  ['when uploads fail', {}, (hub) => hub.fail('service/CreateArtifact', faults.status(400), { times: Infinity })],
])('with no record %s, the label works and the comment says what it covers', async ([, access, prepare], { hub }) => {
  prepare?.(hub)
  const files = {
    'results.json': measured(TRIPLED)[RESULTS]['results.json'],
    'base.json': measured()[RESULTS]['results.json'],
  }
  const inputs = { path: 'results.json', 'baseline-path': 'base.json' }
  const step = await hub.step(propose(hub, {}, { labels: [LABEL] }), { inputs, files, ...access })
  expect(outcome(step)).toBe('accepted 0')
  expect(hub.comments[0].body).toContain('The label covers every finding of this pull request')
})
