import { describe, expect, test } from 'vitest'
import { command, compared, findings, gatingOf, idsOf, inferred, metricsOf, statusesOf } from './support.js'

const summaryOf = (reading, index) =>
  metricsOf(reading, index).map(({ name, samples, unit, better }) => [name, samples[0], unit, better])

describe('what a name says', () => {
  test.each([
    ['tb_s', 0.75e12, 'B/s', 'higher'],
    ['tbps', 0.75e12, 'B/s', 'higher'],
    ['gbytes_s', 0.75e9, 'B/s', 'higher'],
    ['hbm_gbps', 0.75e9, 'B/s', 'higher'],
    ['link (Gb/s)', 93_750_000, 'B/s', 'higher'],
    ['gibps', 0.75 * 2 ** 30, 'B/s', 'higher'],
    ['inserts_sec', 0.75, 'inserts/s', 'higher'],
    ['kreq_s', 750, 'requests/s', 'higher'],
    ['million_ops_per_sec', 750_000, 'ops/s', 'higher'],
    ['throughput_ops_ms', 750, 'ops/s', 'higher'],
    ['requests_per_cpu_second', 0.75, 'requests/s', 'higher'],
    ['git_s', 0.75, 's', 'lower'],
    ['tput', 0.75, undefined, 'higher'],
    ['tokens_per_joule', 0.75, undefined, 'higher'],
    ['pass@k', 0.75, undefined, 'higher'],
    ['EM', 0.75, undefined, 'higher'],
    ['avg_lat', 0.75, undefined, 'lower'],
    ['false_positive_rate', 0.75, undefined, 'lower'],
    ['lat', 0.75, undefined, undefined],
    ['memory_efficiency', 0.75, undefined, undefined],
  ])('%s', (name, ...meaning) => {
    expect(summaryOf(inferred([{ name: 'a', [name]: 0.75 }]))).toEqual([[name, ...meaning]])
  })

  test('a size under the name of a rate is a rate', () => {
    expect(summaryOf(inferred([{ name: 'a', sentPerSec: '2.5MB' }]))).toEqual([['sentPerSec', 2.5e6, 'B/s', 'higher']])
  })
})

describe('the statistics of one record', () => {
  test('rates of different things are different metrics', () => {
    expect(gatingOf(inferred([{ kernel: 'scan', gflops: 71.5, gbps: 13.25 }]))).toEqual(['gflops', 'gbps'])
  })

  test('samples do not borrow a unit that is plainly not theirs', () => {
    const reading = inferred([{ name: 'a', times: [0.0121, 0.0125, 0.0129], mean_ms: 12.5 }])
    expect(summaryOf(reading)).toEqual([['mean_ms', 0.0125, 's', 'lower']])
  })

  test('a record that lacks the usual statistic is read by the one that it has', () => {
    const reading = inferred([
      { name: 'parse', unit: 'ms', median: 12.5, mean: 13.5 },
      { name: 'serve', unit: 'req/s', value: 731.5 },
    ])
    expect(summaryOf(reading, 0)).toEqual([['median', 0.0125, 's', 'lower']])
    expect(summaryOf(reading, 1)).toEqual([['value', 731.5, 'requests/s', 'higher']])
  })

  test('a nested unit is for its own object, though the keys share a word', () => {
    const reading = inferred({ job_throughput: { unit: 'ops/s', avg: 3.5 }, job_latency: { unit: 'ms', avg: 12.5 } })
    expect(summaryOf(reading)).toEqual([
      ['job_throughput.avg', 3.5, 'ops/s', 'higher'],
      ['job_latency.avg', 0.0125, 's', 'lower'],
    ])
  })

  test('percentiles are not cases', () => {
    expect(idsOf(inferred({ rps: { mean: 612.5, percentiles: { 25: 598.5, 75: 631.5 } } }))).toHaveLength(1)
  })

  test('a whole number of flops is no speed', () => {
    expect(gatingOf(inferred([{ name: 'a', flops: 2_149_581, ms: 1.25 }]))).toEqual(['ms'])
  })

  test("the gflops beside a model's parameters are no speed", () => {
    expect(gatingOf(inferred('model,params_m,gflops,ms\ntiny,11.5,1.75,2.25'))).toEqual(['ms'])
  })

  test('a disposition is a status', () => {
    expect(statusesOf(inferred('name,disposition,ms\na,passed,1.25\nb,incorrect,2.5'))).toEqual(['pass', 'fail'])
  })
})

describe('a bare statistic takes its direction from', () => {
  const directionIn = (data) => metricsOf(inferred(data)).at(-1).better

  test("the file's metric", () => {
    expect(directionIn({ metric: 'accuracy', results: [{ name: 'a', mean: 0.75 }] })).toBe('higher')
  })

  test("the name in its record's metric", () => {
    expect(directionIn([{ name: 'a', metric: { name: 'latency', benchmark_values: [1.25, 1.5] } }])).toBe('lower')
  })

  test("the file's flag", () => {
    expect(directionIn({ higher_is_better: false, results: [{ name: 'a', value: 0.75 }] })).toBe('lower')
  })

  test('the column that names metrics, of two that might', () => {
    expect(directionIn([{ metric: 'SCAN', measurement: 'latency_us', value: 12.5 }])).toBe('lower')
  })

  test("its row's metric, under the name of a model", () => {
    expect(directionIn('dataset,metric,tiny-lm\nsums,accuracy,41.25')).toBe('higher')
  })
})

test('a note names the numbers that were not placed', () => {
  const notesOn = (content) => command('inspect', content).stderr.match(/^note: .*/gm)
  expect(notesOn([{ name: 'a', time_ms: 1.25, hits: 7 }])[1]).toMatch(/Not placed, and so only shown: .hits.\./)
  expect(notesOn([{ name: 'a', time_ms: 1.25 }])).toHaveLength(1)
  const withBareValues = { results: [{ name: 'a', time_ms: 1.25 }], widgets: { left: 7, right: 9 } }
  expect(notesOn(withBareValues)[1]).toContain('only shown: "$.widgets.*".')
})

describe('ids', () => {
  test('have the shape where records differ in it', () => {
    expect(idsOf(inferred('op,shape,us\nadd,8x8,1.25\nmul,4x4,2.75'))).toEqual(['add/8x8', 'mul/4x4'])
  })

  test('leave out what a client spent', () => {
    expect(idsOf(inferred('clients,rps,client_send\n1,412.5,31\n2,612.5,33'))).toEqual(['clients=1', 'clients=2'])
  })

  test('have both sides of a square', () => {
    expect(idsOf(inferred('H,W,ms\n8,8,1.25\n16,16,2.75'))).toEqual(['H=8/W=8', 'H=16/W=16'])
  })

  test("are a question's number, whatever the model answers", () => {
    const answers = (sql, ran) => [
      { question_id: 7, predicted_sql: sql, execution_match: ran, exact_match: false },
      { question_id: 9, predicted_sql: 'select 2', execution_match: true, exact_match: true },
    ]
    expect(statusesOf(inferred(answers('select 1', true)))).toEqual(['pass', 'pass'])
    expect(findings(compared(answers('select 1', true), answers('select 3', false)))).toEqual([
      'question_id=7 status regressed',
    ])
  })
})
