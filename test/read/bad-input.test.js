import { gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { DeltagateError } from '../../src/index.ts'
import { runSchema } from '../../src/model/run.ts'
import { readConfig } from '../../src/read/config.ts'
import { LIMITS } from '../../src/read/limits.ts'
import { parseYaml } from '../../src/read/syntax/yaml.ts'
import { FIXTURES, read } from './reading.js'

const nested = (open, close, depth) => open.repeat(depth) + close.repeat(depth)
const laughs = Array.from({ length: 12 }, (_, i) => `k${i + 1}: &k${i + 1} [${`*k${i},`.repeat(9)}]`).join('\n')

test.each([
  ['an empty file', 'a.txt', ' \n', 'a.txt is empty'],
  ['an unknown file', 'a.txt', 'command not found', 'No results found in a.txt (it starts with "command not found")'],
  ['an error page', 'a.json', '<html>502</html>', 'a.json is cut off or is not JSON'],
  ['no cases', 'a.json', '{"deltagate": 1, "cases": []}', 'a.json has no cases'],
  ['no tests', 'a.xml', '<testsuites/>', 'No cases in a.xml'],
  ['a newer native format', 'a.json', '{"deltagate": 2, "cases": []}', 'deltagate: 2 is not allowed'],
  ['cut-off JSON', 'a.json', 'log\n{"a": [1,', 'a.json is cut off: the JSON that starts on line 2'],
  ['a cut-off last line', 'a.jsonl', '{"a": 1}\n{"a', 'a.jsonl is cut off: the JSON that starts on line 2'],
  ['JSON that lost its start', 'a.json', ' "t": 1\n },\n {"name": "b", "time": 2}\n]', 'a part is missing'],
  ['a line that lost its start', 'a.jsonl', '{"a": 1}\na": 2}\n', 'line 2: broken JSON (a part is missing)'],
  ['broken JSON', 'a.json', '{\n"a": 1\n"b": 2}', 'a.json, line 3: broken JSON'],
  ['broken XML', 'a.xml', '<testsuite>\n<testcase></testsuite>', 'a.xml, line 2: broken XML'],
  ['broken YAML', 'a.yml', 'a: 1\nb: [2', 'a.yml, line 2: broken YAML'],
  ['a cut-off row', 'a.csv', 'name,time,sd\na,1,2\nb,1', 'a.csv, row 3 is cut off'],
  ['a row with a stray delimiter', 'a.csv', 'name,time\na,1\nb,2\nc,1,5\n', 'a.csv, row 4 has 3 cells'],
  ['cut-off gzip', 'a.gz', gzipSync('text'.repeat(99)).subarray(0, 20), 'a.gz is a cut-off or damaged gzip file'],
  [
    'a known format with a wrong value',
    'a.json',
    '{"results":[{"command":"a","mean":"1 or 2","user":0}]}',
    'results[0].mean',
  ],
  ['deep JSON', 'a.json', nested('[', ']', 100_000), 'nested more than 100 levels'],
  [
    'a deep native run',
    'a.json',
    `{"deltagate":1,"environment":{"a":${nested('[', ']', 100_000)}},"cases":[{"id":"a"}]}`,
    'nested more than',
  ],
  ['deep XML', 'a.xml', nested('<testsuite>', '</testsuite>', 100_000), 'nested more than 100 levels'],
  ['deep YAML', 'a.yml', `a: ${nested('[', ']', 5000)}`, 'a.yml'],
  ['circular YAML', 'a.yml', 'a: &a [*a]', 'nested more than 100 levels'],
  ['YAML that blows up', 'a.yml', `k0: &k0 x\n${laughs}`, 'YAML aliases that expand'],
  ['an XML entity', 'a.xml', '<!DOCTYPE x [<!ENTITY a "b">]>\n<testsuite name="&a;"/>', 'undefined entity'],
  [
    'too many cases',
    'a.json',
    `{"deltagate":1,"cases":[${'0,'.repeat(LIMITS.cases)}0]}`,
    'over the limit of 1,000,000 cases',
  ],
])('%s is explained', (_, path, content, message) => {
  expect(() => read({ [path]: content })).toThrow(DeltagateError)
  expect(() => read({ [path]: content })).toThrow(message)
})

test('YAML over its limit is refused before it is parsed', () => {
  expect(() => parseYaml('x'.repeat(LIMITS.yamlBytes + 1), 'a.yml')).toThrow(
    'over the limit of 200 MB. Write it as JSON',
  )
})

test('a misspelt format gets a suggestion', () => {
  expect(() => read({ a: 'text' }, { format: 'hyperfin' })).toThrow('Did you mean "hyperfine"?')
  expect(() => read({ a: 'text' }, { format: 'spreadsheet' })).toThrow(/Use one of asv, .* wrk\./)
})

test.each(Object.entries(FIXTURES).filter(([name]) => /\.(?:json|xml)$|^go-test/.test(name)))(
  '%s is refused wherever it is cut off',
  (name, text) => {
    for (let end = 1; end < text.trimEnd().length; end += 7) {
      // Between two packages, nothing shows that another would have followed.
      if (name.endsWith('jsonl') && /"Elapsed":1.5}\s*$/.test(text.slice(0, end))) continue
      expect(() => read({ [name]: text.slice(0, end) }), `cut at ${end}`).toThrow(DeltagateError)
    }
  },
)

