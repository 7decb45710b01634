// A line of console output that looks like a result is read or reported, and never goes to another benchmark.
import { describe, expect, test } from 'vitest'
import { FIXTURES, idsIn, judged, lines, outline, read } from './reading.js'

const gapsIn = (text) => read({ 'out.txt': text }).run.incomplete ?? []
const counts = (heading, instructions) => lines(heading, `  Instructions:     ${instructions}|N/A     (*********)`)
const row = (start, ...cells) => `${start.padEnd(22)}${cells.map((cell) => `│ ${cell.padEnd(8)}`).join('')}`
const HEADER = row('shelf         fastest', 'slowest', 'median', 'mean', 'samples', 'iters')
const group = (branch) => row(branch, '', '', '', '', '')
const timed = (branch, time) => row(`${branch.padEnd(14)}${time}`, time, time, time, '100', '400')
const allocated = (label, count, size) => [
  group(`              ${label}`),
  ...[count, size].map((cell) => row(`                ${cell}`, cell, cell, cell, '', '')),
]

/** For each format: a benchmark to follow its fixture, a text in it, and that text damaged. */
const DAMAGED = [
  ['benchmark-ips.txt', '   join   2.000M (± 1.0%) i/s -   9.000M in   5.000000s', '2.000M', '2.000Z'],
  ['benchmarkjs.txt', 'solve x 900 ops/sec ±1.00% (90 runs sampled)', '±1.00%', '±?%'],
  ['benchmarkluau.txt', 'SUCCESS: life :   9.500ms +/-  0.400% on luau', 'SUCCESS', 'SUCC'],
  ['cargo-bench.txt', 'test walk ... bench:   7 ns/iter (+/- 1)', 'test walk', 'ready test walk'],
  ['catch2-console.txt', FIXTURES['catch2-console.txt'], '.'.repeat(79), 'ready'],
  ['catch2-console.txt', FIXTURES['catch2-console.txt'], '25 us', '25 us ready'],
  ['criterion-text.txt', 'long  time: [1.0 s 2.0 s 3.0 s]\n      thrpt: [1.0 B/s 2.0 B/s 3.0 B/s]', '3.0 s]', '3.0 s'],
  ['dart.txt', 'Sort(RunTime): 3.5 us.', '3.5', 'ready 3.5'],
  ['divan.txt', lines(HEADER, timed('╰─ sort', '9 ns')), 'fastest', 'quickest'],
  ['gnu-time.txt', FIXTURES['gnu-time.txt'].replace('shelf.db', 'big.db').replace('2048', '9000'), 'being', 'was'],
  ['go-bench.txt', 'BenchmarkScan-4 \t 100 \t 21 ns/op\nPASS', '\t 100', '\tready 100'],
  ['gungraun.txt', counts('shelf::lookups::sort', 7), 'shelf', '> shelf'],
  ['perf-stat.txt', '9000,,instructions,250000000,100.00,,', '9000', 'ready 9000'],
  [
    'wrk.txt',
    FIXTURES['wrk.txt']
      .replace('cart', 'pay')
      .replace('Non-2xx', 'Socket errors: connect 1, read 0, write 0, timeout 0\n Non-2xx'),
    'Running',
    'Ran',
  ],
]

describe.each(DAMAGED)('%s', (name, next, intact, damaged) => {
  const first = FIXTURES[name]

  test('a damaged result is reported, and changes none before it', () => {
    const text = lines(first + next.replace(intact, damaged))
    expect(gapsIn(text).join()).toMatch(/out\.txt: line \d+ looks like a result but was not read/)
    expect(outline({ 'out.txt': text })).toMatchObject(outline({ 'out.txt': first }))
  })

  test('logs, progress and compiler output are not reported', () => {
    const chatter = lines(
      '   Compiling shelf v0.3.1 (/work/shelf)',
      'warning: unused variable `n` --> src/lib.rs:12:9',
      '[INFO shelf::cache] loaded 1200 rows in 35 ms, 40 ops/sec',
      '[ 50%] 3/6 elapsed time: 2.5 s',
    )
    expect(gapsIn(lines(chatter + first + chatter + next) + chatter)).toEqual([])
  })
})

