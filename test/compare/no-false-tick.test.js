// The promise as a property: whatever the format, the history and its faults, harm to one gating result gets no tick.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { afterAll, expect, test, vi } from 'vitest'
import { compare, DeltagateError, readRuns } from '../../src/index.ts'
import { headlineOf, seeded } from '../support/runs.js'

const folder = mkdtempSync(join(tmpdir(), 'deltagate-'))
const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {})
afterAll(() => {
  warn.mockRestore()
  rmSync(folder, { recursive: true })
})

// Each writes cases of the form { name, failed, skipped, samples: [{ time, allocs }] }. A value may be absent or NaN.
const recordsOf = (cases) =>
  cases.flatMap(({ name, failed, skipped, samples }) => {
    if (failed || skipped) return { name, status: failed ? 'failed' : 'skipped' }
    return samples.map(({ time, allocs }) => ({ name, status: 'passed', time_ms: time, allocations: allocs }))
  })
const COLUMNS = ['name', 'status', 'time_ms', 'allocations']
const FORMATS = {
  'native.json': (cases) => {
    const metric = (samples, name, unit) => {
      const values = samples.map((sample) => sample[name])
      return values.includes(undefined) ? [] : { name, unit, samples: values.filter(Number.isFinite) }
    }
    const caseOf = ({ name, failed, skipped, samples }) =>
      failed || skipped
        ? { id: name, status: failed ? 'fail' : 'skip' }
        : { id: name, metrics: [metric(samples, 'time', 'ms'), metric(samples, 'allocs')].flat() }
    return JSON.stringify({ deltagate: 1, cases: cases.map(caseOf) })
  },
  'go.txt': (cases) => {
    const figure = (value, unit) => (value === undefined ? '' : `\t${value} ${unit}`)
    const lines = cases.flatMap(({ name, failed, skipped, samples }) => {
      if (failed || skipped) return `--- ${failed ? 'FAIL' : 'SKIP'}: Benchmark${name}`
      return samples.map(
        (each) => `Benchmark${name}-4\t100${figure(each.time, 'ns/op')}${figure(each.allocs, 'allocs/op')}`,
      )
    })
    return `goos: linux\npkg: example.org/p\n${lines.join('\n')}\n${cases.some(({ failed }) => failed) ? 'FAIL' : 'PASS'}\n`
  },
  'records.json': (cases) => JSON.stringify({ results: recordsOf(cases) }),
  'table.csv': (cases) => [COLUMNS, ...recordsOf(cases).map((record) => COLUMNS.map((key) => record[key]))].join('\n'),
}

const changed = (key, change) => (item) => ({
  ...item,
  samples: item.samples.map((sample) => ({ ...sample, [key]: change(sample[key]) })),
})
const HARMS = {
  fails: (item) => ({ ...item, failed: true }),
  skipped: (item) => ({ ...item, skipped: true }),
  gone: () => [],
  ...Object.fromEntries(
    ['time', 'allocs'].flatMap((key) => [
      [`tenfold ${key}`, changed(key, (value) => value * 10)],
      [`NaN ${key}`, changed(key, () => NaN)],
      [`no ${key}`, changed(key, () => undefined)],
    ]),
  ),
  'zero time': changed('time', () => 0),
}

const aHarm = fc.constantFrom(...Object.keys(HARMS))
const aScenario = fc.record({
  seed: fc.integer({ min: 1, max: 1e9 }),
  format: fc.constantFrom(...Object.keys(FORMATS)),
  size: fc.constantFrom(2, 3, 4, 8),
  repetitions: fc.constantFrom(1, 3, 6),
  noise: fc.constantFrom(0.01, 0.1, 0.3),
  /** For each run before the baseline, what had happened to the case under test. */
  history: fc.array(fc.option(aHarm, { nil: undefined, freq: 2 }), { maxLength: 12 }),
  calm: fc.integer({ min: 0, max: 10 }),
  sameMachine: fc.boolean(),
  harm: aHarm,
})

/** The headline for a scenario's harmed run and for its unharmed twin. An error is no tick either. */
function headlines({ seed, format, size, repetitions, noise, history, calm, sameMachine, harm }) {
  const random = seeded(seed)
  const measure = () =>
    Array.from({ length: size }, (_, i) => ({
      name: `Case${'ABCDEFGH'[i]}`,
      samples: Array.from({ length: repetitions }, () => ({
        time: Number((100 * (i + 1) * (1 + noise * (random() - 0.5))).toFixed(2)),
        allocs: 4 + i,
      })),
    }))
  const write = (cases, name, fault) => {
    const path = join(folder, `${name}-${format}`)
    writeFileSync(path, FORMATS[format](cases.flatMap((item, i) => (i === 0 && fault ? HARMS[fault](item) : item))))
    return path
  }
  const faults = [...Array.from({ length: calm }), ...history, undefined]
  const earlier = faults.map((fault, i) => write(measure(), i, fault))
  const current = measure()
  return [harm, undefined].map((fault) => {
    try {
      const runs = readRuns([...earlier, write(current, 'current', fault)])
      const sides = { current: runs.pop(), baseline: runs.pop(), history: runs }
      return headlineOf(compare({ ...sides, config: { 'same-machine': sameMachine } }))
    } catch (error) {
      if (!(error instanceof DeltagateError)) throw error
      return 'error'
    }
  })
}

test('breaking, losing or slowing tenfold any one gating result never gives a tick', () => {
  const unharmed = []
  const property = fc.property(aScenario, (scenario) => {
    const [harmed, twin] = headlines(scenario)
    unharmed.push(twin)
    expect(harmed).not.toContain('✅')
  })
  fc.assert(property, { seed: 20_262, numRuns: 300 })
  // The property would also hold for a product that never gives one.
  expect(unharmed.filter((headline) => headline.startsWith('✅')).length).toBeGreaterThan(100)
})
