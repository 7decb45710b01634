import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { faults } from '../local-github/index.js'
import { carriedBy, downloadsOf, pushCarried, pushReleasedHistory, replace } from './carried.js'
import {
  A_THIRD_SLOWER,
  commitsOf,
  filesOf,
  HISTORY,
  historyCommits,
  jittered,
  measured,
  outcome,
  propose,
  pushSteadyRuns,
  regressed,
  RESULTS,
  suite,
  test,
} from './support.js'

const LEGS = ['bench-a', 'bench-b', 'bench-c', 'bench-d', 'bench-e', 'bench-f']
const legsOf = (changes) => Object.assign({}, ...LEGS.map((name) => measured(changes, name)))

test('thirty runs come from raw artifacts within 45 requests, and then from one within 9', async ({ hub }) => {
  const runs = pushSteadyRuns(hub, 140)
  const raw = await hub.step(propose(hub, measured(A_THIRD_SLOWER)))
  expect(regressed(raw)).toEqual(['query'])
  expect(historyCommits(raw)).toEqual(commitsOf(runs.slice(-30)))
  expect(raw.requests.length).toBeLessThanOrEqual(45)

  await hub.step(runs.at(-1))
  for (const artifact of hub.artifacts) artifact.expired = artifact.name !== HISTORY
  const carried = await hub.step(propose(hub, measured({ ...A_THIRD_SLOWER, added: 1 })))
  expect(historyCommits(carried)).toEqual(historyCommits(raw))
  expect(carried.requests.length).toBeLessThanOrEqual(9)
})

test('carried history gives the same report as raw artifacts', async ({ hub }) => {
  const casesOf = (seed, factor = 1) => {
    const { load, query, save } = jittered(seed)
    const metrics = [
      { name: 'time', unit: 'ms', samples: [save, save * 1.01], reference: [1, 1.02], spread: 0.01, work: 7 },
      { name: 'max error', samples: [1e-7, -3e-7 * factor, 2e-7], tolerance: 1e-5 },
    ]
    return {
      load: [load, load * 1.02, load * 0.99],
      query: query * factor,
      save: { metrics, output: `hash-${seed % 2}`, environment: { cpu: `model ${seed % 2}` } },
      flaky: { status: seed % 3 === 0 ? 'fail' : 'pass' },
      ...((seed < 2 || factor > 1) && { rare: [1, 1.1, 1.2].map((time) => time * factor) }),
    }
  }
  const runs = Array.from({ length: 9 }, (_, seed) => hub.push({ [RESULTS]: filesOf(casesOf(seed)) }))
  const run = propose(hub, { [RESULTS]: filesOf(casesOf(9, 3)) })
  const inputs = { history: 6 }
  const raw = await hub.step(run, { inputs })
  await hub.step(runs.at(-1), { inputs })
  const carried = await hub.step(run, { inputs })
  expect(downloadsOf(carried)).toBe(1)
  expect(regressed(raw).toSorted()).toEqual(['query', 'rare'])
  expect(carried.report.rows).toEqual(raw.report.rows)
  expect(carried.report.summary).toEqual(raw.report.summary)
})

test('a wide matrix stops at 45 requests, and each push carries more of its history', async ({ hub }) => {
  const inputs = { artifact: 'bench-*' }
  const runs = pushSteadyRuns(hub, 12, LEGS)
  const push = await hub.step(runs.at(-1), { inputs })
  expect(push.requests.length).toBeLessThanOrEqual(45)
  expect(historyCommits(push)).toEqual(commitsOf(runs.slice(-6, -1)))
  for (let i = 0; i < 2; i++) runs.push(...(await pushCarried(hub, 1, { names: LEGS, inputs })))

  const step = await hub.step(propose(hub, legsOf(A_THIRD_SLOWER)), { inputs })
  expect(historyCommits(step)).toEqual(commitsOf(runs))
  expect(regressed(step).toSorted()).toEqual(LEGS.map((leg) => `${leg} query`))
  expect(step.requests.length).toBeLessThanOrEqual(12)
})

