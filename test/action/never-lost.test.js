// A branch's history outlives crashes, renames, outages, races and pauses, and says so when it has not.
import { expect } from 'vitest'
import { faults } from '../local-github/index.js'
import { pushCarried } from './carried.js'
import { commitsOf, HISTORY, historyCommits, measured, outcome, propose, RESULTS, test } from './support.js'
import { commitsStoredBy, fetchRuns, storedBy, TIMELINE } from './timelines.js'

const SEEDS = Number(process.env.HISTORY_SEEDS ?? 3)
const EVENTS_PER_SEED = 10
const LOSS = expect.stringContaining('Some earlier runs expired')
const CRASHED = { [RESULTS]: { 'results.json': 'Segmentation fault' } }

/** More runs than the recent part holds, which are then only in what the last one stored. */
async function pushLong(hub, fields) {
  const runs = await pushCarried(hub, 33, fields)
  keepOnly(hub, runs.at(-1))
  return runs
}

const keepOnly = (hub, run) => hub.expire((artifact) => artifact.run !== run)

/** Runs a step while nothing that is stored can be downloaded. */
async function stepInOutage(hub, run) {
  let isDown = true
  const fault = (response, answer) => (isDown ? faults.status(400) : faults.after(() => {}))(response, answer)
  for (const { id } of hub.artifacts) hub.fail('actions/download-artifact', fault, { only: id, times: Infinity })
  await hub.step(run)
  isDown = false
}

test.for([
  ['crashed', CRASHED, {}],
  ['had no results', {}, {}],
  ['had no results and may pass', {}, { 'if-no-results': 'pass' }],
  ['had a wrong input', {}, { history: 'many' }],
  ['had wrong settings', {}, { config: 'threshold: soon' }],
])('a push that %s carries it on', async ([, artifacts, inputs], { hub }) => {
  const runs = await pushLong(hub)
  const crash = hub.push(artifacts)
  await hub.step(crash, { inputs })
  keepOnly(hub, crash)
  expect((await fetchRuns(hub)).commits).toEqual(commitsOf(runs))
  const step = await hub.step(propose(hub, measured()))
  expect([outcome(step), historyCommits(step)]).toEqual(['pass 0', commitsOf(runs.slice(-30))])
})

test("a renamed workflow's first push may crash", async ({ hub }) => {
  const runs = await pushLong(hub)
  const crash = hub.push(CRASHED, { workflow: 'renamed.yml' })
  await hub.step(crash)
  keepOnly(hub, crash)
  const step = await hub.step(hub.pushTo(hub.openPull(), measured(), { workflow: 'renamed.yml' }))
  expect([commitsStoredBy(hub, crash), historyCommits(step)]).toEqual([commitsOf(runs), commitsOf(runs.slice(-30))])
})

test('a workflow that ran beside this one is not taken in when it is deleted', async ({ hub }) => {
  const runs = await pushCarried(hub, 2)
  const nightly = hub.push(measured(), { workflow: 'nightly.yml' })
  for (const file of ['bench.yml', 'nightly.yml'])
    hub.contents.set(`${nightly.sha}:.github/workflows/${file}`, 'on: push')
  await hub.step(nightly)
  runs.push(...(await pushCarried(hub, 1)))
  expect(commitsStoredBy(hub, runs.at(-1))).toEqual(commitsOf(runs))
})

test('the default branch goes on from the branch that it was', async ({ hub }) => {
  const runs = await pushLong(hub, { branch: 'master' })
  const first = hub.push(measured(), { parents: [runs.at(-1).sha] })
  await hub.step(first)
  expect(commitsStoredBy(hub, first)).toEqual(commitsOf([...runs, first]))
})

