import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { mappingSchema } from '../../src/model/mapping.ts'
import { inferMappings } from '../../src/read/infer/index.ts'
import { applyMappings } from '../../src/read/mapping/index.ts'
import { mappingsYaml } from '../../src/words/settings-yaml.ts'
import { readInDetail } from '../read/reading.js'
import { filesOf, gatingOf, idsOf, inferred, mapped, metricsOf } from './support.js'

// Each layout, its ids, and the metrics of its first case that gate.
const LAYOUTS = {
  'a flat object': [{ commit: 'abc', requests: 500, p50_ms: 1.2, accuracy: 0.9 }, ['results'], ['p50_ms', 'accuracy']],
  'a lone list under any key': [{ widgets: [{ name: 'a', ms: 1.5 }] }, ['a'], ['ms']],
  'lists that are results, not parameters': [
    [1, 2].map((n) => ({ command: `nap ${n}`, ms: n + 0.5, codes: Array(n).fill(0), warmups: [[1, n / 7]] })),
    ['nap 1', 'nap 2'],
    ['ms'],
  ],
  'a flat object with a name': [{ benchmark: 'boot', id: 'r7', time_ms: 1.5 }, ['boot'], ['time_ms']],
  'a map of numbers': [{ timings_ms: { fib: 1.2, sort: 3.4 } }, ['fib', 'sort'], ['timings_ms']],
  'a map of samples with one unit': [{ unit: 'ms', results: { fib: [1.2, 1.3] } }, ['fib'], ['value']],
  'a map of records among other fields': [
    { date: 'today', config: { seed: 1 }, a: { time_ms: 1.5 }, b: { time_ms: 2.5 } },
    ['a', 'b'],
    ['time_ms'],
  ],
  'cases named like settings': [{ parse: { ms: 1.5 }, config: { ms: 2.5 } }, ['parse', 'config'], ['ms']],
  'nested maps': [{ net: { fp16: { ms: 1.5 }, int8: { ms: 0.5 } } }, ['net/fp16', 'net/int8'], ['ms']],
  'a map of lists': [{ 10: [{ name: 'a', us: 1.5 }], 20: [{ name: 'a', us: 3.5 }] }, ['10/a', '20/a'], ['us']],
  'nested lists': [[{ suite: 'io', tests: [{ name: 'read', latency_ms: 1.5 }] }], ['io/read'], ['latency_ms']],
  'two lists with the same names': [
    { encode: [{ name: 'a', ms: 1.5 }], search: [{ query: 'a', qps: 90.5 }] },
    ['encode/a', 'search/a'],
    ['ms'],
  ],
  'parallel lists': [{ threads: [1, 2], seconds: [4.1, 2.2] }, ['threads=1', 'threads=2'], ['seconds']],
  'parallel maps': [{ latency_ms: { a: 1.5, b: 2.5 }, rss_mb: { a: 11, b: 12 } }, ['a', 'b'], ['latency_ms', 'rss_mb']],
  'a header and rows': [{ columns: ['name', 'time_ms'], data: [['a', 1.5]] }, ['a'], ['time_ms']],
  'long form': [
    'bench,metric,unit,value\na,speed,ms,1.5\na,memory,MB,9\nb,speed,ms,2.5',
    ['a', 'b'],
    ['speed', 'memory'],
  ],
  'long form with statistics as rows': ['bench,metric,value\na,mean_ms,1.5\na,stddev_ms,0.1', ['a'], ['mean_ms']],
  'a sweep with no names': [
    'rows,workers,run,seconds\n100,1,1,0.51\n100,1,2,0.52\n100,4,1,0.21\n100,4,2,0.22\n900,4,1,1.9\n900,4,2,1.8',
    ['rows=100/workers=1', 'rows=100/workers=4', 'rows=900/workers=4'],
    ['seconds'],
  ],
  'parameters in an object': [
    [1, 8].map((depth) => ({
      name: 'walk',
      params: { depth },
      stats: { batch_size: 99 * depth, mean_ns: 7.5 * depth },
    })),
    ['walk/depth=1', 'walk/depth=8'],
    ['mean_ns'],
  ],
  'a column for each repetition': ['query,run1_ms,run2_ms\nq1,1.5,1.6\nq2,2.5,2.4', ['q1', 'q2'], ['run_ms']],
  'a log of requests': [
    [17, 93, 41].map((tokens, i) => ({ request_id: `r${i}`, output_tokens: tokens, latency_ms: 80.5 + i })),
    ['results'],
    ['latency_ms'],
  ],
  'an evaluation with numbered items': [
    [
      { id: 1, correct: true },
      { id: 2, correct: false },
    ],
    ['id=1', 'id=2'],
    [],
  ],
  'a few names that nothing tells apart': [
    'name,ms\na,1.5\nb,2.5\nc,3.5\nd,4.5\nd,90.5',
    ['a', 'b', 'c', 'd', 'd #2'],
    ['ms'],
  ],
  'versions, dates and hashes': [
    'name,version,date,sha,ms\na,1.0,2026-01-01,aa11,1.5\na,1.1,2026-01-02,bb22,1.6',
    ['a'],
    ['ms'],
  ],
}

describe.each(Object.entries(LAYOUTS))('%s', (_, [content, ids, gating]) => {
  test('gives its cases and metrics', () => {
    const reading = inferred(content)
    expect([idsOf(reading), gatingOf(reading), reading.warnings]).toEqual([ids, gating, []])
  })

  test('gives the same run when its mapping is pasted', () => {
    const reading = readInDetail(filesOf(content))
    expect(mapped(content, mappingsYaml(reading.inferred)).run).toEqual(reading.run)
  })
})