test('a baseline of more legs than the budget allows is still fetched whole', async ({ hub }) => {
  const names = Array.from({ length: 50 }, (_, i) => `bench-${i}`)
  pushSteadyRuns(hub, 2, names)
  const step = await hub.step(propose(hub, measured({}, names[0])), { inputs: { artifact: 'bench-*' } })
  expect(step.report.missingVariants).toHaveLength(49)
  expect(step.report.history).toHaveLength(1)
})

test('separate workflows, unmeasured pushes and a crowded list still cost at most 13 requests', async ({ hub }) => {
  const workflow = 'main.yml'
  for (let i = 0; i < 40; i++) hub.push({}, { workflow })
  const runs = await pushCarried(hub, 4, { workflow })
  for (let i = 0; i < 300; i++) propose(hub, measured())
  hub.push({}, { workflow, conclusion: null })
  const step = await hub.step(propose(hub, measured()))
  expect(historyCommits(step)).toEqual(commitsOf(runs))
  expect(step.requests.length).toBeLessThanOrEqual(13)
})

test('pushes that were cancelled, crashed or had no run cost a pull request no request', async ({ hub }) => {
  const runs = await pushCarried(hub, 3)
  hub.push({}, { conclusion: 'cancelled' })
  hub.commit()
  await hub.step(hub.push({ [RESULTS]: { 'results.json': '{' } }))
  runs.push(...(await pushCarried(hub, 1)))
  hub.commit()
  const step = await hub.step(propose(hub, measured()))
  expect([historyCommits(step), step.requests.length]).toEqual([commitsOf(runs), 9])
})

test('a gap that racing pushes left is filled, in the order of the commits', async ({ hub }) => {
  const runs = await pushCarried(hub, 3)
  const slow = hub.push({}, { conclusion: null })
  const [quick] = await pushCarried(hub, 1)
  hub.upload(slow, RESULTS, filesOf(suite()))
  expect(historyCommits(await hub.step(propose(hub, measured())))).toEqual(commitsOf([...runs, slow, quick]))
})

test('a re-run replaces what its first attempt carried', async ({ hub }) => {
  const [base] = await pushCarried(hub, 1)
  base.attempt = 2
  hub.upload(base, RESULTS, filesOf(suite({ query: 0.5 })))
  expect(regressed(await hub.step(propose(hub, measured())))).toEqual(['query'])
})

test('a re-run of other jobs costs no raw downloads', async ({ hub }) => {
  const inputs = { artifact: 'bench-*' }
  const [base] = await pushCarried(hub, 1, { names: LEGS, inputs })
  base.attempt = 2
  const step = await hub.step(propose(hub, legsOf()), { inputs })
  expect([outcome(step), downloadsOf(step)]).toEqual(['pass 0', 1])
})

test('a changed mapping refills the history from raw artifacts', async ({ hub }) => {
  const artifacts = (ms) => ({ [RESULTS]: { 'r.json': [{ name: 'scan', p50_ms: 1, p99_ms: ms }] } })
  const inputs = (metric) => ({ config: `read: [{ records: "$[*]", id: name, metrics: { ${metric}: {} } }]` })
  const runs = [10, 10.02, 9.99, 10.01].map((ms) => hub.push(artifacts(ms)))
  await hub.step(runs.at(-1), { inputs: inputs('p50_ms') })
  const { report } = await hub.step(propose(hub, artifacts(14)), { inputs: inputs('p99_ms') })
  expect(report).toMatchObject({ verdict: 'fail', warnings: [], summary: { learnedFromRuns: 4 } })
})

test('an inferred mapping is carried too, and one that changed is checked against the baseline alone', async ({
  hub,
}) => {
  const artifacts = (fields) => ({ [RESULTS]: { 'r.json': ['scan', 'seek'].map((name) => ({ name, ...fields })) } })
  const runs = [10, 10.02, 9.99].map((ms) => hub.push(artifacts({ time_ms: ms, memory_mb: 5 })))
  await hub.step(runs.at(-1))
  const same = await hub.step(propose(hub, artifacts({ time_ms: 14, memory_mb: 5 })))
  const changed = await hub.step(propose(hub, artifacts({ time_ms: 14 })))
  expect([downloadsOf(same), downloadsOf(changed)]).toEqual([1, 2])
  expect([outcome(same), outcome(changed)]).toEqual(['fail 1', 'fail 1'])
  expect(historyCommits(changed)).toEqual(commitsOf(runs))
})

