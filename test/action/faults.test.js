import { expect } from 'vitest'
import { faults } from '../local-github/index.js'
import { bytesOf, zipOf } from '../local-github/repository.js'
import { WAITS } from '../../src/github/timeouts.ts'
import {
  conclusions,
  filesOf,
  historyCommits,
  measured,
  nativeRun,
  outcome,
  propose,
  proposeChange,
  pushSteadyRuns,
  RESULTS,
  suite,
  test,
  TRIPLED,
} from './support.js'

const always = { times: Infinity }

/** A zip whose one entry declares this size. */
function declaring(size) {
  const zip = zipOf(filesOf(suite()))
  zip.writeUInt32LE(size, zip.lastIndexOf('PK\x01\x02') + 24)
  return zip
}

test('a GitHub that never answers is given up on, and is an error', async ({ hub }) => {
  hub.waits.request = { attemptMs: 2000, totalMs: 5000 }
  hub.fail('repos/list-commits', faults.silence, always)
  const step = await hub.step(proposeChange(hub, {}))
  expect(outcome(step)).toBe('error 1')
  expect(step.report.error).toContain('did not answer in time')
  expect(conclusions(hub)).toEqual(['failure'])
})

test('a secondary rate limit that names no time is waited out for a minute, by every request', async ({ hub }) => {
  expect(WAITS.rateLimitMs).toBe(60_000)
  hub.waits = { rateLimitMs: 5000 }
  hub.fail('issues/list-comments', faults.slowDown())
  hub.fail('checks/create', faults.status(502), { times: 2 })
  const step = await hub.step(proposeChange(hub, TRIPLED))
  const limitedAt = hub.requests.find(({ name }) => name === 'issues/list-comments').time
  const delays = hub.requests.map(({ time }) => time - limitedAt)
  expect(hub.requests.filter(({ name }, i) => name === 'checks/create' && delays[i] < 4900).length).toBeLessThan(3)
  expect(delays[hub.requests.findLastIndex(({ name }) => name === 'issues/list-comments')]).toBeGreaterThan(4900)
  expect(step.messages.warning).toEqual([])
  expect([hub.comments.length, hub.checks.length]).toEqual([1, 1])
})

test("an upload of the action's own that never ends is only a warning", async ({ hub }) => {
  hub.waits.upload = hub.waits.uploadInOutage = { attemptMs: 1000, totalMs: 1000 }
  hub.push(measured())
  hub.fail('blob/write', faults.silence, always)
  const step = await hub.step(hub.push(measured()))
  expect(outcome(step)).toBe('pass 0')
  expect(step.messages.warning.map((text) => /upload the artifact (\S+):/.exec(text)[1]).toSorted()).toEqual([
    'deltagate.history.deltagate',
    'deltagate.report.deltagate.html',
    'deltagate.timeline.deltagate',
    'deltagate.trend.deltagate.html',
  ])
  expect(step.summary).not.toContain('/artifacts/')
})

test("this run's results arrive despite a reset, a cut connection and a short body", async ({ hub }) => {
  const run = proposeChange(hub, TRIPLED)
  const only = hub.artifactOf(run, RESULTS).id
  hub.fail('service/ListArtifacts', faults.reset)
  hub.fail('blob/read', faults.cutOff, { only })
  hub.fail('blob/read', faults.shortBody, { only })
  expect(outcome(await hub.step(run))).toBe('fail 1')
})

test('passing faults change nothing, and leave one comment and one check', async ({ hub }) => {
  const only = hub.artifactOf(hub.push(measured()), RESULTS).id
  hub.fail('repos/list-commits', faults.shortBody)
  hub.fail('actions/list-workflow-runs', faults.reset)
  hub.fail('actions/list-artifacts-for-repo', faults.status(503), { times: 3 })
  hub.fail('actions/download-artifact', faults.outOfRequests(1))
  for (const fault of [faults.cutOff, faults.shortBody, faults.status(404)]) hub.fail('blob/read', fault, { only })
  hub.fail('pulls/get', faults.slowDown(1))
  hub.fail('issues/list-comments', faults.cutOff)
  hub.fail('issues/create-comment', faults.lostReply)
  hub.fail('checks/create', faults.slowDown(1))
  hub.fail('checks/create', faults.lostReply)
  const step = await hub.step(propose(hub, measured(TRIPLED)))
  expect(outcome(step)).toBe('fail 1')
  expect(step.messages.warning).toEqual([])
  expect([hub.comments.length, hub.checks.length]).toEqual([1, 1])
})