describe('what gates', () => {
  test.each([
    ['the median of a family', { mean_ms: 2.1, median_ms: 2.2, min_ms: 1.1, max_ms: 9.1, p99_ms: 8.1 }, ['median_ms']],
    ['samples before their statistics', { times_ns: [5, 6], mean_ns: 5.5 }, ['times_ns']],
    ['a time and not its inverse', { time_ms: 2.5, ops_per_sec: 400 }, ['time_ms']],
    ['each of several timings', { encode_ms: 1.5, decode_ms: 2.5, total_ms: 4.5 }, ['encode_ms', 'decode_ms']],
    ['no wall clock or set-up beside a timing', { kernel_us: 1.5, wall_s: 9.5, setup_ms: 3.5 }, ['kernel_us']],
    ['no speed-up', { gpu_ms: 1.5, speedup: 2.5 }, ['gpu_ms']],
    ['no timestamp, counter or limit', { ms: 1.5, time: 1.77e9, iterations: 9, timeout_s: 60, pid: 7 }, ['ms']],
    ['timings named like settings', { start_ms: 4.5, free_ms: 0.317 }, ['start_ms', 'free_ms']],
    ['peak memory and no snapshot', { peak_rss_mb: 91, rss_before_mb: 11, rss_after_mb: 71 }, ['peak_rss_mb']],
    ["no test's duration", { status: 'passed', duration_ms: 12.5 }, []],
    ["a benchmark's duration", { status: 'ok', duration_ms: 12.5 }, ['duration_ms']],
    ['no rounding error without a tolerance', { ms: 1.5, max_abs_diff: 1.5e-7 }, ['ms']],
    [
      'two numbers that multiply to about one by chance',
      { flush_ms: 0.149, rows_per_s: 6660 },
      ['flush_ms', 'rows_per_s'],
    ],
  ])('%s', (_, fields, gating) => {
    expect(gatingOf(inferred([{ name: 'a', ...fields }]))).toEqual(gating)
  })

  test('a total gates where it is the only timing of most records', () => {
    const rows = 'name,copy_ms,run_ms,total_ms\na,,,5.5\nb,,,6.5\nc,1.5,2.5,7.5'
    expect(gatingOf(inferred(rows))).toEqual(['total_ms'])
  })

  test('every number of a wide record is read', () => {
    const timings = Array.from({ length: 400 }, (_, index) => [`step${index}_ms`, index + 0.5])
    expect(gatingOf(inferred({ commit: 'abc', ...Object.fromEntries(timings) }))).toHaveLength(400)
  })

  test('a number of unknown direction is shown', () => {
    expect(metricsOf(inferred([{ name: 'a', widgets: 12 }]))).toEqual([{ name: 'widgets', samples: [12] }])
  })
})

describe('files that are not results', () => {
  test.each([
    ['a manifest', { name: 'x', version: '1.0.0', scripts: { test: 'vitest' }, dependencies: { a: '^1.0.0' } }],
    ['settings', { timeout_ms: 500, max_memory_mb: 512, batch_size: 32, retry: { delay_ms: 200 } }],
    ["a model's shape", { hidden_size: 4096, intermediate_size: 11008, norm_eps: 1e-5 }],
    ['a machine', { cpu: 'Z1', cores: 8, memory_gb: 31.3 }],
    ['a build', { commit: 'abc1234', run_id: 1234, timestamp: 1_770_000_000, status: 'success' }],
    ['services', { services: [{ name: 'db', port: 5432, replicas: 2, memory: '512MB' }] }],
    ['nothing', []],
  ])('%s', (_, data) => {
    expect(() => inferred(data)).toThrow('No results found in data.json')
  })
})

// The library shows no mappings, and the command would need a process for each of these tables.
test('any data gives valid mappings that can be applied', () => {
  const key = fc.constantFrom(
    ...'name id time_ms mean status error results old_ms new_ms arm unit value metric size a.b ~ $ [0] __proto__'.split(
      ' ',
    ),
  )
  const cell = fc.constantFrom(null, true, '', 'ok', 'fail', 'a', 'old', 'new', '1.5ms', 0, 1, 2.75, Infinity)
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4, depthSize: 'large' },
      cell,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 4 }),
    ),
  }))
  const holds = (data) => {
    const table = { path: 'results.json', syntax: 'json', data }
    const mappings = inferMappings(table).mappings.map((mapping) => mappingSchema.parse(mapping))
    expect(applyMappings(table, mappings)?.warnings?.join() ?? '').not.toMatch(/selects nothing|no record has the/)
  }
  fc.assert(fc.property(value, holds), { seed: 1, numRuns: 500 })
})

describe('rows that differ', () => {
  test('a sweep after results that lie far apart tells them apart', () => {
    const rows = 'time (ms),branch size\n2700.5,2\n1713.5,3\n1363.5,4\n649.5,8\n'
    expect(idsOf(inferred(rows))).toEqual([2, 3, 4, 8].map((size) => `branch size=${size}`))
  })

  test('a nested sweep tells apart the records that hold the results', () => {
    const points = [250, 500, 1000].map((units) => ({
      point: { units },
      results: { cpu: { ms: units / 7 }, gpu: { ms: units / 9 } },
    }))
    expect(new Set(idsOf(inferred({ points }))).size).toBeGreaterThanOrEqual(6)
  })

  test("a table's heading covers the columns beside one with a unit of its own", () => {
    const table =
      '## Latency (ms)\n\n| Flow | Delay (ms) | Compiled |\n|---|---|---|\n| a | 12.5 | 0.25 |\n| b | 14.5 | 0.35 |\n'
    expect(gatingOf(inferred(table, 'report.md'))).toEqual(['Delay (ms)', 'Compiled'])
  })
})
