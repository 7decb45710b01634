import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { loadConfig, loadFiles } from '../../src/files/load.ts'
import { LIMITS } from '../../src/read/limits.ts'
import { scratch } from '../support/command.js'
import { FIXTURES, idsIn, outline, read, readInDetail, readSides } from './reading.js'

const PNG = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 13, 10, 0x1a, 10, 0, 0, 0, 13, 0, 0, 1, 0, 0, 0, 1)
const timed = (id, time, more) => ({
  deltagate: 1,
  ...more,
  cases: [{ id, metrics: [{ name: 'time', unit: 's', samples: [time] }] }],
})

test('one file of every format makes one run', () => {
  const alone = Object.entries(FIXTURES).flatMap(([name, text]) => idsIn({ [name]: text }))
  const together = idsIn(FIXTURES)
  expect(alone.filter((id) => !together.some((other) => other.endsWith(id)))).toEqual([])
})

test('what is not results is passed over and listed', () => {
  const others = {
    'server.log': '{"name":"GET /","duration_ms":12}\n{"name":"GET /a","dur',
    'stderr.txt': '',
    'plot.png': PNG,
    'pom.xml': '<project></project>',
    'README.md': FIXTURES['go-bench.txt'],
    'deltagate.yml': 'threshold: 5%',
    'report.json': { deltagate: 1, verdict: 'pass', rows: [] },
  }
  const { run, notes, warnings } = readInDetail({ 'run.json': timed('a', 1), ...others })
  expect([run.cases.length, warnings]).toEqual([1, []])
  for (const path of Object.keys(others)) expect(notes.join()).toContain(path)
})

test.each([
  ['jmh.json', 'jmh.csv', 'Benchmark,Mode,Score,Unit\nget,thrpt,2.5,ops/s\n'],
  [
    'locust.csv',
    'locust_stats_history.csv',
    'Timestamp,Name,Requests/s\n1900000001,Aggregated,40.5\n',
    'locust_stats.csv',
  ],
  ['lighthouse.json', 'manifest.json', [{ url: '/', summary: { performance: 0.93 } }]],
])('%s claims its by-product %s', (fixture, other, content, name = fixture) => {
  const alone = read({ [name]: FIXTURES[fixture] })
  expect(read({ [name]: FIXTURES[fixture], [other]: content })).toEqual(alone)
})

test('a table that only shares its name with other results is read', () => {
  expect(idsIn({ 'run.json': timed('a', 1), 'run.csv': 'name,time_ms\nb,1.5\n' }).toSorted()).toEqual(['a', 'b'])
})

test('output that was left empty is a warning', () => {
  expect(read({ 'a.json': timed('a', 1), 'bench.txt': '', 'jmh.json': [] }).warnings).toEqual([
    expect.stringContaining('bench.txt, jmh.json'),
  ])
})

test.each([
  ['b.json', '{"benchmarks": ['],
  ['b.json', ''],
  ['b.xml', '<testsuite><testcase name="a"/>'],
  ['b.txt', 'starting\n{"benchmarks": ['],
  ['b.csv', 'name,time\na,1\nb,"2'],
])('a broken %s is an error, whatever lies beside it: %j', (path, text) => {
  expect(() => read({ 'a.json': timed('a', 1), [path]: text })).toThrow(path)
})

describe('one id in two files', () => {
  const files = { 'x/run.json': timed('a', 1), 'y/run.json': timed('a', 2) }

  test('is two cases, with a warning', () => {
    expect(outline(files)).toEqual({ 'x/run.json/a': 'time 1 s lower', 'y/run.json/a': 'time 2 s lower' })
    expect(read(files).warnings).toEqual([expect.stringContaining('same-id: repetitions')])
  })

  test('is repetitions when the settings say so', () => {
    expect(outline(files, { 'same-id': 'repetitions' })).toEqual({ a: 'time 1,2 s lower' })
  })

  test('is one case when the files complement each other', () => {
    const status = { deltagate: 1, cases: [{ id: 'a', status: 'pass' }] }
    expect(outline({ 'speed.json': timed('a', 1), 'tests.json': status })).toEqual({ a: 'pass; time 1 s lower' })
  })

  test('keeps timestamps out of the ids where it can', () => {
    const dated = (...paths) => idsIn(Object.fromEntries(paths.map((path) => [path, timed('a', 1)])))
    expect(dated('x_2030-01-31T12-00-00.5.json', 'y-20300131.json')).toEqual(['x.json/a', 'y.json/a'])
    expect(dated('x-20300130.json', 'x-20300131.json')).toEqual(['x-20300130.json/a', 'x-20300131.json/a'])
  })

  test('does not arise for vLLM rates or KernelBench levels', () => {
    const [vllm, kernels] = [FIXTURES['vllm-serving.json'], FIXTURES['kernelbench.json']]
    const { run, warnings } = read({
      'a.json': vllm,
      'b.json': vllm.replace('"inf"', '4'),
      'run_level_1/e.json': kernels,
      'run_level_2/e.json': kernels,
    })
    expect(warnings).toEqual([])
    expect(run.cases.map(({ id }) => id)).toEqual(
      expect.arrayContaining(['example/tiny/rate=4/concurrency=8', 'level1/1', 'level2/1']),
    )
  })
})

