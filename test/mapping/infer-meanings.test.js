import { describe, expect, test } from 'vitest'
import { compared, findings, gatingOf, idsOf, inferred, mapped, metricsOf, statusesOf } from './support.js'

describe('what a name says', () => {
  test.each([
    ['recall(B)', 0.75, undefined, 'higher'],
    ['Allocated (B)', 0.75, 'B', 'lower'],
    ['mAP@0.5', 0.75, undefined, 'higher'],
    ['map_at_10', 0.75, undefined, 'higher'],
    ['throughput_docs_sec', 0.75, 'docs/s', 'higher'],
    ['throughput_mb', 750_000, 'B/s', 'higher'],
    ['bw_bytes', 0.75, 'B/s', 'higher'],
    ['unpack_MBps', 750_000, 'B/s', 'higher'],
    ['link_Mbps', 93_750, 'B/s', 'higher'],
    ['Bandwidth_GBs', 750_000_000, 'B/s', 'higher'],
    ['Rate (MS/s)', 750_000, 'samples/s', 'higher'],
    ['s/it', 0.75, 's', 'lower'],
    ['kB_per_op', 750, 'B', 'lower'],
    ['instructions_per_cycle', 0.75, undefined, 'higher'],
    ['top1_err', 0.75, undefined, 'lower'],
  ])('%s', (name, value, unit, better) => {
    const reading = inferred([{ name: 'a', [name]: 0.75 }])
    expect(metricsOf(reading).map((metric) => [metric.samples, metric.unit, metric.better])).toEqual([
      [[value], unit, better],
    ])
    expect(gatingOf(reading)).toEqual([name])
  })

  test("a key's own unit comes before a word above it", () => {
    expect(metricsOf(inferred({ rate_and_latency: { tx_sec: 41.5 } }))).toMatchObject([{ better: 'higher' }])
  })
})

describe('of the fields beside a timing, those that gate', () => {
  test.each([
    ['gains', { memory_saved_mb: 3.5, accuracy_drop: 0.25, speedup: 1.75, uptime_s: 71.5 }, []],
    ['fractional percentiles', { 'time_p99.9_ms': 8.5, time_p97_5_ms: 7.5, '99.99%': 9.5 }, []],
    ['margins of error', { Error: '0.02 ms', 'Score Error (99.9%)': 0.5 }, []],
    ['options', { 'job options': { runtime: 30, size: 4096 } }, []],
    ['a histogram', { latency_histogram: { 0.5: 12, 1.5: 731 } }, []],
    ['a minimum beside a rate', { qps: 91.5, min_ns: 42, max_ns: 9051 }, ['qps']],
    ['bytes moved', { qps: 91.5, bytes_received: 81_234 }, ['qps']],
    ['counts of failures', { 'Failure Count': 17, timeouts: 3 }, ['Failure Count', 'timeouts']],
  ])('%s', (_, fields, gating) => {
    expect(gatingOf(inferred([{ name: 'a', time_ms: 1.25, ...fields }]))).toEqual(['time_ms', ...gating])
  })

  test('a rate that repeats the time is shown', () => {
    const metrics = metricsOf(inferred([{ name: 'a', time_ms: 1.25, ops_per_s: 800, speedup: 1.5 }]))
    expect(metrics.map(({ name, gate }) => `${name} ${gate}`)).toEqual([
      'time_ms undefined',
      'ops_per_s false',
      'speedup false',
    ])
  })

  test('what a case computed is not taken for its time', () => {
    const metrics = metricsOf(inferred([{ name: 'a', result: 731.5, min_time_ms: 1.25 }]))
    expect(metrics.filter(({ unit }) => unit)).toMatchObject([{ name: 'min_time_ms', samples: [0.00125] }])
  })

  test('a plain value is not taken for a statistic of another metric', () => {
    expect(gatingOf(inferred([{ name: 'a', rss_mb: 71.5, value: 12.5, unit: 'ms' }]))).toEqual(['rss_mb', 'value'])
  })

  test('a unit that names its field is not given to another', () => {
    const [score, amount] = metricsOf(inferred([{ id: 'a', score: 0.75, rawValue: 12.5, rawUnit: 'ms' }]))
    expect([score.better, score.unit, amount.samples]).toEqual(['higher', undefined, [0.0125]])
  })

  test('percentiles are latencies unless they are of something else', () => {
    expect(gatingOf(inferred([{ name: 'a', avg: 12.5, p99: 31.5 }]))).toEqual(['avg'])
    const record = { name: 'a', qps: 91.5, get_p50: 1.5, get_p95: 3.5, speed_p50: 7.5, speed_p95: 9.5 }
    expect(gatingOf(inferred([record]))).toEqual(['qps', 'get_p50'])
  })
})