test.for([
  ['as it is', 'bench.yml'],
  ['renamed', 'renamed.yml'],
])("a quiet branch finds it behind other branches' runs, with its workflow %s", async ([, workflow], { hub }) => {
  const runs = await pushLong(hub)
  runs.push(...(await pushCarried(hub, 1)))
  hub.wait(5)
  const artifacts = { [HISTORY]: { 'history.json': '' }, [TIMELINE]: { 'timeline.json': '' } }
  for (let i = 0; i < 1200; i++) hub.push(artifacts, { branch: 'busy' })
  expect((await fetchRuns(hub)).commits).toEqual(commitsOf(runs))
  runs.push(hub.push(measured(), { workflow }))
  const step = await hub.step(runs.at(-1))
  expect([commitsStoredBy(hub, runs.at(-1)), step.messages.warning]).toEqual([commitsOf(runs), []])
  expect(step.requests.length).toBeLessThanOrEqual(45)
})

test("a new branch's first push does not go through the others' artifacts", async ({ hub }) => {
  await pushCarried(hub, 2)
  const artifacts = { [HISTORY]: { 'history.json': '' }, [TIMELINE]: { 'timeline.json': '' } }
  for (let i = 0; i < 1200; i++) hub.push(artifacts, { branch: 'busy' })
  const step = await hub.step(hub.push(measured(), { branch: 'topic' }))
  expect([step.messages.warning, step.requests.length < 20]).toEqual([[], true])
})

test.for([
  ['parent', [0, 1]],
  ['child', [1, 0]],
])(
  "runs that started in the wrong order are in that of their commits, if the %s's ends first",
  async ([, order], { hub }) => {
    const runs = await pushCarried(hub, 2)
    const commits = [hub.commit(), hub.commit()]
    const raced = commits
      .toReversed()
      .map((sha) => hub.start({ sha, conclusion: null }))
      .toReversed()
    for (const run of order.map((index) => raced[index])) {
      hub.upload(run, RESULTS, measured()[RESULTS])
      await hub.step(run)
      run.conclusion = 'success'
    }
    expect((await fetchRuns(hub)).commits).toEqual([...commitsOf(runs), ...commits])
    expect(historyCommits(await hub.step(propose(hub, measured())))).toEqual([...commitsOf(runs), ...commits])
  },
)

test('the timeline is kept for long once a day, and a pause of 88 days loses nothing', async ({ hub }) => {
  const runs = await pushLong(hub)
  for (const days of [0.3, 0.3, 0.5, 0.3]) {
    hub.wait(days)
    runs.push(...(await pushCarried(hub, 1)))
  }
  const daysOf = (name) => runs.slice(-2).map((run) => hub.daysOf(hub.artifactOf(run, name)))
  expect([HISTORY, TIMELINE, 'deltagate.trend.deltagate.html'].map(daysOf)).toEqual([
    [90, 90],
    [90, 1],
    [14, 2],
  ])
  hub.wait(88)
  expect(await fetchRuns(hub)).toMatchObject({ commits: commitsOf(runs), said: expect.not.stringContaining('warning') })
  runs.push(...(await pushCarried(hub, 1)))
  expect(commitsStoredBy(hub, runs.at(-1))).toEqual(commitsOf(runs))
})

test('it is also kept for long as soon as the recent part lacks a run since the last time', async ({ hub }) => {
  const runs = await pushCarried(hub, 2)
  const kept = []
  for (const length of [20, 10, 1]) {
    runs.push(...(await pushCarried(hub, length)))
    kept.push(hub.daysOf(hub.artifactOf(runs.at(-1), TIMELINE)))
  }
  hub.wait(2)
  expect([kept, (await fetchRuns(hub)).commits]).toEqual([[1, 1, 90], commitsOf(runs)])
})