describe('any input gives a valid run or a clear error', () => {
  const options = { seed: 20300131, numRuns: Number(process.env.FUZZ_RUNS ?? 60) }

  function check(attempt) {
    try {
      attempt()
    } catch (error) {
      if (!(error instanceof DeltagateError)) throw error
    }
  }
  const checkFile = (name, content) => check(() => runSchema.parse(read({ [name]: content }).run))

  const pieces = fc.constantFrom(
    ...'{}[]<>",;:/\\-&*#\n\t .0'.split(''),
    '',
    'null',
    'NaN',
    '1e999',
    '-1',
    '__proto__',
    '""',
  )
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), pieces), { minLength: 1, maxLength: 4 })
  const edited = (text, changes) =>
    changes.reduce(
      (so, [at, length, piece]) => so.slice(0, at % text.length) + piece + so.slice((at % text.length) + length),
      text,
    )

  test.each(Object.entries(FIXTURES))('%s with edits to its text', (name, text) => {
    fc.assert(
      fc.property(edits, (changes) => checkFile(name, edited(text, changes))),
      options,
    )
  })

  const oddities = fc.oneof(
    fc.constantFrom(undefined, null, '', -1, 1e308, [], {}, [null], { '': {} }),
    fc.jsonValue({ maxDepth: 2 }),
  )
  test.each(Object.entries(FIXTURES).filter(([name]) => name.endsWith('.json')))(
    '%s with a value replaced',
    (name, text) => {
      let size = 0
      const data = JSON.parse(text, (_, value) => (size++, value))
      const replaced = (target, oddity) => {
        let position = 0
        return JSON.stringify(data, (_, value) => (position++ === target ? oddity : value))
      }
      fc.assert(
        fc.property(fc.integer({ min: 1, max: size - 1 }), oddities, (target, oddity) =>
          checkFile(name, replaced(target, oddity)),
        ),
        options,
      )
    },
  )

  test('random bytes, under any name and as settings', () => {
    const names = fc.constantFrom('a', 'a.json', 'a.csv', 'a.yml', 'a.xml')
    const contents = fc.oneof(fc.uint8Array(), fc.string({ unit: pieces, maxLength: 40 }))
    const property = fc.property(names, contents, (name, content) => {
      checkFile(name, content)
      check(() => readConfig(content, name))
    })
    fc.assert(property, { ...options, numRuns: options.numRuns * 10 })
  })
})

// With a quadratic pattern these would take minutes, and so never end within the runner's own limit.
test.each([
  ' ',
  '1',
  '1 ',
  '1,',
  'a',
  '/a',
  '{',
  '{}',
  '[ ',
  '"',
  '-',
  '\t',
  '\n',
  ' x ',
  'test ',
  ' ... ',
  'time: [',
  '\x1b]',
  '<',
  '<!--',
  ': ',
])('a very long line of %j is got through', (piece) => {
  const long = piece.repeat(100_000 / piece.length)
  const starts = ['', 'test ', 'BenchmarkA ', 'SUCCESS: ', 'Benchmarking ', ' Running ', 'ops/sec', 'FAIL ']
  const log = starts.map((start) => `${start}${long}\n`).join('')
  const xml = `<testsuite><testcase name="${long.replace(/[<"]/g, '')}x"/></testsuite>`
  for (const content of [
    log,
    FIXTURES['benchmarkjs.txt'] + log,
    FIXTURES['catch2-console.txt'].replace('bogo', log),
    xml,
  ]) {
    const attempt = () => read({ 'a.json': FIXTURES['native.json'], 'b.log': content }).run.cases.length
    try {
      expect(attempt()).toBeGreaterThan(0)
    } catch (error) {
      expect(error).toBeInstanceOf(DeltagateError)
    }
  }
})