describe('a duration beside a status', () => {
  const records = (...extras) =>
    extras.map((extra, index) => ({ name: `case ${index % 2}`, status: 'passed', duration: 1.5 + index, ...extra }))

  test.each([
    ['iterations', records({ iterations: 500 }, { iterations: 700 })],
    ['a throughput', records({ throughput: 71.5 }, { throughput: 93.5 })],
    ['repetitions', records({}, {}, {}, {})],
  ])('gates beside %s', (_, data) => {
    expect(gatingOf(inferred(data))).toContain('duration')
  })

  test("is a test's otherwise", () => {
    expect(gatingOf(inferred(records({}, {})))).toEqual([])
  })
})

describe('statuses', () => {
  test.each([
    ['a count of no timeouts is no failure', [{ timeouts: 0 }, { timeouts: 0 }], [undefined, undefined]],
    ['a flag for giving up', [{ aborted: false }, { aborted: true }], ['pass', 'fail']],
    ['a flag for closeness', [{ allclose: true }, { allclose: false }], ['pass', 'fail']],
    ["a solver's words", [{ status: 'TimeLimit' }, { status: 'SIGSEGV' }], ['fail', 'fail']],
    ["a solver's answers", [{ status: 'UNSAT' }, { status: 'optimal' }], ['pass', 'pass']],
  ])('%s', (_, records, statuses) => {
    const data = records.map((record, index) => ({ name: `n${index}`, time_ms: 1.5, ...record }))
    expect(statusesOf(inferred(data))).toEqual(statuses)
  })

  test('tests that have only an error', () => {
    const tests = [
      { title: 'opens', duration: 3, err: {} },
      { title: 'shuts', duration: 4, err: { message: 'stuck' } },
    ]
    expect(statusesOf(inferred({ tests }))).toEqual(['pass', 'fail'])
    expect(gatingOf(inferred({ tests }))).toEqual([])
  })

  test('a time of -1 is no improvement', () => {
    const run = (time) => `name,time_ms\na,1.5\nb,${time}`
    expect(findings(compared(run(2.5), run(-1))).join()).toMatch(/^b time_ms (?:missing|removed)$/)
  })
})

