import { describe, expect, test } from 'vitest'
import { compare } from '../../src/index.ts'

const runOf = (values, name, unit) => ({
  deltagate: 1,
  cases: Object.entries(values).map(([id, value]) => ({
    id,
    metrics: [{ name, unit, samples: [value], better: 'lower' }],
  })),
})
const judge = (before, after, name, unit, config) =>
  compare({
    baseline: runOf(before, name, unit),
    current: runOf(after, name, unit),
    config: { threshold: '10%', ...config },
  })

describe('a size of nothing', () => {
  test.for([
    ['size', 'B', false],
    ['size', undefined, false],
    ['bytes', 'B', false],
    ['gzip', 'kB', false],
    ['B/op', 'B', true],
    ['allocated', 'B', true],
    ['leak_size', 'B', true],
    ['allocs', undefined, true],
    ['queue_size', undefined, true],
  ])('%s in %s that falls to zero is measured: %s', ([name, unit, measured]) => {
    expect(judge({ a: 900, b: 50 }, { a: 0, b: 50 }, name, unit).account.unchecked).toHaveLength(measured ? 0 : 1)
  })

  test('other bytes may stay at zero', () => {
    expect(judge({ a: 0 }, { a: 0 }, 'spilled_bytes', 'B').account.unchecked).toEqual([])
  })

  test('says why, and follows missing', () => {
    const { verdict, rows } = judge({ a: 900 }, { a: 0 }, 'size', 'B', { missing: 'fail' })
    expect(verdict).toBe('fail')
    expect(rows[0].reason).toContain('a size of zero is no measurement')
  })

  test('still breaks a minimum', () => {
    expect(judge({ a: 900 }, { a: 0 }, 'size', 'B', { rules: [{ metric: 'size', min: '1B' }] }).verdict).toBe('fail')
  })

  test('counts if the file stays empty beside one that is not, and fails once it grows', () => {
    expect(judge({ a: 0, b: 50 }, { a: 0, b: 50 }, 'size', 'B').account.checked).toBe(true)
    expect(judge({ a: 0 }, { a: 0 }, 'size', 'B').account.checked).toBe(false)
    expect(judge({ a: 0 }, { a: 900 }, 'size', 'B').verdict).toBe('fail')
  })
})

describe('a rename is offered only where it is plain', () => {
  const timed = (ids) => Object.fromEntries(ids.map((id) => [id, 1]))
  const offered = (before, after) =>
    judge(timed(before), timed(after), 'time', 's').possibleRenames.map(({ from, to }) => `${from} ${to}`)

  test.for([
    ['an added argument', ['zip/1', 'zip/11'], ['zip/1/1', 'zip/11/1'], ['zip/1 zip/1/1', 'zip/11 zip/11/1']],
    ['another first argument', ['zip/2'], ['zip/1/2'], []],
    ['a case split in two', ['zip/1'], ['zip/1/1', 'zip/1/100'], []],
    ['two cases joined', ['zip/fast', 'zip/smallest'], ['zip'], []],
    ['two names as close', ['parse_a'], ['parse_b', 'parse_c'], []],
    ['a second choice', ['read', 'read_alls'], ['reads', 'read_al', 'read_all'], ['read reads', 'read_alls read_all']],
  ])('%s', ([, before, after, pairs]) => expect(offered(before, after)).toEqual(pairs))
})