test('a rate limit that lasts too long is an error, and nothing more is sent', async ({ hub }) => {
  hub.fail('repos/list-commits', faults.slowDown(600))
  const step = await hub.step(proposeChange(hub, {}))
  expect(outcome(step)).toBe('error 1')
  expect(step.report.error).toMatch(/secondary rate limit.*must wait 10 minutes/)
  expect(step.requests).toEqual(['repos/list-commits'])
})

test('no request is repeated before retry-after has passed', async ({ hub }) => {
  const times = []
  const noting = (fault) => (response, answer) => {
    times.push(performance.now())
    fault(response, answer)
  }
  hub.fail('pulls/get', noting(faults.slowDown(2)))
  hub.fail('pulls/get', noting(faults.status(404)))
  await hub.step(proposeChange(hub, {}))
  expect(times[1] - times[0]).toBeGreaterThanOrEqual(2000)
})

test.for([
  ['cannot be fetched', (hub, { id }) => hub.fail('blob/read', faults.status(500), { ...always, only: id }), /500/],
  ['does not match its digest', (_, artifact) => (artifact.digest = `sha256:${'0'.repeat(64)}`), /digest/],
  [
    'is behind a spent rate limit',
    (hub) => hub.fail('actions/download-artifact', faults.outOfRequests(3600)),
    /rate limit/,
  ],
])('a baseline that %s is an error, though an older one exists', async ([, breakIt, cause], { hub }) => {
  breakIt(hub, hub.artifactOf(pushSteadyRuns(hub, 2)[1], RESULTS))
  const step = await hub.step(propose(hub, measured()))
  expect(outcome(step)).toBe('error 1')
  expect(step.report.error).toMatch(/^Could not download the artifact deltagate-results/)
  expect(step.report.error).toMatch(cause)
})

test('one old run that cannot be fetched is only a warning', async ({ hub }) => {
  const runs = pushSteadyRuns(hub, 5)
  hub.fail('actions/download-artifact', faults.status(500), { ...always, only: hub.artifactOf(runs[2], RESULTS).id })
  const step = await hub.step(propose(hub, measured()))
  expect(outcome(step)).toBe('pass 0')
  expect(historyCommits(step)).toHaveLength(4)
  expect(step.report.warnings).toEqual([expect.stringContaining('left out of the history')])
})

test('a failure to post never hides the verdict', async ({ hub }) => {
  for (const operation of ['issues/create-comment', 'checks/create']) hub.fail(operation, faults.status(500), always)
  const step = await hub.step(proposeChange(hub, TRIPLED))
  expect(outcome(step)).toBe('fail 1')
  expect(step.summary).toContain('200% slower')
  expect(step.messages.warning).toEqual([
    expect.stringContaining('post the comment'),
    expect.stringContaining('post the check'),
  ])
})

test.for([
  ['is cut off', () => zipOf(filesOf(suite())).subarray(0, 90), /damaged zip/],
  ['unpacks to more than the limit', () => declaring(600e6), /over the limit of 500 MB/],
  ['unpacks to more than it declares', () => declaring(20), /damaged zip.*larger than 21 bytes/],
])('an archive that %s is refused', async ([, archive, message], { hub }) => {
  const step = await hub.step(propose(hub, { [RESULTS]: archive() }))
  expect(outcome(step)).toBe('error 1')
  expect(step.report.error).toMatch(message)
})

test('a path that points out of the archive is only a name, and an unzipped artifact is one file', async ({ hub }) => {
  hub.push({ [RESULTS]: bytesOf(nativeRun(suite())) })
  const step = await hub.step(propose(hub, { [RESULTS]: { '../../work/results.json': nativeRun(suite(TRIPLED)) } }))
  expect(outcome(step)).toBe('fail 1')
  expect(step.workspace).toEqual([])
})
