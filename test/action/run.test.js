// The input `run`, on one-commit checkouts of real repositories.
import { spawnSync } from 'node:child_process'
import { expect } from 'vitest'
import { MEASURE, proposal, SLOWER, steadyHistory, USUAL } from '../measure/project.js'
import { ROOT } from '../support/command.js'
import { LABEL, outcome, regressed, RESULTS, serialTest as test, textFilesOf } from './support.js'

test('the first pull request is judged, and a label judges it again without measuring', async ({ hub }) => {
  const { step, start, pull, base, calls } = proposal(hub, SLOWER)
  const first = await step(start())
  expect([outcome(first), regressed(first), first.outputs['baseline-sha']]).toEqual(['fail 1', ['BenchmarkSort'], base])
  expect(first.workspace).toEqual(['.git', 'NOTES', 'measure.sh', 'times.txt'])
  expect(first.log).toContain('Round 1 of at most 30')

  const measured = calls().length
  const labelled = await step(hub.toggleLabel(pull, LABEL))
  expect([outcome(labelled), calls().length]).toEqual(['accepted 0', measured])
  expect(labelled.report.rows).toEqual(first.report.rows)
})

test('the line to reproduce it gives the same verdict, with the same settings', async ({ hub }) => {
  const { step, start, folder } = proposal(hub, 'Sort 515\nScan 1200\n')
  const config = "rules: [{ case: BenchmarkScan, threshold: '50%' }]"
  await step(start(), { run: `echo 'measuring'\n${MEASURE}`, threshold: '1%', config })
  const [, line] = /`(deltagate run .*?)`/.exec(hub.comments[0].body)
  const filled = line.replace('<run>', MEASURE)
  const script = `deltagate() { "${process.execPath}" ${ROOT}/dist/cli.js "$@"; }; ${filled} --report json`
  const { stdout, stderr } = spawnSync('bash', ['-c', script], { cwd: folder, encoding: 'utf8' })
  expect(stdout && regressed({ report: JSON.parse(stdout) }), stderr).toEqual(['BenchmarkSort'])
})

test('a push measures once and stores the results', async ({ hub }) => {
  const { step, base, calls } = proposal(hub, USUAL)
  const run = hub.start({ before: '0'.repeat(40) })
  await step(run, {}, base)
  expect(calls()).toEqual(['current 0 .'])
  expect(textFilesOf(hub.artifactOf(run, RESULTS))['results.json']).toContain('BenchmarkSort')
})

test('a head and a merge queue entry are paired with their bases', async ({ hub }) => {
  const { step, start, pull, base, head, merge } = proposal(hub, SLOWER)
  const queued = hub.start({
    event: 'merge_group',
    branch: `gh-readonly-queue/main/pr-1-${base}`,
    sha: merge,
    before: base,
    pull,
  })
  for (const judged of [await step(start(), { measured: 'head' }, head), await step(queued)]) {
    expect([outcome(judged), judged.outputs['baseline-sha']]).toEqual(['fail 1', base])
  }
})

test("a fork's rounds get their comment from a later workflow", async ({ hub }) => {
  const { step, start } = proposal(hub, SLOWER, { owner: 'fork' })
  const run = start()
  await step(run)
  expect(hub.comments).toEqual([])
  expect(outcome(await hub.step(hub.follow(run)))).toMatch(/^fail/)
  expect(hub.comments[0].body).toContain('20% slower, ±')
})

test.for([
  ['a clean change is measured once', USUAL, true, 'pass 0', false],
  ['a slow one is paired', SLOWER, true, 'fail 1', true],
  ['without history a clean one is paired', USUAL, false, 'pass 0', true],
])('in doubt only: %s', async ([, times, hasHistory, verdict, isPaired], { hub }) => {
  const { step, start, calls } = proposal(hub, times)
  if (hasHistory) steadyHistory(hub)
  expect([outcome(await step(start(), { 'pair-when': 'in-doubt' })), calls().length > 1]).toEqual([verdict, isPaired])
})

test.for(['always', 'in-doubt'])('one job judges the legs of a matrix that pair %s', async (when, { hub }) => {
  const { step, start } = proposal(hub, SLOWER)
  steadyHistory(hub, ['bench-arm', 'bench-x86'])
  const run = start()
  const leg = (name) => ({ name, artifact: name, comment: 'never', 'fail-on': 'none', 'pair-when': when })
  await step(run, leg('bench-arm'))
  await step(run, { ...leg('bench-x86'), run: `${MEASURE} <(printf '${USUAL}')` })
  const judged = await hub.step(run, { inputs: { artifact: 'bench-*' } })
  expect(regressed(judged)).toEqual(['bench-arm BenchmarkSort'])
  expect([judged.report.rows[0].evidence, judged.report.account.checked, hub.comments.length]).toEqual([
    'paired',
    true,
    1,
  ])
})

test('an install that points at the workspace is an error, and the workspace is put back', async ({ hub }) => {
  const { step, start, outside } = proposal(hub, SLOWER)
  const setup = `[ -L ${outside}/installed ] || ln -s "$PWD/times.txt" ${outside}/installed`
  const judged = await step(start(), { setup, run: `${MEASURE} ${outside}/installed` })
  expect([outcome(judged), judged.workspace]).toEqual(['error 1', ['.git', 'NOTES', 'measure.sh', 'times.txt']])
  expect(judged.report.error).toContain('Both sides might measure the same code')
})

test('commands get no token, and cannot command the runner', async ({ hub }) => {
  const { step, start } = proposal(hub, USUAL)
  const judged = await step(start(), { run: `env >&2; echo '::error::one ##[error]two' >&2; ${MEASURE}` })
  expect([outcome(judged), judged.messages.error]).toEqual(['pass 0', []])
  expect(judged.log).toContain('| DELTAGATE_SIDE=baseline')
  for (const secret of [hub.jobs[0].token, hub.jobs[0].runtimeToken, 'GITHUB_OUTPUT'])
    expect(judged.log).not.toContain(secret)
})

test('privileged events and rival inputs run nothing', async ({ hub }) => {
  const { step, start, calls } = proposal(hub, SLOWER)
  for (const run of [start({ event: 'pull_request_target' }), hub.follow(start())]) {
    expect((await step(run)).report.error).toContain(`\`run\` is refused on ${run.event}`)
  }
  expect((await step(start(), { remeasure: true })).report.error).toContain('Remove `remeasure`')
  expect(calls()).toEqual([])
})

test('a leg whose base cannot run keeps the tick from the matrix', async ({ hub }) => {
  const { step, start } = proposal(hub, USUAL)
  const run = start()
  await step(run, { name: 'a', artifact: 'bench-a' })
  await step(run, { name: 'b', artifact: 'bench-b', setup: '[ $DELTAGATE_SIDE = current ]' })
  const { report } = await hub.step(run, { inputs: { artifact: 'bench-*' } })
  expect(report.account).toMatchObject({ checked: false, incomplete: ['In the baseline: bench-b did not run.'] })
})

test('a label does not fall back on history when the rounds are lost', async ({ hub }) => {
  const { step, start, pull } = proposal(hub, SLOWER)
  await step(start())
  hub.expire(({ name }) => name.startsWith('deltagate.rounds.'))
  expect((await step(hub.toggleLabel(pull, 'docs'))).report.error).toContain('has no stored rounds')
})
