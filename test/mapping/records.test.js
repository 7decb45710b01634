import { describe, expect, test } from 'vitest'
import { comparedWithin, idsOf, mapped, metricsOf } from './support.js'

describe('records and ids', () => {
  const suites = { suites: [{ name: 'io', cases: [{ name: 'read', ms: 2 }] }] }

  test('^ is the enclosing record, and a text is a literal part', () => {
    const reading = mapped(suites, 'records: "$.suites[*].cases[*]", id: [{ text: x }, ^.name, name], metrics: [ms]')
    expect(reading.run.cases).toEqual([
      { id: 'x/io/read', metrics: [{ name: 'ms', unit: 's', better: 'lower', samples: [0.002] }] },
    ])
  })

  test('^ also works after a descendant step', () => {
    expect(idsOf(mapped(suites, 'records: "$..cases[*]", id: [^.name, name], metrics: [ms]'))).toEqual(['io/read'])
  })

  test("~ is a map's key, even unquoted, where YAML makes it null", () => {
    const data = { json: { tools: { fast: { ms: 1 }, slow: { ms: 2 } } } }
    expect(idsOf(mapped(data, 'records: $.*.tools.*, id: [^.~, ~], metrics: [ms]'))).toEqual(['json/fast', 'json/slow'])
  })

  test('@ is a record that is only a number or samples', () => {
    const reading = mapped({ a: 1, b: [2, 3] }, 'records: $.*, id: ~, metrics: { time: { value: "@", unit: s } }')
    expect(reading.run.cases.map(({ metrics }) => metrics[0].samples)).toEqual([[1], [2, 3]])
  })

  test('one flat object needs neither records nor id', () => {
    expect(idsOf(mapped({ ms: 1 }, 'metrics: [ms]'))).toEqual(['results'])
  })

  test('parallel lists are read as rows', () => {
    const reading = mapped({ n: [1, 2], ms: [5, 9] }, 'columns: true, id: { field: n, label: n }, metrics: [ms]')
    expect(idsOf(reading)).toEqual(['n=1', 'n=2'])
    expect(metricsOf(reading, 1)[0].samples).toEqual([0.009])
  })

  test('after and before cut a part', () => {
    const reading = mapped([{ n: 'a-sort-big.run7', ms: 1 }], 'id: { field: n, after: "-", before: . }, metrics: [ms]')
    expect(idsOf(reading)).toEqual(['sort-big'])
  })

  test('equal ids are repetitions, unless they are to be separate', () => {
    const rows = 'name,ms\na,1\na,2'
    expect(metricsOf(mapped(rows, 'id: name, metrics: [ms]'))[0].samples).toEqual([0.001, 0.002])
    expect(idsOf(mapped(rows, 'id: name, same-id: separate, metrics: [ms]'))).toEqual(['a', 'a #2'])
  })

  test('different parts never join to one id', () => {
    const reading = mapped('x,y,ms\na/b,c,1\na,b/c,2\nd,,3\n,d,4\ne/f,g,5', 'id: [x, y], metrics: [ms]')
    expect(idsOf(reading)).toEqual(['a%2Fb/c', 'a/b%2Fc', 'd/', '/d', 'e/f/g'])
  })

  test('an object in an id does not depend on the order of its keys', () => {
    const rows = [
      { p: { n: 1, k: 2 }, ms: 1 },
      { p: { k: 2, n: 1 }, ms: 2 },
    ]
    expect(idsOf(mapped(rows, 'id: p, metrics: [ms]'))).toEqual(['k=2,n=1'])
  })

  test.each([
    ['exclude: warmup', ['b', 'c']],
    ['exclude: { field: phase, is: [Setup] }', ['a', 'c']],
    ['exclude: { field: phase, not: run }', ['a', 'c']],
    ['exclude: [warmup, { field: phase, is: setup }]', ['c']],
  ])('%s', (exclude, ids) => {
    const rows = 'name,warmup,phase,ms\na,True,run,1\nb,false,setup,1\nc,0,run,1'
    expect(idsOf(mapped(rows, `id: name, ${exclude}, metrics: [ms]`))).toEqual(ids)
  })

  test('keys may hold dots, spaces and brackets, and CSV headers have any case', () => {
    const nested = mapped([{ 'a.b': { 'p99.9 ms': 4 } }], 'metrics: { t: a.b.p99.9 ms }')
    expect(metricsOf(nested)[0].samples).toEqual([0.004])
    expect(metricsOf(mapped('NAME,Time [us]\na,3', 'id: name, metrics: ["time [us]"]'))[0].samples).toEqual([3e-6])
  })

  test('files selects by name in any folder', () => {
    const reading = (files) => mapped({ ms: 1 }, `files: "${files}", metrics: [ms]`, 'out/night-1.json')
    expect(idsOf(reading('night*.json'))).toHaveLength(1)
    expect(() => reading('day*.json')).toThrow('No JSON, JSON Lines, YAML or CSV file matches its `files`')
  })

  test('a list too long to spread into a call is read', () => {
    const data = Array.from({ length: 150_000 }, (_, n) => ({ n, ok: true }))
    expect(idsOf(mapped(data, 'id: n, status: ok'))).toHaveLength(150_000)
  })

  test('the records of each list have its holder as their parent', () => {
    const data = {
      a: { unit: 'x', list: [{ ms: 1 }, { ms: 2 }] },
      b: { unit: 'y', list: { k: { ms: 3 } } },
      c: { list: [] },
    }
    const reading = mapped(data, 'records: "$.*.list[*]", id: [^.unit, ~], metrics: [ms]')
    expect(idsOf(reading)).toEqual(['x/0', 'x/1', 'y/k'])
  })

  test.each(['a', '"a"'])('a CSV file with the cell %s reads alike, with a column named __proto__', (cell) => {
    const reading = mapped(`__proto__ , ms\n ${cell}, 1.5 \n\nb,2\n `, 'id: __proto__, metrics: [ms]')
    expect(reading.run.cases.map(({ id, metrics }) => [id, ...metrics[0].samples])).toEqual([
      ['a', 0.0015],
      ['b', 0.002],
    ])
  })
})