test.for([
  ['cut off', () => '{"deltagate": 1, "runs": [', /not JSON/],
  ['of a newer version', (history) => ({ ...history, deltagate: 3 }), /version 3.*newer deltagate/],
  ['inconsistent', (history) => ({ ...history, shapes: [] }), /does not fit its layout/],
])('a carried history that is %s is passed over with a warning', async ([, damage, warning], { hub }) => {
  const runs = await pushCarried(hub, 4)
  replace(hub.artifactOf(runs.at(-1), HISTORY), { 'history.json': damage(carriedBy(hub, runs.at(-1))) })
  const step = await hub.step(propose(hub, measured()))
  expect(historyCommits(step)).toEqual(commitsOf(runs))
  expect(step.report.warnings).toEqual([expect.stringMatching(warning)])
})

test('an unreadable old run is a warning, and is not fetched again once that is carried', async ({ hub }) => {
  const runs = pushSteadyRuns(hub, 4)
  replace(hub.artifactOf(runs[1], RESULTS), { 'results.json': '{' })
  const push = await hub.step(runs[3])
  expect(historyCommits(push)).toEqual(commitsOf([runs[0], runs[2]]))
  expect(push.messages.warning).toEqual([expect.stringContaining(`run ${runs[1].id}`)])
  expect(downloadsOf(await hub.step(propose(hub, measured())))).toBe(1)
})

test('history is carried and taken only by trusted runs', async ({ hub }) => {
  const [elsewhere] = await pushCarried(hub, 1, { branch: 'side' })
  const base = hub.push(measured())
  for (const fields of [{ event: 'pull_request', owner: 'stranger' }, { event: 'workflow_run' }]) {
    const forged = hub.start(fields)
    const history = carriedBy(hub, elsewhere)
    Object.assign(history.runs.at(-1), { id: forged.id, commit: base.sha })
    hub.upload(forged, HISTORY, { 'history.json': history })
  }
  const run = propose(hub, measured())
  expect((await hub.step(run)).report.history).toEqual([{ commit: base.sha, time: base.createdAt }])
  expect(hub.artifactOf(run, HISTORY)).toBeUndefined()
})

test('a run that is compared with a tag does not carry that line as its own', async ({ hub }) => {
  hub.refs.set('v1', hub.push(measured(), { branch: 'old' }).sha)
  const [run] = await pushCarried(hub, 1, { inputs: { 'baseline-ref': 'v1' } })
  expect(carriedBy(hub, run).runs.map(({ id }) => id)).toEqual([run.id])
})

test('history leaves a token that is nearly spent enough to post with', async ({ hub }) => {
  pushSteadyRuns(hub, 30)
  hub.requestsLeft = 20
  const step = await hub.step(propose(hub, measured(A_THIRD_SLOWER)))
  expect(outcome(step)).toBe('fail 1')
  expect([hub.comments.length, hub.checks.length]).toEqual([1, 1])
})

test('an outage that takes the history away is not a pass', async ({ hub }) => {
  const runs = pushSteadyRuns(hub, 4)
  for (const run of runs.slice(0, -1)) {
    hub.fail('actions/download-artifact', faults.outOfRequests(3600), { only: hub.artifactOf(run, RESULTS).id })
  }
  const step = await hub.step(propose(hub, measured(A_THIRD_SLOWER)))
  expect(step.report.error).toMatch(/Too little history.*rate limit/)
})

test('a token that is too nearly spent to fetch history is not a pass', async ({ hub }) => {
  pushSteadyRuns(hub, 8)
  hub.requestsLeft = 11
  const step = await hub.step(propose(hub, measured(A_THIRD_SLOWER)))
  expect(step.report.error).toMatch(/Too little history.*nearly reached its rate limit/)
  expect([hub.comments.length, hub.checks.length]).toEqual([1, 1])
})

