import { describe, expect, test } from 'vitest'
import { EXPECTED } from './expected.js'
import { FIXTURES, outline, read, readInDetail } from './reading.js'

describe.each(Object.entries(FIXTURES))('%s', (name, text) => {
  const format = name.split('.')[0]

  test('is detected by its content, whatever it is called', () => {
    expect(outline({ results: text })).toEqual(EXPECTED[name])
    expect(readInDetail({ [name]: text }).files).toEqual([{ path: name, format }])
  })

  test('is read when `format` names it', () => {
    expect(outline({ [name]: text }, { format })).toEqual(EXPECTED[name])
  })
})

test.each([
  ['go', 'go-bench.txt'],
  ['cargo', 'cargo-bench.txt'],
  ['pytest', 'pytest-benchmark.json'],
  ['googlecpp', 'google-benchmark.json'],
  ['catch2', 'catch2-console.txt'],
  ['CATCH2', 'catch2-xml.xml'],
])("github-action-benchmark's name %s reads %s", (format, name) => {
  expect(outline({ [name]: FIXTURES[name] }, { format })).toEqual(EXPECTED[name])
})

test.each([
  ['go-bench.txt', { cpu: 'Example CPU 9000', os: 'linux', arch: 'amd64' }],
  ['google-benchmark.json', { cores: 4 }],
  ['pytest-benchmark.json', { cpu: 'Example CPU 9000', cores: 4, arch: 'x86_64', os: 'Linux' }],
  ['pyperf.json', { cpu: 'Example CPU 9000', cores: 4 }],
  ['benchmarkdotnet.json', { cpu: 'Example CPU 9000', cores: 4, arch: 'X64' }],
  ['llama-bench.csv', { cpu: 'Example CPU 9000' }],
  ['kernelbench.json', { gpu: 'Example GPU' }],
])('%s records the hardware, and nothing that changes between runs', (name, environment) => {
  expect(read({ [name]: FIXTURES[name] }).run.environment).toEqual(environment)
})

test.each([
  ['cargo-bench.txt', "a quarter of libtest's range", 200e-9],
  ['criterion-text.txt', 'what a 95% interval of 100 samples implies', (10e-9 / 1.96) * 10],
  ['benchmarkjs.txt', 'what a 95% margin of 100 samples implies', 125_000],
  ['catch2-console.txt', 'the third row', 900e-9],
  ['custom-json.json', 'a percentage of the value', 0.006],
  ['lm-eval.json', 'the standard error', 0.02],
])('the spread in %s is %s', (name, _, spread) => {
  const [headline] = read({ [name]: FIXTURES[name] }).run.cases.find(({ metrics }) => metrics).metrics
  expect(headline.spread / spread).toBeCloseTo(1, 6)
})

test.each([
  ['junit.xml', { file: 'src/CartTest.java', line: 40 }],
  ['ctrf.json', { file: 'e2e/shop.spec.ts', line: 14 }],
  ['catch2-console.txt', { file: 'test/sort.cpp', line: 12 }],
])('a failure in %s keeps its place in the source', (name, source) => {
  expect(read({ [name]: FIXTURES[name] }).run.cases.find(({ status }) => status === 'fail').source).toEqual(source)
})
