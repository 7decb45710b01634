// A result never changes how it is read.
import { expect, test } from 'vitest'
import { judged, lines, outline, read } from '../read/reading.js'

const pair = (first, second) => ({
  'r.json': [
    { name: 'load', ...first },
    { name: 'save', ...second },
  ],
})

test.each([
  [
    'a size that grows to a round number',
    pair({ time_s: 3.17, size_kb: 211 }, { time_s: 1.43, size_kb: 93 }),
    pair({ time_s: 3.17, size_kb: 800 }, { time_s: 1.43, size_kb: 400 }),
    ['save size_kb', 'load size_kb'],
  ],
  [
    'times that grow to look like dates',
    pair({ time: 571234567, rss_mb: 41.3 }, { time: 573456789, rss_mb: 57.9 }),
    pair({ time: 1713703701, rss_mb: 41.3 }, { time: 1720370367, rss_mb: 57.9 }),
    ['load time', 'save time'],
  ],
  [
    'statuses that all become an unknown word',
    pair({ status: 'ok', time_s: 3.17 }, { status: 'ok', time_s: 1.43 }),
    pair({ status: 'wedged', time_s: 3.17 }, { status: 'wedged', time_s: 1.43 }),
    ['load status', 'save status'],
  ],
])('%s fails', (_, before, after, findings) => {
  expect(judged(before, after)).toMatchObject({ verdict: 'fail', findings: expect.arrayContaining(findings) })
})

test('timings that all become null have no tick', () => {
  const side = (a, b) => pair({ time_ms: a, rss_mb: 41.3 }, { time_ms: b, rss_mb: 57.9 })
  expect(judged(side(3.17, 1.43), side(null, null))).toMatchObject({
    ticked: false,
    findings: ['load time_ms', 'save time_ms'],
  })
})

test('a sweep that stops early keeps its parameter', () => {
  const sweep = (...rows) => ({ 'r.csv': lines('name,threads,time_ms', ...rows) })
  expect(judged(sweep('scan,1,8.13', 'scan,2,4.27', 'scan,4,2.31'), sweep('scan,1,8.15'))).toMatchObject({
    ticked: false,
    findings: ['scan/threads=2 time_ms', 'scan/threads=4 time_ms'],
  })
})

test('a remark after a status does not change it', () => {
  const text = lines('name,status', 'load,passed (0 errors)', 'save,failed (2 errors)')
  expect(read({ 'r.csv': text }).run.cases.map(({ status }) => status)).toEqual(['pass', 'fail'])
})

test.each([['pass'], ['fail']])('an unknown status beside %s warns', (known) => {
  const text = lines('name,status,time_ms', `load,${known},1.5`, 'save,warmed,2.5')
  expect(read({ 'r.csv': text }).warnings).toEqual([expect.stringContaining('"warmed"')])
})

test('bundles are matched across content hashes, and their sizes are exact', () => {
  const side = (hash, bytes) => ({ 'r.json': [{ file: `app.${hash}.js`, bytes }] })
  expect(outline(side('3f9a1c7e', 50_123))).toEqual({ 'app.js': 'bytes 50123 B lower' })
  expect(judged(side('3f9a1c7e', 50_123), side('b07d44e2', 53_001), { threshold: '1%' }).findings).toEqual([
    'app.js bytes',
  ])
})
