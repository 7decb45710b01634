// `deltagate bisect`, on real repositories, and its search alone.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Search } from '../../src/measure/bisect/search.ts'
import { mayMatchUnder } from '../../src/model/glob.ts'
import { deltagate } from '../support/command.js'
import { git, isInstalled, MEASURE, project, SLOWER, USUAL } from './project.js'

/** A commit for each of these times, after the first. */
function history(times, made = project(), file = 'times.txt') {
  const commits = times.map((each, i) => (made.write(each, file), made.write(String(i), 'NOTES'), made.commit()))
  const bisect = (...words) => deltagate(made.folder, 'bisect', '--good', made.base, ...words)
  const found = (...words) => {
    const { stdout, stderr } = bisect('--report', 'json', ...words)
    expect(stdout, stderr).not.toBe('')
    const result = JSON.parse(stdout)
    return { ...result, places: result.commits.map((commit) => commits.indexOf(commit)) }
  }
  return { ...made, commits, bisect, found }
}

test('it names the first slow commit, sets each commit up once, and leaves the checkout alone', () => {
  const made = history([USUAL, USUAL, USUAL, SLOWER, SLOWER, SLOWER])
  made.write('Sort 1\n')
  const log = join(made.outside, 'setups')
  const { status, stdout, stderr } = made.bisect('--setup', `echo "$(git rev-parse HEAD) $PWD" >> ${log}`, MEASURE)
  expect([status, stdout.split('\n')[0]]).toEqual([
    1,
    `The first slow commit is ${made.commits[3].slice(0, 7)} A commit`,
  ])
  expect(stderr).toMatch(/^Step 1 of about 3: [^]*^\w{7} is fast$/m)

  const setups = readFileSync(log, 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(' '))
  expect(new Set(setups.map(([commit]) => commit)).size).toBe(setups.length)
  expect(setups.filter(([, folder]) => existsSync(folder))).toEqual([])
  expect([git(made.folder, 'rev-parse', 'HEAD'), git(made.folder, 'status', '--short')]).toEqual([
    made.commits[5],
    'M times.txt',
  ])
  expect(made.calls().at(-1)).toMatch(/ \^\(BenchmarkSort\)\$$/)
})

test('a commit that cannot run leaves a range', () => {
  const { places, steps } = history([USUAL, 'no times', SLOWER, SLOWER]).found(MEASURE)
  expect(places).toEqual([1, 2])
  expect(steps.map(({ mark }) => mark).toSorted()).toEqual(['fast', 'skipped', 'slow'])
})

test('--case picks among two slowdowns', () => {
  const made = history(['Sort 500\nScan 1100\n', 'Sort 900\nScan 1100\n'])
  expect([made.found(MEASURE).places, made.found('--case', '*Scan', MEASURE).places]).toEqual([[1], [0]])
})

test('a slowdown that two commits share is said to be', () => {
  const { stdout } = history(['Sort 700\nScan 900\n', 'Sort 900\nScan 900\n']).bisect(MEASURE)
  expect(stdout).toContain('That is only a part of the slowdown')
})

test('with no slowdown it names no commit', () => {
  const { status, stdout } = history([SLOWER, USUAL]).bisect(MEASURE)
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^No commit to find/)])
})

test.each([
  [['--bad', 'nowhere', MEASURE], '--bad is "nowhere", which is no branch'],
  [['--bad', 'HEAD~1', MEASURE], 'which does not come before'],
  [['--case', 'Nothing', MEASURE], '--case "Nothing" matches no case'],
  [['./not-built'], 'install and build in --setup'],
])('%j is refused', (words, message) => {
  const { status, stderr } = history([SLOWER]).bisect(...words)
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)])
})

test.skipIf(!isInstalled('go', 'version'))('with a harness, each commit is built once and the cause is named', () => {
  const source = (n) => `package m\n\nvar Sink int\n\nfunc Sum() {\n\tfor i := 0; i < ${n}; i++ { Sink += i }\n}\n`
  const benchmark =
    'package m\n\nimport "testing"\n\nfunc BenchmarkSum(b *testing.B) {\n\tfor i := 0; i < b.N; i++ { Sum() }\n}\n'
  const files = { 'go.mod': 'module example.org/m\n\ngo 1.20\n', 'm.go': source(1000), 'm_test.go': benchmark }
  const made = history([source(90_000)], project(USUAL, files), 'm.go')
  made.write(`${benchmark}\nfunc TestMore(t *testing.T) {}\n`, 'm_test.go')
  made.commit()
  const { stdout, stderr } = made.bisect('--report', 'json', 'go test -bench .')
  expect(JSON.parse(stdout), stderr).toMatchObject({
    commits: [made.commits[0]],
    causes: [{ function: 'm.Sum', line: 6 }],
  })
  expect(stderr.match(/(?<!ends): Building \w+/g)).toEqual([`: Building ${made.commits[0].slice(0, 7)}`])
})

describe('the search', () => {
  function searched(length, firstSlow, isBroken) {
    const search = new Search(length)
    let steps = 0
    for (let place = search.next(); place !== undefined; place = search.next(), steps++)
      search.mark(place, isBroken(place) ? 'skipped' : place < firstSlow ? 'fast' : 'slow')
    return { range: [search.lastFast + 1, search.firstSlow], steps }
  }

  test('always brackets the first slow commit, as closely as a few broken ones allow', () => {
    const places = fc.integer({ min: 1, max: 39 })
    const property = fc.property(places, fc.array(places, { maxLength: 5 }), (firstSlow, broken) => {
      const [from, to] = searched(40, firstSlow, (place) => broken.includes(place)).range
      expect(from <= firstSlow && firstSlow <= to).toBe(true)
      for (let place = from; place < to; place++) expect(broken).toContain(place)
    })
    fc.assert(property, { seed: 1 })
  })

  test('finds the edges of a long broken stretch without trying all of it', () => {
    const { range, steps } = searched(1000, 500, (place) => place >= 300 && place < 700)
    expect([range, steps < 30]).toEqual([[300, 700], true])
  })
})

test.each([
  ['m/BenchmarkSort/size-16', true],
  ['m/BenchmarkSorted', false],
  ['m/Bench*', true],
  ['**/size-16', true],
  ['other/*', false],
])('whether %s could be under m/BenchmarkSort', (glob, isSo) => {
  expect(mayMatchUnder(glob, 'm/BenchmarkSort')).toBe(isSo)
})
