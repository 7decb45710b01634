// A shorter history never hides a longer one.
import { expect } from 'vitest'
import { faults } from '../local-github/index.js'
import { amend, carriedBy, downloadsOf, expireResults, pushCarried, pushReleasedHistory, replace } from './carried.js'
import { commitsOf, HISTORY, historyCommits, measured, propose, RESULTS, test } from './support.js'

const SEEDS = Number(process.env.HISTORY_SEEDS ?? 2)
const EVENTS_PER_SEED = 10
/** A step makes a request this many times before it gives up. */
const TRIES = 6

const historyOfPull = async (hub) => historyCommits(await hub.step(propose(hub, measured())))

/** Six runs that are in one carried history and nowhere else. */
async function pushStored(hub) {
  const runs = await pushCarried(hub, 6)
  for (const run of runs.slice(0, -1)) hub.artifactOf(run, RESULTS).expired = true
  return runs
}

function failHistoryOf(hub, run) {
  hub.fail('actions/download-artifact', faults.status(500), { only: hub.artifactOf(run, HISTORY).id, times: TRIES })
}

function expireAllBut(hub, run) {
  for (const artifact of hub.artifacts) artifact.expired ||= artifact.run !== run
}

test('a push during an outage hides nothing, and the next push makes one history of it all', async ({ hub }) => {
  const runs = await pushStored(hub)
  failHistoryOf(hub, runs.at(-1))
  runs.push(...(await pushCarried(hub, 1)))
  expect(carriedBy(hub, runs.at(-1)).continuity).toBe('detached')
  expect(await historyOfPull(hub)).toEqual(commitsOf(runs))

  runs.push(...(await pushCarried(hub, 1)))
  const step = await hub.step(propose(hub, measured()))
  expect([historyCommits(step), step.requests.length]).toEqual([commitsOf(runs), 9])
})

test('a short history of the first release, which does not say what it includes, hides nothing', async ({ hub }) => {
  const runs = pushReleasedHistory(hub)
  const long = carriedBy(hub, runs.at(-1))
  const later = hub.push()
  const [newest] = long.runs
  hub.upload(later, HISTORY, {
    'history.json': { ...long, runs: [{ ...newest, id: later.id, commit: later.sha }, newest] },
  })
  const step = await hub.step(propose(hub, { [RESULTS]: { 'r.csv': 'name,time_ms\nscan,10\nseek,4\n' } }))
  expect([historyCommits(step), downloadsOf(step)]).toEqual([commitsOf([...runs, later]), 2])
})

test('a history of a newer version is found again by a release that reads it', async ({ hub }) => {
  const runs = await pushStored(hub)
  amend(hub, runs[5], { deltagate: 3 })
  for (let i = 0; i < 2; i++) runs.push(...(await pushCarried(hub, 1)))
  amend(hub, runs[5], { deltagate: 2 })
  expect(await historyOfPull(hub)).toEqual(commitsOf(runs))
})

test('a damaged history gives way to the one before it, and is warned of once', async ({ hub }) => {
  const runs = [...(await pushStored(hub)), ...(await pushCarried(hub, 1))]
  replace(hub.artifactOf(runs.at(-1), HISTORY), { 'history.json': '{' })
  runs.push(...(await pushCarried(hub, 1)))
  const step = await hub.step(propose(hub, measured()))
  expect([historyCommits(step), step.report.warnings]).toEqual([commitsOf(runs), []])
})

test('a push with a smaller `history` compares with fewer runs and stores them all', async ({ hub }) => {
  const runs = [...(await pushStored(hub)), hub.push(measured())]
  expect((await hub.step(runs.at(-1), { inputs: { history: 2 } })).report.history).toHaveLength(2)
  expireAllBut(hub, runs.at(-1))
  expect(await historyOfPull(hub)).toEqual(commitsOf(runs))
})

test('a re-run keeps what its first attempt carried, and does not replace what it cannot read', async ({ hub }) => {
  const runs = await pushStored(hub)
  const again = runs.at(-1)
  again.attempt = 2
  await hub.step(again)
  expect(carriedBy(hub, again).runs.map(({ attempt }) => attempt)).toEqual([1, 1, 1, 1, 1, 2])
  amend(hub, again, { deltagate: 3 })
  again.attempt = 3
  await hub.step(again)
  expect(carriedBy(hub, again).deltagate).toBe(3)
})

