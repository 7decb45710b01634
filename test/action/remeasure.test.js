import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { expect } from 'vitest'
import { load } from 'js-yaml'
import {
  A_THIRD_SLOWER,
  conclusions,
  filesOf,
  LABEL,
  measured,
  outcome,
  propose,
  pushSteadyRuns,
  regressed,
  RESULTS,
  suite,
  test,
} from './support.js'

const { jobs } = load(readFileSync(new URL('../../examples/workflows/remeasure.yml', import.meta.url), 'utf8'))
const stepOf = (job, action) => job.steps.find(({ uses }) => uses?.includes(action))
const AGAIN = stepOf(jobs.again, 'upload-artifact').with.name
const FIRST = { remeasure: true }
const FINAL = stepOf(jobs.verdict, 'deltagate').with

function proposeSlower(hub, changes = A_THIRD_SLOWER, pull = {}) {
  pushSteadyRuns(hub, 8)
  return propose(hub, measured(changes), pull)
}

test.for([
  ['clears a fluke', {}, 'pass 0', 'neutral'],
  ['confirms a slowdown', A_THIRD_SLOWER, 'fail 1', 'failure'],
  ['fails if it never came', undefined, 'error 1', 'failure'],
])('the second measurement %s, and completes the check', async ([, second, expected, conclusion], { hub }) => {
  const run = proposeSlower(hub)
  const first = await hub.step(run, { inputs: FIRST })
  expect(outcome(first)).toBe('pending 0')
  expect(first.outputs['remeasure-advised']).toBe('true')
  expect(hub.checks).toMatchObject([{ status: 'in_progress', conclusion: null }])

  if (second) hub.upload(run, AGAIN, filesOf(suite(second)))
  const final = await hub.step(run, { inputs: FINAL })
  expect(outcome(final)).toBe(expected)
  expect(final.messages.warning).toEqual([])
  expect(conclusions(hub)).toEqual([conclusion])
  expect(hub.comments).toHaveLength(1)
})

test('a clean run needs no second measurement', async ({ hub }) => {
  const step = await hub.step(proposeSlower(hub, {}), { inputs: { ...FIRST, ...FINAL } })
  expect(step.outputs).toMatchObject({ verdict: 'pass', 'remeasure-advised': 'false' })
})

test('correctness is never deferred', async ({ hub }) => {
  const run = proposeSlower(hub, { ...A_THIRD_SLOWER, load: { status: 'fail' } })
  for (const inputs of [FIRST, FINAL]) expect(outcome(await hub.step(run, { inputs }))).toBe('fail 1')
})

test('an accepted slowdown is not measured again', async ({ hub }) => {
  const step = await hub.step(proposeSlower(hub, A_THIRD_SLOWER, { labels: [LABEL] }), {
    inputs: { ...FIRST, 'accept-scope': 'all' },
  })
  expect(step.outputs).toMatchObject({ verdict: 'accepted', 'remeasure-advised': 'false' })
})

test('a label can accept a slowdown that is still being measured again', async ({ hub }) => {
  const { pull } = proposeSlower(hub, A_THIRD_SLOWER, { labels: [LABEL] })
  expect(outcome(await hub.step(hub.startFor(pull, { action: 'labeled', label: LABEL }), { inputs: FINAL }))).toBe(
    'accepted 0',
  )
})

test('a leg that looks slower and was not measured again is an error', async ({ hub }) => {
  hub.push({ ...measured({}, 'bench-x64'), ...measured({}, 'bench-arm') })
  const run = propose(hub, {
    ...measured({}, 'bench-x64'),
    ...measured(A_THIRD_SLOWER, 'bench-arm'),
    ...measured({}, 'again-x64'),
  })
  const { report } = await hub.step(run, { inputs: { artifact: 'bench-*', 'remeasure-artifact': 'again-*' } })
  expect(report.error).toContain('"bench-arm" looks slower, but has no second measurement')
})

test('in a matrix each leg is judged with its own second measurement', async ({ hub }) => {
  const [x64, arm] = [`${RESULTS}-x64`, `${RESULTS}-arm`]
  pushSteadyRuns(hub, 8, [x64, arm])
  const run = propose(hub, {
    ...measured(A_THIRD_SLOWER, x64),
    ...measured(A_THIRD_SLOWER, arm),
    ...measured({}, `${x64}-again`),
    ...measured(A_THIRD_SLOWER, `${arm}-again`),
  })
  const step = await hub.step(run, { inputs: { artifact: `${RESULTS}-*`, 'remeasure-artifact': `${RESULTS}-*-again` } })
  expect(regressed(step)).toEqual([`${arm} query`])
})

test("the example's final job passes only if the first job did", () => {
  const { run: script } = jobs.verdict.steps.find(({ env }) => env?.FIRST)
  const passes = (result) => {
    try {
      execFileSync('sh', ['-c', script], { env: { FIRST: result } })
      return true
    } catch {
      return false
    }
  }
  expect(['success', 'failure', 'cancelled', 'skipped'].filter(passes)).toEqual(['success'])
  expect(jobs.verdict.if).toBe('always()')
})