test('an unread line withholds the tick, even if the baseline has it too', () => {
  const side = (time) => ({ 'out.txt': lines('Sort(RunTime): 3.5 us.', `Scan(RunTime): ready ${time} us.`) })
  const { ticked, warnings } = judged(side(1), side(3))
  expect(ticked).toBe(false)
  expect(warnings[0]).toContain('line 2 looks like a result but was not read ("Scan(RunTime): ready N us.")')
})

test('subtests that are fewer than their plan make the run incomplete', () => {
  expect(gapsIn(FIXTURES['tap.txt'].replace('ok 1 - on time', 'ready ok 1 - on time'))).toHaveLength(1)
})

describe('Gungraun', () => {
  const instructions = (count) => `instructions ${count} lower`

  test('a heading with no id is a benchmark', () => {
    const text = counts('cli::all::pack small:("a") -> tool a', 500) + counts('cli::all::help () -> tool -h', 20)
    expect(outline({ 'out.txt': text })).toEqual({
      'cli::all::pack/small': instructions(500),
      'cli::all::help': instructions(20),
    })
  })

  test("a comparison's counts are not the benchmark's", () => {
    const text = counts('lib::all::slow a:1', 500) + counts('  Comparison with fast a:1', 20)
    expect([outline({ 'out.txt': text }), gapsIn(text)]).toEqual([{ 'lib::all::slow/a': instructions(500) }, []])
  })

  test('of several threads, the total counts', () => {
    const text = `lib::all::pool\n${counts('  ## pid: 7 thread: 1 part: 1|N/A', 20)}${counts('  ## Total', 500)}`
    expect([outline({ 'out.txt': text }), gapsIn(text)]).toEqual([{ 'lib::all::pool': instructions(500) }, []])
  })

  test("another tool's counts under an unknown heading are reported", () => {
    const text = counts('lib::all::a', 500) + lines('> lib::all::b', '  ======= DHAT =======', '  Total bytes:  64|N/A')
    expect([outline({ 'out.txt': text }), gapsIn(text).length]).toEqual([{ 'lib::all::a': instructions(500) }, 1])
  })
})

describe('divan', () => {
  const table = (...rows) => ({ 'out.txt': lines(HEADER, ...rows) })
  const [scan, sort] = [timed('├─ scan', '5 ns'), timed('╰─ sort', '9 ns')]
  const some = allocated('alloc:', '3', '96 B')

  test('the branches of an unknown group do not go to the group above', () => {
    const files = table(group('├─ find'), timed('│  ╰─ 1', '5 ns'), group('?─ sort'), timed('   ╰─ 2', '9 ns'))
    expect([idsIn(files), gapsIn(files['out.txt']).length]).toEqual([['shelf/find/1'], 1])
  })

  test('the allocations of an unknown benchmark do not go to the one above', () => {
    expect(outline(table(scan, sort.replace('╰', '?'), ...some))).toEqual({ 'shelf/scan': 'time 5e-9 s lower' })
  })

  test('beside a benchmark that allocates, no alloc: is zero', () => {
    const [both, one] = [table(scan, ...some, sort, ...some), table(scan, sort, ...some)]
    expect(judged(one, both).findings).toEqual(['shelf/scan allocs', 'shelf/scan allocated'])
    expect(judged(both, one).ticked).toBe(true)
  })

  test('the first allocations of a suite fail', () => {
    expect(judged(table(sort), table(sort, ...some)).findings).toEqual(['shelf/sort allocs', 'shelf/sort allocated'])
    expect(judged(table(sort), table(sort, ...some)).verdict).toBe('fail')
  })

  test('a binary without the profiler has no allocations', () => {
    const text = table(sort, ...some)['out.txt'] + table(sort)['out.txt'].replace('shelf', 'index')
    expect(outline({ 'out.txt': text })['index/sort']).toBe('time 9e-9 s lower')
  })

  test('allocations that all vanish get no tick, since the profiler may be gone', () => {
    expect(judged(table(sort, ...some), table(sort)).ticked).toBe(false)
  })
})
