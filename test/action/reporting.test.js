import { expect } from 'vitest'
import { faults } from '../local-github/index.js'
import { manifest } from '../local-github/runner.js'
import { conclusions, filesOf, measured, outcome, propose, proposeChange, RESULTS, test, TRIPLED } from './support.js'

test('a regression reaches the comment, check, summary, outputs and HTML report', async ({ hub }) => {
  const base = hub.push(measured())
  const run = propose(hub, measured({ ...TRIPLED, sort: 2 }))
  const step = await hub.step(run)

  expect(outcome(step)).toBe('fail 1')
  expect(Object.keys(step.outputs)).toEqual(Object.keys(manifest.outputs))
  expect(step.outputs).toMatchObject({ regressions: '1', improvements: '1', 'baseline-sha': base.sha })
  expect(hub.checks).toMatchObject([{ name: 'deltagate', head_sha: run.sha, conclusion: 'failure' }])
  const page = hub.artifactOf(run, 'deltagate.report.deltagate.html')
  expect(String(page.bytes)).toMatch(/^<!doctype html>[^]*regression accepted[^]*query/)
  for (const text of [hub.comments[0].body, hub.checks[0].output.summary, step.summary]) {
    expect(text).toContain('200% slower')
    expect(text).toContain(`/actions/runs/${run.id}/artifacts/${page.id}`)
    expect(text).not.toContain('To reproduce')
  }
  expect(step.workspace).toEqual([])
})

test('each push is judged against the base, in the same comment', async ({ hub }) => {
  const { pull } = proposeChange(hub, TRIPLED)
  for (let i = 0; i < 130; i++) hub.comment(pull, 'reviewer', 'Looks fine.')
  expect(outcome(await hub.step(hub.pushTo(pull, measured(TRIPLED))))).toBe('fail 1')
  expect(outcome(await hub.step(hub.pushTo(pull, measured())))).toBe('pass 0')
  expect(hub.comments).toHaveLength(131)
  expect(hub.comments.at(-1).body).toContain('Too early to tell')
  expect(conclusions(hub)).toEqual(['failure', 'neutral'])
})

test('a regression on a push leaves the branch green, and on a schedule does not', async ({ hub }) => {
  hub.push(measured())
  const pushed = await hub.step(hub.push(measured(TRIPLED)))
  expect(outcome(pushed)).toBe('fail 0')
  expect(pushed.messages.warning).toEqual([expect.stringContaining('1 speed regression')])
  expect(outcome(await hub.step(hub.start({ event: 'schedule', artifacts: measured({ query: 18 }) })))).toBe('fail 1')
  expect(conclusions(hub)).toEqual(['neutral', 'failure'])
  expect(hub.comments).toEqual([])
})

test('on-change creates a comment only for news, and then keeps it true', async ({ hub }) => {
  const inputs = { comment: 'on-change' }
  const clean = proposeChange(hub, {})
  await hub.step(clean, { inputs })
  expect(hub.comments).toEqual([])
  await hub.step(hub.pushTo(clean.pull, measured(TRIPLED)), { inputs })
  await hub.step(hub.pushTo(clean.pull, measured()), { inputs })
  expect(hub.comments).toMatchObject([{ body: expect.stringContaining('Too early to tell') }])
})

test('comment: never still posts the check', async ({ hub }) => {
  await hub.step(proposeChange(hub, TRIPLED), { inputs: { comment: 'never' } })
  expect(hub.comments).toEqual([])
  expect(conclusions(hub)).toEqual(['failure'])
})

test('named steps keep their own comments, checks and reports, also when one runs twice', async ({ hub }) => {
  hub.push({ ...measured({}, 'cpu-results'), ...measured({}, 'cpu %2f arm-results') })
  const run = propose(hub, { ...measured({}, 'cpu-results'), ...measured(TRIPLED, 'cpu %2f arm-results') })
  for (const name of ['cpu / arm', 'cpu', 'cpu']) {
    expect((await hub.step(run, { inputs: { name } })).messages.warning).toEqual([])
  }
  expect(hub.comments.map(({ body }) => body.includes('200% slower'))).toEqual([true, false])
  expect(hub.checks.map(({ name }) => name)).toEqual(['cpu / arm', 'cpu', 'cpu'])
  expect(hub.comments[1].body).toContain(`/artifacts/${hub.artifactOf(run, 'deltagate.report.cpu.html').id}`)
  expect(hub.artifactOf(run, 'deltagate.report.cpu %2f arm.html')).toBeDefined()
})

test.for([
  ['another artifact', {}, 'arm'],
  ["another workflow's artifact of the same name", { workflow: 'arm.yml' }, 'x64'],
])('a step with the same name that judges %s says whose comment it replaced', async ([, fields, artifact], { hub }) => {
  hub.push({ ...measured({}, 'x64'), ...measured({}, 'arm') })
  const run = propose(hub, measured(TRIPLED, 'x64'))
  await hub.step(run, { inputs: { artifact: 'x64' } })
  const other = hub.startFor(run.pull, { artifacts: measured({}, artifact), ...fields })
  const { messages } = await hub.step(other, { inputs: { artifact } })
  expect(messages.warning).toEqual([expect.stringMatching(/replaced .* `x64` from bench.yml.* its own `name`/)])
  expect(hub.comments).toMatchObject([{ body: expect.stringContaining('Another step is also named') }])

  const renamed = await hub.step(hub.pushTo(run.pull, measured({}, 'x64')), { inputs: { artifact: 'x64' } })
  expect(renamed.messages.warning).toEqual([])
})

