// Slowdowns that only later runs confirm.
import { expect } from 'vitest'
import { faults } from '../local-github/index.js'
import { filesOf, jittered, LABEL, outcome, pushSteadyRuns, RESULTS, suite, test } from './support.js'

const results = (hub, cases) => ({ [RESULTS]: filesOf(jittered(hub.nextId(), cases)) })
const SLOWER = suite({ query: 2.12 })

/** Twenty steady runs, then what `begin` does with slower results, then so many more of those. Returns both runs. */
function slowDown(hub, begin, more = 4, cases = SLOWER) {
  pushSteadyRuns(hub, 20)
  const first = begin(results(hub, cases))
  const later = Array.from({ length: more }, () => hub.merge(results(hub, cases)))
  return { first, last: later.at(-1) }
}

test('the pull request that merged it is told once, in the fifth run', async ({ hub }) => {
  const { first, last } = slowDown(hub, (files) => hub.merge(files), 3)
  await hub.step(last)
  expect(hub.comments).toEqual([])

  const step = await hub.step(hub.merge(results(hub, SLOWER)))
  expect([outcome(step), hub.comments.map(({ pull }) => pull)]).toEqual(['pass 0', [first.merges]])
  expect(hub.comments[0].body).toMatch(/1 case has been slower since this was merged[^]*`query`[^]*before[^]*after/)
  expect(hub.comments[0].body).toContain(`/commit/${first.sha}`)
  expect(step.summary).toContain(`/pull/${first.merges.number})`)

  hub.comments.length = 0
  const next = await hub.step(hub.merge(results(hub, SLOWER)))
  expect([hub.comments, next.summary.includes('confirms')]).toEqual([[], false])
})

test('a rebase of several commits is one merge', async ({ hub }) => {
  const { first, last } = slowDown(hub, (files) => hub.merge(files, { commits: 3 }))
  await hub.step(last)
  expect(hub.comments.map(({ pull }) => pull)).toEqual([first.merges])
})

test.for([
  ['covers several merges', (hub) => (files) => hub.merge() && hub.merge(files), SLOWER, 'covers several changes'],
  ['was pushed', (hub) => (files) => hub.push(files), SLOWER, 'no pull request merged'],
  [
    'has no new commit',
    (hub) => (artifacts) => hub.start({ artifacts, event: 'schedule' }),
    SLOWER,
    'the code did not cause it',
  ],
  [
    'moved the whole suite on unknown hardware',
    (hub) => (files) => hub.merge(files),
    { load: 0.7, query: 2.8, save: 1.75, sort: 11.2 },
    'whole suite moved',
  ],
])('a first run that %s is in the summary, and blames nobody', async ([, begin, cases, words], { hub }) => {
  const { first, last } = slowDown(hub, begin(hub), 4, cases)
  const { summary } = await hub.step(last)
  expect([hub.comments, summary]).toEqual([
    [],
    expect.stringMatching(new RegExp(`confirms[^]*(?=.*${first.sha}).*${words}`)),
  ])
})

test('a case that went far beyond a move of the whole suite is told, and the others are not', async ({ hub }) => {
  const cases = { load: 0.7, query: 20, save: 1.75, sort: 11.2 }
  const { first, last } = slowDown(hub, (files) => hub.merge(files), 4, cases)
  const { summary } = await hub.step(last)
  expect(hub.comments.map(({ pull }) => pull)).toEqual([first.merges])
  expect([hub.comments[0].body, summary]).toEqual([
    expect.stringMatching(/1 case has been slower[^]*`query`/),
    expect.stringContaining('whole suite moved'),
  ])
})

test.for([
  ['an accepted one', [LABEL], {}],
  ['`comment: never`', [], { comment: 'never' }],
])('nothing is said of %s', async ([, labels, inputs], { hub }) => {
  const { last } = slowDown(hub, (files) => hub.merge(files, { labels }))
  const { summary, page } = await hub.step(last, { inputs })
  expect([hub.comments, summary.includes('confirms'), page.includes('1 lasting regression')]).toEqual([[], false, true])
})

test('a comment that fails does not fail the push, and the next push posts it', async ({ hub }) => {
  const { first, last } = slowDown(hub, (files) => hub.merge(files))
  hub.fail('issues/create-comment', faults.status(400))
  const step = await hub.step(last)
  expect([outcome(step), step.messages.warning]).toEqual(['pass 0', [expect.stringContaining('post the comment')]])
  await hub.step(hub.merge(results(hub, SLOWER)))
  expect(hub.comments.map(({ pull }) => pull)).toEqual([first.merges])
})