test('a carried history that cannot be fetched is not a pass, unless raw artifacts replace it', async ({ hub }) => {
  const runs = await pushCarried(hub, 8)
  const only = hub.artifactOf(runs.at(-1), HISTORY).id
  hub.fail('actions/download-artifact', faults.status(500), { only, times: Infinity })
  expect(outcome(await hub.step(propose(hub, measured())))).toBe('pass 0')
  for (const artifact of hub.artifacts) artifact.expired = artifact.run !== runs.at(-1)
  expect((await hub.step(propose(hub, measured(A_THIRD_SLOWER)))).report.error).toMatch(/Too little history/)
})

test("a case's own baseline that cannot be fetched is not a pass", async ({ hub }) => {
  const older = hub.push(measured({ rare: 1 }))
  pushSteadyRuns(hub, 4)
  hub.fail('actions/download-artifact', faults.outOfRequests(3600), { only: hub.artifactOf(older, RESULTS).id })
  const step = await hub.step(propose(hub, measured({ rare: 3 })))
  expect(step.report.error).toMatch(/The baseline of 1 case may be in a run that could not be fetched.*rate limit/)
})

test("a baseline is found behind more runs from forks' `main` than GitHub will list", async ({ hub }) => {
  const runs = pushSteadyRuns(hub, 4)
  const fork = hub.openPull({ owner: 'stranger', branch: 'main' })
  for (let i = 0; i < 1100; i++) hub.startFor(fork, { artifacts: measured() })
  const step = await hub.step(propose(hub, measured(A_THIRD_SLOWER)))
  expect(historyCommits(step)).toEqual(commitsOf(runs))
  expect(step.requests.length).toBeLessThanOrEqual(45)
})

test('a case whose baseline may lie beyond the request budget is warned of', async ({ hub }) => {
  hub.push(measured({ rare: 1 }))
  pushSteadyRuns(hub, 50)
  const step = await hub.step(propose(hub, measured({ rare: 3 })))
  expect(step.report.warnings).toEqual([expect.stringMatching(/No baseline for 1 case .* older ones were not read/)])
  expect(step.requests.length).toBeLessThanOrEqual(45)
})

const BY_EARLIER_READERS = expect.stringContaining('lined up by id')

test('a version 1 file is still read', async ({ hub }) => {
  const stored = readFileSync(new URL('../fixtures/action/history-v1.json', import.meta.url), 'utf8')
  const base = hub.push()
  const history = stored.replace('"id": 104', `"id": ${base.id}`).replace('4'.repeat(40), base.sha)
  hub.upload(base, HISTORY, { 'history.json': history })
  const cases = { query: 2.66, check: { status: 'pass', output: 'changed' } }
  const { report } = await hub.step(propose(hub, { [RESULTS]: filesOf(cases) }))
  expect(report.warnings).toEqual([BY_EARLIER_READERS])
  expect(report.rows.filter(({ outcome }) => outcome === 'regressed')).toMatchObject([
    { case: 'check', metric: 'output', baseline: '9f2c41' },
    { case: 'query', history: [2.01, 1.99, 2.005, 2], baselineSamples: [1.98, 2, 2.03] },
  ])
})

test('a file that the first release wrote opens whole, and is carried on whole', async ({ hub }) => {
  const runs = pushReleasedHistory(hub)
  const table = (scan, more = '') => ({
    [RESULTS]: { 'r.csv': `name,time_ms${more && ',rss_mb'}\nscan,${scan}${more}\nseek,4${more}\n` },
  })
  const asStored = await hub.step(propose(hub, table(14)))
  expect([regressed(asStored), asStored.report.warnings, downloadsOf(asStored)]).toEqual([
    ['scan'],
    [BY_EARLIER_READERS],
    1,
  ])
  expect(asStored.report.rows[0].history).toEqual(
    [10, 10.02, 9.99, 10.01, 9.98].map((ms) => expect.closeTo(ms / 1000, 9)),
  )

  runs.push(hub.push(table(10, ',5')))
  await hub.step(runs.at(-1))
  const later = await hub.step(propose(hub, table(14, ',5')))
  expect([regressed(later), historyCommits(later)]).toEqual([['scan'], commitsOf(runs)])
})
