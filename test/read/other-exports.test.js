import { expect, test } from 'vitest'
import { outline } from './reading.js'

test.each([
  [
    "hyperfine's CSV",
    'a.csv',
    'command,mean,stddev,median,user,system,min,max\nnap,0.5,0.1,0.25,0.125,0,0.2,0.9\n',
    { nap: 'time 0.25 s lower; (user 0.125 s lower); (system 0 s lower)' },
  ],
  [
    "Vitest's old report, from a terminal",
    'a.json',
    '{"testResults":{"sums":[{"name":"add","hz":500,"rme":1,"mean":2,"samples":"ignore on terminal"}]}}',
    { 'sums/add': 'time 0.002 s lower' },
  ],
  [
    'a log that starts with a marker',
    'a.log',
    '<<<BEGIN>>>\n{"name":"a","time_ms":1.5}\n',
    { a: 'time_ms 0.0015 s lower' },
  ],
  [
    'YAML with tags and merges',
    'a.yml',
    '- &first !!python/object:Result { name: !label a, time_ms: 1.5 }\n- { <<: *first, name: b }\n',
    { a: 'time_ms 0.0015 s lower', b: 'time_ms 0.0015 s lower' },
  ],
  [
    "PkgBenchmark's results",
    'a.json',
    {
      name: 'Sums',
      benchmarkgroup: '[{"Julia":"1.11"},[["BenchmarkGroup",{"data":{"add":["Trial",{"times":[250]}]}}]]]',
    },
    { add: 'time 2.5e-7 s lower' },
  ],
  [
    'Bencher measures that name their unit',
    'a.json',
    { push: { latency_us: { value: 250 }, throughput_ops_ms: { value: 4 } } },
    { push: 'latency_us 0.00025 s lower; throughput_ops_ms 4000 ops/s higher' },
  ],
  [
    "criterion's throughput in bits, and in cycles a byte",
    'a.txt',
    'a time: [1 s 1 s 1 s]\n thrpt: [8 Kb/s 8 Kb/s 8 Kb/s]\nb time: [4 cycles 4 cycles 4 cycles]\n thrpt: [2 cpb 2 cpb 2 cpb]\n',
    { a: 'time 1 s lower; (throughput 1000 B/s higher)', b: 'time 4 cycles lower; (throughput 2 cpb lower)' },
  ],
])('%s', (_, path, text, expected) => {
  expect(outline({ [path]: text })).toEqual(expected)
})
