// Generated result files for bench/formats.mjs. `write(cases, nanoseconds)` gives one side's text, where each call of
// `nanoseconds(index)` is a fresh sample of that case. `parse` is the least that any reader of `text` must do.
import { createRequire } from 'node:module'

const SAXES = JSON.stringify(createRequire(import.meta.url).resolve('saxes'))

const each = (length, build) => Array.from({ length }, (_, index) => build(index))
const lines = (...parts) => `${parts.flat(2).join('\n')}\n`

const go = {
  extension: 'txt',
  parse: String.raw`text.split('\n').map((line) => line.split(/\s+/).map(Number))`,
  write(cases, nanoseconds) {
    const sample = (i) =>
      `BenchmarkCodec${i >> 3}/level=${i & 7}-8\t50000\t${nanoseconds(i)} ns/op\t${32 * (1 + (i % 11))} B/op\t${2 + (i % 3)} allocs/op`
    const samples = each(cases, (i) => each(10, () => sample(i)))
    return lines('goos: linux', 'goarch: amd64', 'pkg: example.com/codec', samples, 'PASS')
  },
}

const junit = {
  extension: 'xml',
  parse: `new (require(${SAXES}).SaxesParser)().write(text).close()`,
  write(cases, nanoseconds) {
    // JUnit's times never gate by default, so the slow case also fails.
    const test = (i) => {
      const time = nanoseconds(i)
      const failure = i === 0 && time > 2 * nanoseconds(1) ? '<failure message="timed out"/>' : ''
      return `<testcase classname="app.Module${i % 200}Test" name="handles${i}" time="${(time / 1e4).toFixed(4)}">${failure}</testcase>`
    }
    return lines('<?xml version="1.0"?>', `<testsuite name="app" tests="${cases}">`, each(cases, test), '</testsuite>')
  },
}

const googleBenchmark = {
  extension: 'json',
  parse: 'JSON.parse(text)',
  write(cases, nanoseconds) {
    const repetition = (i, index) => ({
      name: `BM_Codec${i >> 3}/${i & 7}`,
      run_name: `BM_Codec${i >> 3}/${i & 7}`,
      run_type: 'iteration',
      repetitions: 5,
      repetition_index: index,
      threads: 1,
      iterations: 50_000,
      real_time: nanoseconds(i),
      cpu_time: nanoseconds(i),
      time_unit: 'ns',
    })
    const benchmarks = each(cases, (i) => each(5, (index) => repetition(i, index))).flat()
    return JSON.stringify({ context: { num_cpus: 8, library_build_type: 'release' }, benchmarks }, null, 2)
  },
}

const json = {
  extension: 'json',
  parse: 'JSON.parse(text)',
  write(cases, nanoseconds) {
    const result = (i) => ({ group: `codec${i % 200}`, name: `case${i}`, ok: true, stats: { time_ns: nanoseconds(i) } })
    return JSON.stringify({ results: each(cases, result) })
  },
}

const csv = {
  extension: 'csv',
  parse: String.raw`text.split('\n').map((line) => line.split(','))`,
  write: (cases, nanoseconds) =>
    lines(
      'group,name,time_ns',
      each(cases, (i) => `codec${i % 200},case${i},${nanoseconds(i)}`),
    ),
}

const JSON_MAPPING = { records: '$.results[*]', id: ['group', 'name'], status: 'ok', metrics: ['stats.time_ns'] }
const CSV_MAPPING = { id: ['group', 'name'], metrics: ['time_ns'] }

export const WORKLOADS = {
  go: { ...go, title: 'Go text, 10 samples x 3 metrics', cases: 3000 },
  'go-large': { ...go, title: 'Go text, 10 samples x 3 metrics', cases: 30_000 },
  junit: { ...junit, title: 'JUnit', cases: 100_000 },
  'google-benchmark': { ...googleBenchmark, title: 'Google Benchmark, 5 repetitions', cases: 20_000 },
  'json-mapped': { ...json, title: 'JSON, mapped', cases: 100_000, mapping: JSON_MAPPING },
  'csv-mapped': { ...csv, title: 'CSV, mapped', cases: 100_000, mapping: CSV_MAPPING },
  'csv-inferred': { ...csv, title: 'CSV, inferred', cases: 100_000 },
  'csv-million': { ...csv, title: 'CSV, inferred', cases: 1_000_000 },
}