test('a force push keeps the runs that are still ancestors, and no others', async ({ hub }) => {
  const runs = await pushStored(hub)
  const forced = hub.push(measured(), { parents: [runs[3].sha], forced: true })
  expect((await hub.step(forced)).outputs['baseline-sha']).toBe(runs[3].sha)
  expireAllBut(hub, forced)
  expect(await historyOfPull(hub)).toEqual(commitsOf([...runs.slice(0, 4), forced]))
})

test('a pull request on an expired commit finds it in a later history, and takes no descendant', async ({ hub }) => {
  const runs = await pushStored(hub)
  const step = await hub.step(propose(hub, measured(), { from: runs[2].sha }), { inputs: { measured: 'head' } })
  expect(historyCommits(step)).toEqual(commitsOf(runs.slice(0, 3)))
})

/** The runs whose latest history is live and undamaged: `replace` leaves no digest. */
const carriers = (hub) =>
  hub.runs.filter((run) => hub.artifactOf(run, HISTORY)?.digest && !hub.artifactOf(run, HISTORY).expired)

/** What can happen on a base branch. `pick` chooses one of a list. */
const EVENTS = {
  push: (hub) => pushCarried(hub, 1),
  'small history': (hub) => pushCarried(hub, 1, { inputs: { history: 1 } }),
  'other reading': (hub) => pushCarried(hub, 1, { inputs: { config: 'same-id: repetitions' } }),
  crash: (hub) => hub.push({ [RESULTS]: { 'results.json': '{' } }),
  expiry: expireResults,
  async outage(hub) {
    let isDown = true
    const fault = (response, answer) => (isDown ? faults.status(500) : faults.after(() => {}))(response, answer)
    for (const run of carriers(hub)) {
      hub.fail('actions/download-artifact', fault, { only: hub.artifactOf(run, HISTORY).id, times: Infinity })
    }
    await pushCarried(hub, 1)
    isDown = false
  },
  async race(hub) {
    const slow = hub.push({}, { conclusion: null })
    await pushCarried(hub, 1)
    hub.upload(slow, RESULTS, measured()[RESULTS])
    await hub.step(slow)
  },
  async 're-run'(hub, pick) {
    const run = pick(carriers(hub))
    run.attempt++
    hub.upload(run, RESULTS, measured()[RESULTS])
    await hub.step(run)
  },
  'force push': (hub, pick) =>
    pushCarried(hub, 1, { parents: [pick(hub.log(hub.refs.get('main')).slice(0, 3)).sha], forced: true }),
  damage(hub, pick) {
    if (carriers(hub).length > 1) replace(hub.artifactOf(pick(carriers(hub)), HISTORY), { 'history.json': '[' })
  },
}

test.for(Array.from({ length: SEEDS }, (_, i) => i + 1))(
  'whatever happens, a pull request has every ancestor that some history holds: seed %i',
  async (seed, { hub }) => {
    let state = seed * 7919
    const pick = (items) => items[(state = (state * 48_271) % 2_147_483_647) % items.length]
    await pushStored(hub)
    const story = Array.from({ length: EVENTS_PER_SEED }, () => pick(Object.keys(EVENTS)))
    for (const name of story) await EVENTS[name](hub, pick)

    const line = hub
      .log(hub.refs.get('main'))
      .map(({ sha }) => sha)
      .toReversed()
    const held = new Set(carriers(hub).flatMap((run) => carriedBy(hub, run).runs.map(({ commit }) => commit)))
    const compared = await historyOfPull(hub)
    expect(compared, story.join(', ')).toEqual(line.filter((sha) => held.has(sha) || compared.includes(sha)))

    const [last] = await pushCarried(hub, 1)
    expireAllBut(hub, last)
    expect(await historyOfPull(hub), story.join(', ')).toEqual(expect.arrayContaining(compared))
  },
)
