// A run says when results may be lacking, and only then.
import { describe, expect, test } from 'vitest'
import { LayoutError } from '../../src/model/error.ts'
import { resolveSettings } from '../../src/model/settings.ts'
import { Reader } from '../../src/read/reader.ts'
import { deltagate, scratch } from '../support/command.js'
import { judged, lines, read, readSides } from './reading.js'

const GO = lines('goos: linux', 'pkg: m/a', 'BenchmarkParse-2 10 5 ns/op', 'PASS', 'ok  \tm/a\t0.1s')
const events = (...all) => lines(...all.map((event) => JSON.stringify({ Package: 'm/b', ...event })))
const suite = (totals, ...cases) => `<testsuite name="s" ${totals}><testcase name="a"/>${cases.join('')}</testsuite>`
const failing = (element) => `<testcase name="b">${element}</testcase>`
const records = (time_ms) => ({ results: [{ name: 'a', time_ms }] })

describe('beside sound results', () => {
  test.each([
    ['a Go package that does not build', 'b.txt', 'FAIL\tm/b [build failed]\nFAIL\n', 'did not build'],
    ['a Go panic', 'b.txt', lines('goos: linux', 'panic: boom', 'exit status 2', 'FAIL\tm/b\t0.1s'), 'crashed'],
    ["the Go compiler's errors", 'stderr.txt', '# m/b\nb/b.go:2:23: undefined: x\n', 'failed build'],
    ['a failed build in go test -json', 'b.jsonl', events({ Action: 'start' }, { Action: 'fail' }), 'did not build'],
    ['Go output with no end', 'b.txt', 'goos: linux\nBenchmarkB 1 5 ns/op\n', 'ends without'],
    ['a crate that does not compile', 'b.log', 'error: could not compile `r` (lib)\n', 'did not build'],
    ['a build script that fails', 'b.log', 'error: failed to run custom build command for `r`\n', 'did not build'],
    ["cargo's messages", 'b.jsonl', '{"reason":"build-finished","success":false}\n', 'did not build'],
    [
      'a collection error',
      'b.xml',
      suite('errors="1"', failing('<error message="collection failure"/>')),
      'did not build',
    ],
    ['errors that no case shows', 'b.xml', suite('errors="2"'), 'no case shows'],
    ['errors beside a failure', 'b.xml', suite('errors="1" failures="1"', failing('<failure/>')), 'no case shows'],
    [
      "CTRF's totals",
      'b.json',
      { results: { tool: {}, summary: { failed: 1 }, tests: [{ name: 'a', status: 'passed' }] } },
      'no case shows',
    ],
    ['a traceback', 'b.log', lines('Traceback (most recent call last):', '  File "b.py"', 'KeyError'), 'a crash'],
    [
      'a crash after some results',
      'b.txt',
      lines('f x 9 ops/sec ±1% (5 runs sampled)', 'Segmentation fault'),
      'a crash',
    ],
    ['an error after some records', 'b.json', { ...records(5.5), error: 'out of memory' }, 'a crash'],
    ['an empty output', 'b.txt', '', 'Nothing was written'],
    ['an empty report', 'b.json', { results: [], error: 'out of memory' }, 'was not read'],
    ['a header with no rows', 'b.csv', 'name,time_ms\n', 'was not read'],
    ['records of nulls', 'b.json', [{ name: 'b', time_ms: null }], 'was not read'],
    ['output in an unknown format', 'bench.txt', 'sorting took a while\n', 'was not read'],
    ['an unknown test report', 'b.xml', '<assemblies failed="1"></assemblies>', 'was not read'],
  ])('%s makes the run incomplete', (_, path, content, why) => {
    const files = { 'go-1.txt': GO, [path]: content }
    const { run, warnings } = read(files)
    expect(run.incomplete).toEqual([expect.stringContaining(why)])
    expect(warnings).toContain(run.incomplete[0])
    expect(judged(files, files).ticked).toBe(false)
  })

  test.each([
    ['a README', 'README.txt', 'Each benchmark takes 10 ns/op.\n'],
    ['a build log', 'build.log', 'Compiling\nFinished in 1.5s\n'],
    ['an empty standard error', 'stderr.txt', ''],
    ['settings', 'bench-config.json', { timeout_s: 30, results: [] }],
    ['facts about the machine', 'host.json', { os: 'linux', gpus: [] }],
    ['a package with no benchmarks', 'bench-b.txt', 'PASS\nok  \tm/b\t0.1s\n'],
    ['the same results again', 'go.csv', 'name,time_ns\nBenchmarkParse,5.5\n'],
    ['a test that only fails', 'b.txt', lines('--- FAIL: TestA (0.00s)', 'FAIL', 'FAIL\tm/b\t0.1s')],
    ['totals that count assertions', 'b.xml', suite('failures="3"', failing('<failure/>'))],
    ['totals that call a failure an error', 'b.xml', suite('errors="1"', failing('<failure/>'))],
    ['totals that count a retry', 'b.xml', suite('failures="1"', failing('<flakyFailure/>'))],
    ['totals that count a nested suite', 'b.xml', suite('failures="2"', suite('failures="1"', failing('<failure/>')))],
  ])('%s does not', (_, path, content) => {
    expect(read({ 'go-1.txt': GO, [path]: content }).run.incomplete).toBeUndefined()
  })

  test('so do results that `format` rules out', () => {
    expect(read({ 'a.txt': GO, 'b.json': records(5.5) }, { format: 'go' }).run.incomplete).toHaveLength(1)
  })

  test('so does a record with no id', () => {
    const { run } = read({ 'r.csv': lines('name,ms', 'a,1', ',2') }, { read: [{ id: 'name', metrics: ['ms'] }] })
    expect(run.incomplete).toEqual(['r.csv: $[*]: in 1 record, the id is empty, so the record is left out.'])
  })
})