test('files from different hardware put theirs on their cases', () => {
  const { run } = read({
    'a.json': timed('a', 1, { environment: { cpu: 'A' } }),
    'b.json': timed('b', 1, { environment: { cpu: 'B' } }),
  })
  expect([run.environment, ...run.cases.map(({ environment }) => environment)]).toEqual([
    undefined,
    { cpu: 'A' },
    { cpu: 'B' },
  ])
})

describe("a project's own layouts", () => {
  const speeds = [
    { name: 'a', time_ms: 1 },
    { name: 'b', time_ms: 2 },
  ]
  const waits = [
    { name: 'c', latency_us: 3 },
    { name: 'd', latency_us: 4 },
  ]
  const baselineOf = (baseline, current) => readSides([baseline, current]).runs[0]

  test('one inferred mapping reads a baseline of any name', () => {
    const current = readInDetail({ 'new.json': speeds })
    expect(current.notes).toEqual([expect.stringContaining('was inferred')])
    expect(baselineOf({ 'old.json': speeds.slice(1) }, { 'new.json': speeds }).cases).toEqual(
      current.run.cases.slice(1),
    )
  })

  test('several are tied to their files, timestamps aside', () => {
    const files = { 'speed-2030-01-31.json': speeds, 'wait-0a1b2c3.json': waits }
    const current = readInDetail(files)
    expect(current.inferred.map(({ files }) => files)).toEqual(['speed-*.json', 'wait-*.json'])
    expect(baselineOf({ 'speed-2029-12-01.json': speeds, 'wait-9f8e7d6.json': waits }, files)).toEqual(current.run)
  })

  test('files of one name in different folders keep their own', () => {
    const files = { 'r.json': speeds, 'sub/r.json': waits.map((row) => ({ ...row, time_ms: 9 })) }
    expect(baselineOf(files, files)).toEqual(read(files).run)
  })

  test('a file that only the baseline has is read, so that its cases are missed', () => {
    expect(baselineOf({ 'a.json': speeds, 'b.json': waits }, { 'a.json': speeds }).cases).toHaveLength(4)
  })

  test('a mapping comes before detection, and leaves other files to it', () => {
    const config = { read: [{ id: 'name', metrics: { value: { unit: 'h' } } }] }
    const files = { 'c.json': [{ name: 'a', unit: 'ms', value: 1 }], 'run.json': timed('b', 2) }
    expect(outline(files, config)).toEqual({ a: 'value 3600 s lower', b: 'time 2 s lower' })
  })

  test.each([
    ['a baseline in another layout', () => baselineOf({ 'a.json': waits }, { 'a.json': speeds })],
    [
      'a mapping that matches nothing',
      () => read({ 'a.json': waits }, { read: [{ records: '$.runs[*]', id: 'name', metrics: { t: {} } }] }),
    ],
    [
      'a mapping that selects no file',
      () => read({ 'a.json': speeds }, { read: [{ files: 'b.json', id: 'name', metrics: { t: {} } }] }),
    ],
    ['a format that no file is in', () => read({ 'a.json': speeds }, { format: 'jmh' })],
  ])('%s is a LayoutError', (_, attempt) => {
    expect(attempt).toThrow(expect.objectContaining({ name: 'LayoutError' }))
  })
})

describe('loading', () => {
  test('a folder gives relative paths, without dependencies or circles', () => {
    const folder = scratch({ 'b.txt': 'b', 'sub/a.txt': 'a', 'node_modules/x/package.json': '{}' })
    symlinkSync(folder, join(folder, 'sub/up'), 'junction')
    expect(loadFiles(folder).map(({ path }) => path)).toEqual(['b.txt', 'sub/a.txt'])
    expect(loadFiles(join(folder, 'sub/a.txt'))).toEqual([{ path: 'a.txt', bytes: Buffer.from('a') }])
  })

  test('what is not there is explained', () => {
    const folder = scratch()
    mkdirSync(join(folder, 'out'))
    expect(() => loadFiles(join(folder, 'nothing'))).toThrow('nothing does not exist')
    expect(() => loadFiles(join(folder, 'out'))).toThrow('is an empty folder')
    expect(() => loadConfig(folder)).toThrow('is a folder')
  })

  test('a file over the limit is refused if it is text, and else left unread', () => {
    const folder = scratch({ 'huge.txt': 'x'.repeat(2000) })
    writeFileSync(join(folder, 'core'), PNG)
    for (const name of ['huge.txt', 'core']) truncateSync(join(folder, name), LIMITS.fileBytes + 1)
    expect(() => loadFiles(join(folder, 'huge.txt'))).toThrow('over the limit of 500 MB')
    expect(loadFiles(join(folder, 'core'))[0].bytes.length).toBeLessThan(2000)
  })
})