describe('ids', () => {
  test.each([
    ['a counter that varies by seed', 'name,seed,nodes,time\na,1,731,1.5\na,2,745,1.6', ['a']],
    ["a thread's name", 'url,threadName,latency\n/a,T-1,1.5\n/a,T-2,1.6\n/b,T-1,2.5\n/b,T-3,2.6', ['/a', '/b']],
    ['a marked parameter', 'name,time,Param: size\na,1.5,10\na,2.5,100', ['a/Param: size=10', 'a/Param: size=100']],
    [
      'sizes that grow together',
      'op,m,n,time\nx,8,4,1.5\nx,16,8,2.5\ny,8,4,3.5',
      ['x/m=8/n=4', 'x/m=16/n=8', 'y/m=8/n=4'],
    ],
    ['a run id that is a name', 'run_id,time\ntiny-sgd,1.5\ntiny-adam,2.5', ['tiny-sgd', 'tiny-adam']],
    ['a run id that is a number', 'run_id,time\nrun-17,1.5\nrun-18,1.6', ['results']],
    [
      'a setting that was tuned',
      [8, 16].map((n) => ({ op: 'x', n, best_config: { block: n * 4 }, time: 1.5 })),
      ['x/n=8', 'x/n=16'],
    ],
    ['a category', 'name,category,time\na,io,1.5\nb,net,2.5', ['io/a', 'net/b']],
    ['whole numbers by name', { mint: '51234', burn: '31877', move: '28113' }, ['mint', 'burn', 'move']],
    [
      'phrases that mention a count',
      { 'mint 1 token': 51_234, 'burn 2 tokens': 31_877, 'move all': 28_113 },
      ['mint 1 token', 'burn 2 tokens', 'move all'],
    ],
    ['records under info', { info: { calls: [{ name: 'mint', gas: 51_234 }] } }, ['mint']],
  ])('%s', (_, data, ids) => {
    expect(idsOf(inferred(data))).toEqual(ids)
  })

  test('do not depend on the order of the columns', () => {
    const rows = ['threads,name,batch,suite,time', '1,a,8,io,1.5', '2,a,8,io,2.5', '2,a,16,io,3.5']
    const reversed = rows.map((row) => row.split(',').toReversed().join())
    expect(idsOf(inferred(rows.join('\n')))[0]).toBe('io/a/batch=8/threads=1')
    expect(idsOf(inferred(reversed.join('\n')))).toEqual(idsOf(inferred(rows.join('\n'))))
  })

  test('a bundle that grew is found under its new hash', () => {
    const assets = (hash, size) => ({
      assets: [
        { name: `app.${hash}.js`, size },
        { name: 'ui-Bq7xKd2P.css', size: 731 },
      ],
    })
    expect(findings(compared(assets('0a1b2c3d', 41_234), assets('9f8e7d6c', 61_234)))).toEqual([
      'app.js size regressed',
    ])
  })

  test('words are not hashes, and chunks that only hashes tell apart keep them', () => {
    const names = ['app-settings.js', 'app-Settings.js', 'part-0a1b2c3d.js', 'part-9f8e7d6c.js']
    const files = names.map((name) => ({ name, size: 731 }))
    expect(idsOf(mapped(files, 'id: { field: name, portable: true }, metrics: [size]'))).toEqual(names)
  })
})

test('numbers as Python and Julia print them', () => {
  const reading = inferred(
    'name,loss,time\na,"tensor(0.25, device=\'cpu\')",Trial(1.5 ms)\nb,np.float64(0.5),Trial(2 s)',
  )
  expect([0, 1].flatMap((index) => metricsOf(reading, index).flatMap(({ samples }) => samples))).toEqual([
    0.25, 0.0015, 0.5, 2,
  ])
})

test('a table with no header keeps its first row', () => {
  const reading = inferred('fir,12.75\noak,31.25\n')
  expect(idsOf(reading)).toEqual(['fir', 'oak'])
  expect(reading.warnings.join()).toContain('has no header')
  expect(inferred('name,0.5,99.9,256.0\nfir,1.25,3.75,1.5\n').warnings).toEqual([])
})

describe('a list of names, units and values', () => {
  const entries = (...extras) =>
    extras.map((extra, index) => ({ name: `n${index}`, unit: 'ms', value: 1.5, range: '± 0.25', ...extra }))

  test('reads the same with other keys', () => {
    const extra = { commit: 'abc1234', iterations: 20, note: 'cold' }
    expect(inferred(entries(extra, extra)).run).toEqual(inferred(entries({}, {})).run)
  })

  test('lines up with a baseline that had no error to report', () => {
    const report = compared(entries({}, {}), entries({ value: 9.5 }, { value: null, error: 'crashed' }))
    const regressed = report.rows.filter(({ outcome }) => outcome === 'regressed')
    expect(regressed.map((row) => `${row.case} ${row.metric}`).toSorted()).toEqual(['n0 value', 'n1 status'])
  })

  test('keeps what other keys say', () => {
    expect(statusesOf(inferred(entries({ passed: true }, { passed: false })))).toEqual(['pass', 'fail'])
    expect(idsOf(inferred(entries({ name: 'a', os: 'bsd' }, { name: 'a', os: 'linux' })))).toEqual(['a/bsd', 'a/linux'])
    expect(metricsOf(inferred(entries({ unit: 'pts', biggerIsBetter: true })))[0].better).toBe('higher')
  })
})