test.for([
  ['its timeline was deleted', (hub) => hub.expire(({ name }) => name === TIMELINE)],
  [
    'all but the copy from an outage expired',
    async (hub) => {
      await stepInOutage(hub, hub.push(measured()))
      keepOnly(hub, hub.runs.at(-1))
    },
  ],
])('it says that runs are lost when %s, until they are restored', async ([, lose], { hub }) => {
  await pushLong(hub)
  const copy = hub.artifactOf(hub.runs.at(-1), TIMELINE).bytes
  await lose(hub)
  expect((await fetchRuns(hub)).said).toEqual(LOSS)
  expect((await hub.step(hub.push(measured()))).messages.warning).toContainEqual(LOSS)
  expect([(await hub.step(hub.push(measured()))).messages.warning, (await fetchRuns(hub)).said]).toEqual([[], LOSS])

  await hub.step(hub.push(measured()), { inputs: { 'import-history': 'copy.zip' }, files: { 'copy.zip': copy } })
  expect(await fetchRuns(hub)).toMatchObject({
    commits: commitsOf(hub.runs),
    said: expect.not.stringContaining('warning'),
  })
})

/** A branch, and what can happen on it. `kept` has the runs that stored results. */
class Story {
  workflow = 'bench.yml'
  /** Days since the last run that could carry all of the history on. */
  idle = 0

  constructor(hub, kept, pick) {
    Object.assign(this, { hub, kept, pick })
  }

  start(artifacts, fields) {
    return this.hub.push(artifacts, { workflow: this.workflow, ...fields })
  }

  async finish(run) {
    this.hub.upload(run, RESULTS, measured()[RESULTS])
    await this.hub.step(run)
    run.conclusion = 'success'
    if (!this.kept.includes(run)) this.kept.push(run)
  }

  events = {
    push: async () => {
      await this.finish(this.start())
      this.idle = 0
    },
    crash: async () => {
      await this.hub.step(this.start(this.pick([CRASHED, {}])))
      this.idle = 0
    },
    cancel: () => this.start({}, { conclusion: 'cancelled' }),
    outage: async () => {
      this.kept.push(this.start(measured()))
      await stepInOutage(this.hub, this.kept.at(-1))
    },
    rename: () => {
      this.workflow = this.pick(['bench.yml', 'ci.yml', 'speed.yml'].filter((file) => file !== this.workflow))
      return this.events[this.pick(['push', 'crash', 'outage'])]()
    },
    race: async () => {
      const [first, second] = [this.start({}, { conclusion: null }), this.start({}, { conclusion: null })]
      await this.finish(second)
      const unseen = this.hub.artifacts.filter(({ run }) => run === second && this.pick([true, false]))
      this.hub.expire((artifact) => unseen.includes(artifact))
      await this.finish(first)
      this.hub.artifacts.push(...unseen)
    },
    're-run': () => {
      const run = this.pick(this.kept.slice(-3))
      run.attempt++
      return this.finish(run)
    },
    pause: () => {
      const days = Math.min(88 - this.idle, this.pick([0.5, 2, 40, 88]))
      this.hub.wait(days)
      this.idle += days
    },
  }
}

test.for(Array.from({ length: SEEDS }, (_, i) => i + 1))(
  'whatever happens, every run is kept in the order of the commits: seed %i',
  async (seed, { hub }) => {
    let state = seed * 104_729
    const pick = (items) => items[(state = (state * 48_271) % 2_147_483_647) % items.length]
    const story = new Story(hub, await pushLong(hub), pick)
    const names = [...Array.from({ length: EVENTS_PER_SEED }, () => pick(Object.keys(story.events))), 'push']
    for (const name of names) await story.events[name]()

    const last = hub.runs.at(-1)
    keepOnly(hub, last)
    const expected = commitsOf(hub.runs.filter((run) => story.kept.includes(run)))
    const { commits, said } = await fetchRuns(hub)
    expect([commits, said.includes('warning')], names.join(', ')).toEqual([expected, false])
    expect(storedBy(hub, last)).toMatchObject({ continuity: 'whole', hasLostRuns: false })
    const step = await hub.step(hub.pushTo(hub.openPull(), measured(), { workflow: story.workflow }))
    expect(historyCommits(step), names.join(', ')).toEqual(expected.slice(-30))
  },
)
