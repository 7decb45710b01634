// NaN, infinity and null are stated, in every kind of file, and inference cannot hide them.
import { describe, expect, test } from 'vitest'
import { FIXTURES, judged, lines, outline, read } from './reading.js'

const samplesOf = (files, config) => read(files, config).run.cases[0].metrics.map(({ samples }) => samples)
const native = (metric) => `{"deltagate":1,"cases":[{"id":"a","metrics":[{"name":"m",${metric}}]}]}`

describe('a metric has no value', () => {
  test.each([
    ['Go', lines('BenchmarkA 1 NaN ns/op', 'BenchmarkA 1 +Inf ns/op', 'BenchmarkA 1 5 ns/op', 'BenchmarkA 1 5 ns/op')],
    ['Bencher', '{"a":{"latency":{"value":NaN}}}'],
    ['Google Benchmark', '{"benchmarks":[{"name":"a","real_time":Infinity,"cpu_time":""}]}'],
    ['hyperfine', '{"results":[{"command":"a","mean":1,"times":[1,null,null]}]}'],
    ['k6', '{"metrics":{"http_req_duration":{"med":null,"avg":2}},"root_group":{}}'],
    ['KernelBench', '{"1":{"compiled":true,"correctness":true,"runtime":NaN}}'],
    ['a native file from Python', native('"samples":[NaN,-Infinity,3],"spread":NaN')],
    ['a native file from JavaScript', native('"samples":[null],"reference":null')],
    ['a native file, for one repetition of an error', native('"samples":[0,0,0,null],"tolerance":0.1')],
    ['an inferred column', '[{"name":"a","time_ms":NaN},{"name":"b","time_ms":Infinity}]'],
    ['repeated rows with a unit in the cell', lines('name,time', 'a,nan', 'a,5 ms', 'b,7 ms', 'b,8 ms')],
  ])('in %s', (_, results) => {
    const [{ metrics }] = read({ results }).run.cases
    expect(metrics).toHaveLength(1)
    expect(metrics[0].samples).toEqual([])
    expect(metrics[0].gate).toBeUndefined()
  })

  test("and lm-eval's next score does not take over", () => {
    const results = '{"results":{"t":{"acc,none":NaN,"acc_norm,none":0.5}}}'
    expect(outline({ results })).toEqual({ t: '(acc_norm 0.5 higher); acc higher' })
  })

  test('but keeps it, with a warning, when most repetitions have one', () => {
    const files = { 'r.json': native('"samples":[1,null,3]') }
    expect(samplesOf(files)).toEqual([[1, 3]])
    expect(read(files).warnings).toEqual(['r.json: some values are NaN, infinite or null, such as "m" of "a".'])
  })

  test('in a native file that lies beside others', () => {
    const files = { 'a.json': native('"samples":[]'), 'b.json': FIXTURES['hyperfine.json'] }
    expect(samplesOf(files)).toEqual([[]])
  })
})

describe('a blank cell', () => {
  const table = (memory) => ({ 'r.csv': lines('name,time_ms,memory_mb', `a,5.5,${memory}`, 'b,6.5,70.5') })

  test('does no harm where the baseline has one too', () => expect(judged(table(''), table('')).ticked).toBe(true))

  test('is missing where the baseline has a value', () => {
    expect(judged(table(50.5), table(''))).toMatchObject({ verdict: 'pass', ticked: false, findings: ['a memory_mb'] })
  })

  test('breaks a budget', () => {
    expect(judged(table(50.5), table('n/a'), { rules: [{ metric: 'memory_mb', max: '1GB' }] }).verdict).toBe('fail')
  })

  test("leaves the other repetitions' values gating", () => {
    expect(outline({ 'r.csv': lines('name,time_ms', 'a,', 'a,5', 'b,7', 'b,8') }).a).toBe('time_ms 0.005 s lower')
  })
})

describe("what the baseline's own inference checks is read on both sides", () => {
  const record = (name, i) => ({
    name,
    time_ms: 5.25 + i,
    size_bytes: 1237 + 1013 * i,
    correct: true,
    output_sha256: `${i}f3c`.repeat(16),
  })
  const side = (change) => ({ 'r.json': { results: ['a', 'b'].map(record).map((item) => ({ ...item, ...change })) } })

  test('and an unchanged file is ticked', () =>
    expect(judged(side(), side())).toMatchObject({ ticked: true, warnings: [] }))

  test.each([null, undefined, 'NaN', 'broken pipe', '?'])('a column that is all %s', (size_bytes) => {
    expect(judged(side(), side({ size_bytes })).ticked).toBe(false)
  })

  test('a column of nulls breaks a budget', () => {
    const config = { rules: [{ metric: 'size_bytes', max: '1MB' }] }
    expect(judged(side(), side({ size_bytes: null }), config).verdict).toBe('fail')
  })

  test('a column that became a round constant', () => {
    const result = judged(side(), side({ size_bytes: 65536 }))
    expect(result).toMatchObject({ verdict: 'fail', findings: ['a size_bytes', 'b size_bytes'] })
  })

  test.each([null, undefined])('a status that is %s', (correct) => {
    const { ticked, warnings } = judged(side(), side({ correct }))
    expect(ticked).toBe(false)
    expect(warnings.join()).toContain('The status that the baseline has is blank or gone in 2 cases')
  })

  test('an output that is gone', () => {
    const { findings } = judged(side(), side({ output_sha256: undefined }), {
      rules: [{ metric: 'output', gate: true }],
    })
    expect(findings).toEqual(['a output', 'b output'])
  })

  test('a list beside the others that lost its values', () => {
    const file = (rss_mb) => ({ 'r.json': { results: side()['r.json'].results, memory: [{ name: 'heap', rss_mb }] } })
    expect(judged(file(51.7), file(null))).toMatchObject({ ticked: false, findings: ['memory/heap rss_mb'] })
  })

  test.each([[[{ name: 'c', accuracy: null }]], [{ results: [] }], [{ note: 'later' }]])(
    'a second file that is %j',
    (now) => {
      const before = { ...side(), 'b.json': [{ name: 'c', accuracy: 0.93 }] }
      expect(judged(before, { ...side(), 'b.json': now }).ticked).toBe(false)
    },
  )
})
