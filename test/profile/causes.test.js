// From two sides' stacks to causes. A stack is written as `a>b>c`, with a library's functions in capitals.
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { MOST_CALLS, profileSchema } from '../../src/model/profile.ts'
import { callTreeOf } from '../../src/profile/call-tree.ts'
import { caseStacksOf } from '../../src/profile/case-stacks.ts'
import { explain } from '../../src/profile/causes.ts'
import { SourceText } from '../../src/profile/source.ts'
import { seeded } from '../support/runs.js'

const TEXT = new SourceText('function f() {\n  work()\n}\n')

/** `costs` gives each stack's milliseconds for one operation. With `random`, each sample is drawn by chance. */
function sideOf(costs, { edited = [], passes = 4, busy = 1, random }) {
  const total = Object.values(costs).reduce((sum, cost) => sum + cost)
  const locate = ({ name }) => {
    const edits = edited.includes(name) ? [{ line: 2, indent: 2, isDeletion: false }] : []
    const file = { path: `${name}.js`, text: TEXT, isBenchmark: name === 'bench', edits }
    return /^[A-Z]/.test(name) ? undefined : { file, start: 1 }
  }
  const drawn = (share) => Array.from({ length: 200 }, random).filter((draw) => draw < share).length
  const pass = () =>
    Object.entries(costs).map(([stack, cost]) => ({
      frames: `HARNESS>bench>${stack}`.split('>').map((name) => ({ name })),
      count: random ? drawn(cost / total) : (200 * cost) / total,
    }))
  const stacks = Array.from({ length: passes }, () => caseStacksOf({ stacks: pass(), busy }, locate)).flat()
  return { seconds: total / busy / 1000, stacks, busy }
}
const sidesOf = (before, after, options = {}) => ({
  baseline: sideOf(before, { ...options, busy: 1 }),
  current: sideOf({ ...before, ...after }, options),
})
function found(...args) {
  const { answer, causes } = explain(sidesOf(...args))
  return answer === 'causes' ? causes.map((cause) => `${cause.function} ${cause.percent}%`) : answer
}

const LOAD = { 'load>digest': 50, 'load>validate>SPLIT': 10, 'load>quote': 40 }

describe('the cause', () => {
  test("is the project's deepest function, and not the library's below it or the caller above it", () => {
    expect(found(LOAD, { 'load>validate>SPLIT': 40 })).toEqual(['validate 100%'])
  })

  test('is an edited function before the unedited one that it calls more', () => {
    expect(found(LOAD, { 'load>digest': 100 }, { edited: ['load'] })).toEqual(['load 100%', 'digest 100%'])
  })

  test('is the deepest of the edited functions, and points at the edit', () => {
    const sides = sidesOf(LOAD, { 'load>validate>audit': 30 }, { edited: ['validate', 'audit'] })
    expect(explain(sides).causes).toEqual([
      { function: 'audit', file: 'audit.js', line: 2, percent: 100, edited: true },
    ])
  })

  test('may be two functions', () => {
    expect(found(LOAD, { 'load>validate>SPLIT': 70, 'load>check': 40 })).toEqual(['validate 60%', 'check 40%'])
  })

  test('is their caller where many small functions grew', () => {
    const parts = (cost) => Object.fromEntries('abcdef'.split('').map((name) => [`load>parse>${name}`, cost]))
    expect(found({ ...LOAD, ...parts(3) }, parts(13))).toEqual(['parse 100%'])
  })

  test('is no function that was only renamed', () => {
    const after = { 'load>hash>old': 0, 'load>hash>renamed': 50, 'load>validate': 40 }
    const options = { edited: ['renamed', 'validate'] }
    expect(found({ 'load>hash>old': 50, 'load>validate': 10 }, after, options)).toEqual(['validate 100%'])
  })

  test('is the function that takes nearly all the time, though its share cannot rise', () => {
    expect(found({ 'load>digest': 97, load: 3 }, { 'load>digest': 127 })).toEqual(['digest 100%'])
  })

  test('has no larger a share than all that runs under it', () => {
    const after = { 'table>table2>row': 0, 'table>table2': 80, table: 20 }
    const edited = ['table', 'table2', 'row']
    expect(found({ 'table>table2>row': 20, row: 1 }, { ...after, row: 61 }, { edited })).toContain('table2 43%')
  })

  test('counts a function that calls itself once', () => {
    expect(found({ ...LOAD, 'load>walk>walk': 10 }, { 'load>walk>walk>walk': 60 })).toEqual(['walk 100%'])
  })
})

describe('no function is named', () => {
  const even = Object.fromEntries(Object.entries(LOAD).map(([stack, cost]) => [stack, 1.5 * cost]))

  test.each([
    ['even', LOAD, even, {}],
    ['waiting', LOAD, {}, { busy: 0.5, edited: ['load'] }],
    ['outside', { ...LOAD, PARSE: 10 }, { PARSE: 70 }, {}],
    ['unclear', LOAD, { 'load>digest': 56 }, { passes: 1 }],
  ])('where the answer is %s', (answer, before, after, options) => {
    expect(found(before, after, options)).toBe(answer)
  })

  test('by sampling noise: one that did not grow is never first', () => {
    const wrong = Array.from({ length: 200 }, (_, seed) => {
      const options = { random: seeded(seed + 1), passes: 1 + (seed % 6), edited: ['quote'] }
      return explain(sidesOf(LOAD, { 'load>validate>SPLIT': 25 }, options)).causes[0]?.function
    }).filter((name) => name !== undefined && name !== 'validate')
    expect(wrong).toEqual([])
  })
})

describe('the call tree', () => {
  test('has the time of each call on both sides, and none of the harness', () => {
    const calls = callTreeOf(sidesOf({ 'a>B': 1, a: 1 }, { 'a>B': 3 }), 'case')
    expect(calls.map((call) => [call.depth, call.function, call.file, call.baseline, call.current])).toEqual([
      [0, 'case', undefined, 0.002, 0.004],
      [1, 'bench', 'bench.js', 0.002, 0.004],
      [2, 'a', 'a.js', 0.002, 0.004],
      [3, 'B', undefined, 0.001, 0.003],
    ])
  })

  test('fits the stored format, however wide or deep the stacks are', () => {
    const stack = fc.array(fc.constantFrom('a', 'b', 'c', 'D'), { minLength: 1, maxLength: 700, size: 'max' })
    const property = fc.property(fc.array(stack, { minLength: 1, maxLength: 5 }), (stacks) => {
      const costs = Object.fromEntries(stacks.map((names) => [names.join('>'), 1]))
      const calls = callTreeOf(sidesOf(costs, { a: 2 }, { passes: 1 }), 'case')
      expect(profileSchema.shape.calls.parse(calls).length).toBeLessThanOrEqual(MOST_CALLS)
      expect(calls.slice(1).every(({ depth }, i) => depth <= calls[i].depth + 1)).toBe(true)
    })
    fc.assert(property, { seed: 3, numRuns: 15 })
  })
})
