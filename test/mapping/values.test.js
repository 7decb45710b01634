import { describe, expect, test } from 'vitest'
import { compared, findings, mapped, metricsOf, statusesOf } from './support.js'

const metricIn = (record, spec) => metricsOf(mapped([record], `metrics: { ${spec} }`))[0]

describe('metrics', () => {
  test.each([
    ['time_us', 2e-6, 's', 'lower'],
    ['Latency (ms)', 0.002, 's', 'lower'],
    ['nsPerOp', 2e-9, 's', 'lower'],
    ['first_token_s', 2, 's', 'lower'],
    ['per_token_ms', 0.002, 's', 'lower'],
    ['decode_tok_s', 2, 'tokens/s', 'higher'],
    ['requestsPerSecond', 2, 'requests/s', 'higher'],
    ['Failures/s', 2, 'failures/s', 'lower'],
    ['peakRssMiB', 2 * 2 ** 20, 'B', 'lower'],
    ['accuracy', 2, undefined, 'higher'],
    ['us_east', 2, undefined, undefined],
    ['speed', 2, undefined, undefined],
  ])('%s says its unit and direction', (name, value, unit, better) => {
    expect(metricIn({ [name]: 2 }, `"${name}": {}`)).toEqual({ name, samples: [value], unit, better })
  })

  test.each([
    ['12.5', [12.5]],
    ['1,234.5', [1234.5]],
    ['250us', [0.00025]],
    ['1m30s', [90]],
    ['0:02:03', [123]],
    ['1.5k', [1500]],
    ['[1, 2]', [1, 2]],
    [
      ['900ms', '1.1s'],
      [0.9, 1.1],
    ],
  ])('the cell %j', (cell, samples) => {
    expect(metricIn({ t: cell }, 't: { unit: s }').samples).toEqual(samples)
  })

  test('a spread may be in the cell, in another unit or in percent', () => {
    expect(metricIn({ t: '2 ms ± 100 us' }, 't: {}').spread).toBe(0.0001)
    expect(metricIn({ t_ms: 2, sd_us: 100 }, 't_ms: { spread: sd_us }').spread).toBe(0.0001)
    expect(metricIn({ t_ms: 2, rme: '5%' }, 't_ms: { spread: rme }').spread).toBe(0.0001)
  })

  test("a reference is converted to the metric's unit", () => {
    expect(metricIn({ t_us: 5, ref_ms: 2 }, 't_us: { reference: ref_ms }').reference).toEqual([0.002])
  })

  test('samples may be several fields, or a path with a wildcard', () => {
    expect(metricIn({ a: 1, b: 2 }, 't: { value: [a, b] }').samples).toEqual([1, 2])
    expect(metricIn({ runs: [{ t: 3 }, { t: 4 }] }, 't: "runs[*].t"').samples).toEqual([3, 4])
  })

  test('name, unit and direction may be cells', () => {
    const rows = 'n,what,unit,v,lower_is_better\na,speed,ms,4,true\na,karma,pt,7,false'
    const spec = 'v: { name: { field: what }, unit: { field: unit }, better: { field: lower_is_better } }'
    expect(metricsOf(mapped(rows, `id: n, metrics: { ${spec} }`))).toEqual([
      { name: 'speed', unit: 's', better: 'lower', samples: [0.004] },
      { name: 'karma', unit: 'pt', better: 'higher', samples: [7] },
    ])
  })

  test('an error with no tolerance in its record is shown and does not gate', () => {
    expect(metricIn({ gap: 1e-7, tol: 0 }, 'gap: { tolerance: tol }')).toMatchObject({ tolerance: 0, better: 'lower' })
    expect(metricIn({ gap: 1e-7, tol: null }, 'gap: { tolerance: tol }')).toMatchObject({ gate: false })
  })

  test('the last known word gives the meaning', () => {
    const names = ['score_time', 'time_to_accuracy', 'memory_bandwidth', 'loss_score', 'failure_rate', 'pass_rate']
    const directions = names.map((name) => metricIn({ [name]: 2 }, `${name}: {}`).better)
    expect(directions).toEqual(['lower', 'lower', 'higher', 'lower', 'lower', 'higher'])
  })

  test("a file's size is exact, and the time to allocate is not", () => {
    const sideOf = (value) => [{ name: 'a', alloc_time: value, bundle_bytes: value }]
    expect(findings(compared(sideOf(1013), sideOf(1171)))).toEqual(['a bundle_bytes regressed', 'a alloc_time suspect'])
  })
})

describe('statuses', () => {
  const statuses = (field, cells, status = field) =>
    statusesOf(
      mapped(
        cells.map((cell, id) => ({ id, [field]: cell })),
        `id: id, status: ${status}`,
      ),
    )

  test.each([
    ['status', ['PASS', 'Wrong Answer', 'not_tested', 'timed out', 'not ok'], 'pass fail skip fail fail'],
    ['correct', [true, 'False', 1, 0], 'pass fail pass fail'],
    ['failed', [true, false], 'fail pass'],
    ['skipped', [true, false], 'skip pass'],
    ['exit_code', [0, 1, 255], 'pass fail fail'],
    ['status', [200, 503], 'pass fail'],
  ])('%s: %j', (field, cells, expected) => {
    expect(statuses(field, cells).join(' ')).toBe(expected)
  })

  test('words of your own', () => {
    const status = '{ field: s, pass: gold, skip: [later], fail: ok }'
    expect(statuses('s', ['Gold', 'later', 'ok'], status)).toEqual(['pass', 'skip', 'fail'])
  })

  test('an error fails its case, gives the message and leaves no timing', () => {
    const rows = [
      { id: 'a', ms: 0, err: { message: 'boom' } },
      { id: 'b', ms: 1, err: 'ok' },
      { id: 'c', ms: 1 },
    ]
    const reading = mapped(rows, 'id: id, error: err, metrics: [ms]')
    expect(reading.run.cases[0]).toEqual({ id: 'a', status: 'fail', message: 'boom' })
    expect(statusesOf(reading)).toEqual(['fail', 'pass', 'pass'])
  })

  test('repetitions that disagree are flaky, and only the good ones are timed', () => {
    const reading = mapped('ok,ms\nyes,2\nno,0', 'status: ok, metrics: [ms]')
    expect(reading.run.cases[0]).toMatchObject({ status: 'flaky', metrics: [{ samples: [0.002] }] })
  })

  test('a failure in place of a number, or an error that is NaN, fails the case', () => {
    const reading = mapped('n,ms,gap\na,timeout,0\nb,1,NaN', 'id: n, metrics: { ms: {}, gap: { tolerance: 0.1 } }')
    expect(reading.run.cases.map(({ message }) => message)).toEqual(['ms: timeout', 'gap: NaN'])
    expect(statusesOf(reading)).toEqual(['fail', 'fail'])
  })

  test('output, work and source', () => {
    const yaml = 'output: h, gate-output: false, work: [n, k], source: { file: f, line: l }'
    expect(mapped('h,n,k,f,l\nabc,1,2,a.py,7', yaml).run.cases).toEqual([
      { id: 'results', output: 'abc', gateOutput: false, work: '1 2', source: { file: 'a.py', line: 7 } },
    ])
  })
})
