// A file gives the same run however it was saved.
import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { readConfig } from '../../src/read/config.ts'
import { FIXTURES, lines, outline, read } from './reading.js'

const eachLine = (text, change) => text.replace(/^.*\n/gm, (line) => `${change(line.slice(0, -1))}\n`)

const ENCODINGS = {
  'a byte-order mark': (text) => `\uFEFF${text}`,
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'UTF-16 from PowerShell': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'big-endian UTF-16 with no mark': (text) => Buffer.from(text, 'utf16le').swap16(),
  'Windows-1252': (text) => Buffer.from(text, 'latin1'),
  gzip: (text) => gzipSync(text),
  'no final newline': (text) => text.trimEnd(),
}
const CAPTURES = {
  colour: (text) => eachLine(text, (line) => `\x1b[1;32m${line}\x1b[0m`),
  'a window title, and colours written with colons': (text) =>
    `\x1b]0;make bench\x07${eachLine(text, (line) => `\x1b[38:5:196m${line}\x1b[m`)}`,
  "a runner's timestamps": (text) => eachLine(text, (line) => `2030-01-31T12:00:00.1234567Z ${line}`),
  'log lines around it': (text) => `[INFO] starting {fast}\nwarning: unused\0\n${text}Done in 3 s\n`,
}

describe.each(Object.entries({ ...ENCODINGS, ...CAPTURES }))('with %s', (way, save) => {
  const canBeSaved = ([, text]) => way !== 'Windows-1252' || !text.includes('│')
  test.each(Object.entries(FIXTURES).filter(canBeSaved))('%s', (name, text) => {
    expect(read({ [name.toUpperCase()]: save(text) }).run).toEqual(read({ [name.toUpperCase()]: text }).run)
  })
})

test('µ does not make UTF-8 another encoding, nor does a stray byte beside it', () => {
  const log = Buffer.from('parse  time:   [1.0 µs 2.0 µs 3.0 µs]\n')
  for (const bytes of [log, Buffer.concat([log, Buffer.of(0xe9, 10)])])
    expect(outline({ 'a.txt': bytes })).toEqual({ parse: 'time 0.000002 s lower' })
})

describe('the settings file', () => {
  const text = lines('threshold: 5%', 'rules:', '  - { case: café, max: 20 µs }')

  test.each(Object.entries(ENCODINGS))('with %s', (_, save) => {
    expect(readConfig(save(text), 'settings')).toEqual({ threshold: '5%', rules: [{ case: 'café', max: '20 µs' }] })
  })

  test('may have been copied from a web page', () => {
    expect(readConfig(text.replaceAll(' ', '\u00A0'), 'settings')).toEqual(readConfig(text, 'settings'))
  })

  test('may hold only comments', () => {
    expect(readConfig('# nothing yet\n', 'settings')).toEqual({})
  })

  test.each([
    ['treshold: 5%', 'did you mean "threshold"'],
    ['threshold: 5%\nthreshold: 9%', 'line 2: broken YAML (the key "threshold" is repeated)'],
    ['rules:\n\t- gate: false', 'Indent with spaces'],
    ['rules:\n  - case: **/cold', 'Put quotes around a value that starts with *'],
    ['noise: off\n---\nthreshold: 5%', 'several YAML documents'],
  ])('%j is refused', (yaml, message) => {
    expect(() => readConfig(yaml, 'settings')).toThrow(message)
  })
})

describe('tables', () => {
  const config = { read: [{ id: 'name', metrics: { time: { unit: 's' } } }] }
  const expected = { '007': 'time 1234.5 s lower', '1.10': 'time 0.25 s lower' }

  test.each([
    ['CSV', 'a.csv', 'name,time\n007,1234.5\n1.10,0.25\n'],
    ['semicolons and decimal commas', 'a.csv', 'name;time\n007;1.234,5\n1.10;0,25\n'],
    ['quoted decimal commas', 'a.csv', 'name,time\n007,"1234,5"\n1.10,"0,25"\n'],
    ['thousands separators', 'a.csv', 'name, time\n007, "1,234.5"\n1.10, 0.25\n'],
    ['tabs, and spaces between thousands', 'a.tsv', 'name\ttime\n007\t1\u202F234,5\n1.10\t0,25\n'],
    ['units in cells', 'a.csv', 'name;time\n007;1234,5 s\n1.10;250,0ms\n'],
    [
      'title, empty and repeated rows',
      'a.csv',
      'sep=;\nNightly, Monday;;\n;;\nname;time;\n007;1234.5;\n\nname;time;\n1.10;0.25;\n',
    ],
    ['a row of units', 'a.csv', 'name,time\n,-\n007,1234.5\n1.10,0.25\n'],
    ['CSV under another name', 'a.txt', 'name,time\n007,1234.5\n1.10,0.25\n'],
    ['YAML', 'a.yml', '- { name: "007", time: 1234.5 }\n- { name: "1.10", time: 0.25 }\n'],
    ['YAML documents', 'a.yml', 'name: "007"\ntime: 1234.5\n---\nname: "1.10"\ntime: 0.25\n'],
    ['JSON Lines', 'a.jsonl', '{"name":"007","time":1234.5}\n\nretrying\n{"name":"1.10","time":0.25}'],
    ['objects with commas between', 'a.jsonl', '{"name":"007","time":1234.5}, {"name":"1.10","time":0.25},\n'],
    ['JSON with comments', 'a.json', '[ // runs\n{"name":"007","time":1234.5,}, /* ] */ {"name":"1.10","time":0.25},]'],
    [
      'a log line inside a list',
      'a.json',
      '[\n{"name":"007","time":1234.5},\nloading "b\n{"name":"1.10","time":0.25}]',
    ],
  ])('%s', (_, path, text) => {
    expect(outline({ [path]: text }, config)).toEqual(expected)
  })

  test('another column tells what 1,234 means', () => {
    expect(outline({ 'a.tsv': 'name\ttime\tsd\na\t1,234\t0,5\n' }, config)).toEqual({ a: 'time 1.234 s lower' })
    expect(outline({ 'a.tsv': 'name\ttime\tsd\na\t1,234\t0.5\n' }, config)).toEqual({ a: 'time 1234 s lower' })
  })

  test.each([
    ['a;1,234', 1.234, 'having decimals'],
    ['a;1.234', 1.234, 'having decimals'],
    ['a,"1,234"', 1234, 'over a thousand'],
  ])('failing that the delimiter does, with a warning: %s', (row, value, reading) => {
    const { run, warnings } = read({ 'a.csv': `name${row[1]}time\n${row}\n` }, config)
    expect(run.cases[0].metrics[0].samples).toEqual([value])
    expect(warnings).toEqual([expect.stringContaining(`was read as ${reading}`)])
  })

  test('failing that it is an error', () => {
    expect(() => read({ 'a.tsv': 'name\ttime\na\t1,234\n' }, config)).toThrow('"1,234" in the column "time" could have')
  })

  test.each(['"128,64"', '"10,0,0,1"', '"a, b"'])('the text %s says nothing of decimal marks', (text) => {
    expect(outline({ 'a.csv': `name,shape,time\na,${text},1.002\n` }, config)).toEqual({ a: 'time 1.002 s lower' })
  })

  test.each([
    ['parse,12.5 ms\nprint,3.25 ms\n', ['parse', 'print']],
    ['parse,ok,12 ms\nprint,ok,3 ms\n', ['parse', 'print']],
  ])('with no header, the first row of %j is kept', (text, ids) => {
    expect(Object.keys(outline({ 'a.csv': text }))).toEqual(ids)
  })

  test('a row of units gives the columns their units', () => {
    expect(read({ 'a.csv': 'name,time\n,[ms]\na,5\nb,6\n' }).run.cases[0].metrics).toMatchObject([
      { samples: [0.005], unit: 's' },
    ])
  })

  test("a known format's header may be in any letter case", () => {
    const text = FIXTURES['llama-bench.csv']
    expect(outline({ 'a.csv': text.replace(/.*/, (header) => header.toUpperCase()) })).toEqual(
      outline({ 'a.csv': text }),
    )
  })
})