describe('sides and arms', () => {
  const pair = [{ name: 'a', old_ms: 1, new_ms: 2, fancy_mb: 4, old_mb: 3, same: false, ok: false }]
  const sided = (rest) => mapped(pair, `id: name, sides: [old, new], ${rest}`)

  test('each record is read once for each side', () => {
    const metrics = 'metrics: { "{side}_ms": {}, memory: { value: { sides: [old_mb, fancy_mb] } } }'
    const { rows } = comparedWithin(pair, `id: name, sides: [old, new], ${metrics}`)
    expect(idsOf(sided(metrics))).toEqual(['old/a', 'new/a'])
    expect(Object.fromEntries(rows.map(({ metric, baseline, current }) => [metric, [baseline, current]]))).toEqual({
      ms: [0.001, 0.002],
      memory: [3e6, 4e6],
    })
  })

  test('same-output: false gives the sides different outputs', () => {
    expect(sided('same-output: same').run.cases.map(({ output }) => output)).toEqual(['same', 'different'])
  })

  test('a null side has no such field', () => {
    const { run } = sided('status: { sides: [null, ok] }')
    expect(run.cases.map(({ status }) => status)).toEqual([undefined, 'fail'])
  })

  test('mappings that name their sides differently share two arms', () => {
    const reading = mapped(
      [{ old_ms: 1, new_ms: 2, a_mb: 1, b_mb: 2 }],
      '[{ sides: [old, new], metrics: ["{side}_ms"] }, { sides: [a, b], metrics: ["{side}_mb"] }]',
    )
    expect(idsOf(reading)).toEqual(['old/results', 'new/results'])
    expect(metricsOf(reading, 1)).toHaveLength(2)
  })

  test('with arm, sides names the two arms', () => {
    const [text, yaml] = ['v,ms\nx,1\ny,2', 'arm: v, sides: [y, x], metrics: [ms]']
    expect(idsOf(mapped(text, yaml))).toEqual(['x/results', 'y/results'])
    expect(comparedWithin(text, yaml).rows).toMatchObject([{ baseline: 0.002, current: 0.001 }])
  })
})

describe('facts about the run', () => {
  test('hardware that all records share is the run’s', () => {
    const data = { host: { cpu: 'Z1' }, sha: 'abc', rows: [{ ms: 1 }] }
    const { run } = mapped(data, 'records: "$.rows[*]", metrics: [ms], environment: [$.host.cpu], commit: $.sha')
    expect(run).toMatchObject({ commit: 'abc', environment: { 'host.cpu': 'Z1' } })
  })

  test('hardware that differs stays with each case', () => {
    const { run } = mapped('n,card,ms\na,G1,1\nb,G2,1', 'id: n, metrics: [ms], environment: { gpu: card }')
    expect(run.cases.map(({ environment }) => environment)).toEqual([{ gpu: 'G1' }, { gpu: 'G2' }])
  })
})