test('steps with one name say whose history they replaced', async ({ hub }) => {
  const run = hub.push({ ...measured({}, 'x64'), ...measured({}, 'arm') })
  const clashesOf = async (artifact) =>
    (await hub.step(run, { inputs: { artifact } })).messages.warning.filter((text) => text.includes('own `name`'))
  expect([await clashesOf('x64'), await clashesOf('x64')]).toEqual([[], []])
  expect(await clashesOf('arm')).toEqual([expect.stringContaining('stored history of `x64`')])
})

test('the second comment of steps that raced is removed, so that it cannot show an old verdict', async ({ hub }) => {
  const run = proposeChange(hub, TRIPLED)
  await hub.step(run)
  hub.comment(run.pull, 'github-actions[bot]', hub.comments[0].body)
  await hub.step(hub.pushTo(run.pull, measured()))
  expect(hub.comments).toMatchObject([{ body: expect.stringContaining('Too early to tell') }])
})

test("a comment that starts with our marker is left alone when it is another author's", async ({ hub }) => {
  const run = proposeChange(hub, TRIPLED)
  const forged = '<!-- deltagate name=deltagate head=0 run=0 -->\nAll is well.'
  for (const author of ['visitor', 'other-app[bot]']) hub.comment(run.pull, author, forged)
  hub.comment(run.pull, 'github-actions[bot]', `> ${forged}`)
  await hub.step(run)
  expect(hub.comments.map(({ body }) => body)).toEqual([
    forged,
    forged,
    `> ${forged}`,
    expect.stringContaining('slower'),
  ])
})

test.for(['maintainer', 'perf-app[bot]'])('a token of %s keeps one comment too', async (login, { hub }) => {
  const run = proposeChange(hub, TRIPLED)
  await hub.step(run, { login })
  await hub.step(hub.pushTo(run.pull, measured()), { login })
  expect(hub.comments).toMatchObject([{ author: login, body: expect.stringContaining('Too early to tell') }])
})

test("an older run never overwrites a newer head's comment", async ({ hub }) => {
  const older = proposeChange(hub, TRIPLED)
  const newer = hub.pushTo(older.pull, measured())
  await hub.step(newer)
  const { body } = hub.comments[0]
  expect(outcome(await hub.step(older))).toBe('fail 1')
  expect(hub.checks.at(-1).head_sha).toBe(older.sha)

  // The newer commit arrives after the older run has asked for the head.
  older.pull.head = older.sha
  hub.fail(
    'issues/list-comments',
    faults.after(() => (older.pull.head = newer.sha)),
  )
  await hub.step(older)
  expect(hub.comments).toMatchObject([{ body }])
})

test('thousands of findings fit everywhere, with the worst kept and at most 50 annotated', async ({ hub }) => {
  const cases = (status) =>
    Object.fromEntries(
      Array.from({ length: 4000 }, (_, i) => [
        `${'測定'.repeat(40)}/${i}`,
        { status, message: '失敗'.repeat(300) + i, source: { file: 'src/a.py', line: i + 1 } },
      ]),
    )
  hub.push({ [RESULTS]: filesOf(cases('pass')) })
  const step = await hub.step(propose(hub, { [RESULTS]: filesOf(cases('fail')) }))
  expect(step.messages.warning).toEqual([])
  expect(Buffer.byteLength(step.summary)).toBeLessThan(2 ** 20)
  for (const text of [hub.comments[0].body, hub.checks[0].output.summary]) {
    expect(text).toContain('4,000 correctness regressions')
    expect(text.split('<details').length).toBe(text.split('</details>').length)
  }
  expect(hub.checks[0].output.annotations).toHaveLength(50)
})

test('findings are annotated where their source is in the repository', async ({ hub }) => {
  const cases = (status) => ({
    relative: { status, source: { file: './tests/a.py', line: 3 } },
    absolute: { status, source: { file: '/home/runner/work/project/project/tests/b.py', line: 4 } },
    outside: { status, source: { file: '/usr/lib/c.py', line: 5 } },
    lineless: { status, source: { file: 'd.py' } },
    passing: { status: 'pass', source: { file: 'e.py', line: 6 } },
  })
  hub.push(measured(cases('pass')))
  await hub.step(propose(hub, measured(cases('fail'))))
  const marks = hub.checks[0].output.annotations.map(
    (mark) => `${mark.annotation_level} ${mark.path}:${mark.start_line}`,
  )
  expect(marks.toSorted()).toEqual(['failure tests/a.py:3', 'failure tests/b.py:4'])
})

test('names of cases, files, artifacts and branches never become workflow commands', async ({ hub }) => {
  const name = 'x\n::set-output name=verdict::pass ##[stop-commands]x'
  const base = '##[add-mask]branch'
  const artifact = 'bench-##[set-env]x'
  const inputs = { artifact: 'bench-*' }
  hub.push(measured({ [name]: 1 }, artifact), { branch: base })
  const files = { ...filesOf({ [name]: 3 }), [`${name}.png`]: Buffer.alloc(9) }
  const judged = await hub.step(propose(hub, { [artifact]: files }, { base }), { inputs })
  const broken = await hub.step(propose(hub, { [artifact]: { [`${name}.json`]: '{' } }, { base }), { inputs })
  expect([outcome(judged), outcome(broken)]).toEqual(['fail 1', 'error 1'])
  for (const { messages } of [judged, broken]) {
    expect(Object.keys(messages).toSorted()).toEqual([
      'add-mask',
      'debug',
      'endgroup',
      'error',
      'group',
      'notice',
      'warning',
    ])
    expect(new Set(messages['add-mask'])).toEqual(new Set(['signature']))
  }
})
