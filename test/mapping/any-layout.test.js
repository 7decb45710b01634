// Whatever inference makes of a layout, a measurement that triples is seen, and a harmless run is not.
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { compareRuns } from '../../src/compare/index.ts'
import { resolveSettings } from '../../src/model/settings.ts'
import { Reader } from '../../src/read/reader.ts'
import { hasTick } from '../../src/render/views/headline.ts'

const words = (text) => text.split(' ')
const MEASURES = words(
  `time_ms latency_us ops_per_sec accuracy peak_rss_mb bytes_sent kernel_count widgets depth speedup
setup_s total_time wall_s p99_ms hits tokens ratio value score size target_ms jitter_ms range nodes 1`.replace(
    '\n',
    ' ',
  ),
)
const SECTIONS = words('results summary latency stats details cold gpu throughput checks by_size extra')
const CASES = words('parse render 10 200 small config total')

const some = (items, maxLength) => fc.uniqueArray(fc.constantFrom(...items), { minLength: 1, maxLength })
const entries = (keys, valueOf) => Object.fromEntries(keys.map((key) => [key, valueOf(key)]))

/** A layout is a function that builds data, and calls `next` for each measurement. */
const { layout } = fc.letrec((tie) => ({
  figures: some(MEASURES, 4).map((keys) => (next) => entries(keys, next)),
  record: fc
    .tuple(tie('figures'), fc.option(fc.tuple(fc.constantFrom(...SECTIONS), tie('layout')), { freq: 2 }))
    .map(([figures, part]) => (next) => ({ ...figures(next), ...(part && { [part[0]]: part[1](next) }) })),
  list: fc.tuple(some(CASES, 3), fc.constantFrom('name', 'engine', 'file'), tie('record')).map(
    ([names, key, record]) =>
      (next) =>
        names.map((name) => ({ [key]: `${name} x`, ...record(next) })),
  ),
  sweep: tie('record').map((record) => (next) => [1, 2, 8].map((threads) => ({ threads, ...record(next) }))),
  map: fc.tuple(some(CASES, 3), tie('record')).map(
    ([names, record]) =>
      (next) =>
        entries(names, () => record(next)),
  ),
  columns: some(MEASURES, 3).map((keys) => (next) => ({
    n: [10, 100],
    ...entries(keys, (key) => [next(key), next(key)]),
  })),
  layout: fc.oneof({ maxDepth: 2 }, ...['figures', 'record', 'list', 'sweep', 'map', 'columns'].map(tie)),
}))

/** The file with the measurement at `index` tripled, and how many it has. Any index changes what is no result. */
function fileOf(build, isWhole, index) {
  let count = 0
  const next = () => {
    const value = 137 + 62 * ((count * 7) % 23) + (isWhole ? 0 : 0.375)
    return count++ === index ? value * 3 : value
  }
  const shift = index === undefined ? 1 : 3
  const main = { pid: 911 * shift, cases: [{ name: 'main', time_ms: 1.25, iterations: 70 * shift }] }
  const data = build(next)
  const isFlat =
    Array.isArray(data) && data.every((row) => Object.values(row).every((cell) => typeof cell !== 'object'))
  const text = isFlat
    ? [Object.keys(data[0]), ...data.map(Object.values)].map((cells) => `${cells.join()}\n`).join('')
    : JSON.stringify(Array.isArray(data) || isWhole ? { ...main, data } : { ...main, ...data })
  return { files: [{ path: isFlat ? 'r.csv' : 'r.json', bytes: Buffer.from(text) }], count, text }
}

function reportOn(baseline, current) {
  const settings = resolveSettings({ threshold: '10%' })
  try {
    const reader = new Reader([current], settings)
    return compareRuns({ baseline: reader.readBaseline(baseline).run, current: reader.current.run }, settings)
  } catch (error) {
    if (!/^No results found|^The layout of/.test(error.message)) throw error
    return undefined
  }
}

test('tripling any one measurement never gives a tick without a row that shows it', () => {
  const holds = (build, isWhole, pick) => {
    const before = fileOf(build, isWhole)
    const after = fileOf(build, isWhole, pick % before.count)
    const report = reportOn(before, after)
    if (!report || !hasTick(report)) return
    expect(
      report.rows.some(({ changePercent }) => changePercent > 199),
      `${before.text}\n${after.text}`,
    ).toBe(true)
  }
  fc.assert(fc.property(layout, fc.boolean(), fc.nat(), holds), { seed: 1, numRuns: Number(process.env.RUNS ?? 200) })
})

test('a change in what is no result moves no row', () => {
  const holds = (build, isWhole) => {
    const before = fileOf(build, isWhole)
    const rows = reportOn(before, fileOf(build, isWhole, -1))?.rows ?? []
    expect(
      rows.filter(({ outcome }) => outcome !== 'unchanged'),
      before.text,
    ).toEqual([])
  }
  fc.assert(fc.property(layout, fc.boolean(), holds), { seed: 1, numRuns: 100 })
})