const fileOf = (path, content) => ({
  path,
  bytes: Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)),
})

describe('an older run', () => {
  const MAPPED = { read: [{ records: '$.results[*]', id: 'name', metrics: ['time_ms'] }] }
  const faultOf = (file, config, current = fileOf('r.json', records(5.5))) => {
    const reader = new Reader([{ files: [current] }], resolveSettings(config))
    try {
      return reader.read({ files: [file] })
    } catch (error) {
      return error
    }
  }

  test.each([
    ['r.json', { results: [], error: 'out of memory' }],
    ['r.json', { results: [], elapsed_s: 12.75 }],
    ['r.json', { status: 'crashed', duration_ms: 1234.5 }],
    ['r.json', []],
    ['r.json', records(null)],
    ['r.csv', 'name,time_ms\n'],
  ])('that left %s as %j crashed', (path, content) => {
    for (const config of [{}, MAPPED]) expect(faultOf(fileOf(path, content), config).name).toBe('DeltagateError')
  })

  test('with results in another shape is in another layout', () => {
    for (const config of [{}, MAPPED])
      expect(faultOf(fileOf('r.json', { timings: { a: 5.5 } }), config)).toBeInstanceOf(LayoutError)
  })

  test('is told apart in the same way under `format`', () => {
    const names = ['Killed\n', records(5.5)].map(
      (content) => faultOf(fileOf('r.txt', content), { format: 'go' }, fileOf('r.txt', GO)).name,
    )
    expect(names).toEqual(['DeltagateError', 'LayoutError'])
  })

  test('that crashed is left out by readRuns, unless it is the only one', () => {
    const [good, crashed] = [{ 'r.json': records(5.5) }, { 'r.json': { results: [] } }]
    const { runs, warnings } = readSides([good, crashed, good])
    expect(runs).toHaveLength(2)
    expect(warnings).toEqual([expect.stringContaining('has no results that can be read and was left out')])
    expect(() => readSides([crashed, good])).toThrow('No results found')
  })

  test('that crashed as the baseline of the command gives way to the history, or is an error', () => {
    const files = { 'old.json': records(5.5), 'base.json': { results: [] }, 'new.json': records(55.5) }
    const folder = scratch(
      Object.fromEntries(Object.entries(files).map(([path, data]) => [path, JSON.stringify(data)])),
    )
    const statusOf = (...flags) => deltagate(folder, 'compare', 'base.json', 'new.json', ...flags).status
    expect([statusOf('--history', 'old.json'), statusOf()]).toEqual([1, 2])
  })
})

describe('a shard', () => {
  const shard = (name, content, path = 'out.txt') => ({ name, files: [fileOf(path, content)] })
  const readerOf = (...shards) => new Reader(shards, resolveSettings({ shards: true }))

  test.each([
    ['out.txt', 'PASS\nok  \tm/b\t0.002s\n'],
    ['out.txt', '?   \tm/c\t[no test files]\n'],
    ['out.txt', lines('running 0 tests', 'test result: ok. 0 passed; 0 failed')],
    ['out.json', ''],
    ['out.json', { results: [] }],
    ['out.jsonl', events({ Action: 'start' }, { Action: 'skip' })],
  ])('with %s as %j is empty, on either side', (path, content) => {
    const reader = readerOf(shard('a', GO), shard('b', content, path))
    expect(reader.legs.get('b').run).toEqual({ deltagate: 1, cases: [] })
    expect(reader.read(shard('a', content, path)).run.cases).toEqual([])
    expect(reader.read(shard('b', GO)).run.cases).toHaveLength(1)
  })

  test.each(['command not found\n', 'goos: linux\n', '{"results":[],"error":"out of memory"}'])(
    'with %j is an error',
    (content) => {
      expect(() => readerOf(shard('a', GO), shard('b', content))).toThrow('No results found')
    },
  )

  test('may not be empty with all the others', () => {
    expect(() => readerOf(shard('a', ''), shard('b', 'PASS\n'))).toThrow('No shard has any results')
  })
})
