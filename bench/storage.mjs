// How much artifact storage a busy repository holds: 10 pushes and 30 pull request runs a day, one in ten of them slow.
// GitHub bills bytes times days, so one day's uploads, each times the days that it is kept, is what is held. Build first.
// Usage: node bench/storage.mjs [BENCHMARKS]
import { createHash } from 'node:crypto'
import { RESULTS } from '../test/action/results.js'
import { LocalGitHub } from '../test/local-github/index.js'
import * as bench from './measure.mjs'

const PUSHES_A_DAY = 10
const PULL_RUNS_A_DAY = 30
const SAMPLES = 5
const WINDOW = 30
const ROWS = {
  Results: RESULTS,
  'Recent parts': '.history.',
  Timelines: '.timeline.',
  'HTML reports': '.report.',
  'Trend pages': '.trend.',
}

const benchmarks = Array.from({ length: Number(process.argv[2] ?? 100) }, (_, i) => i)
const random = bench.seededRandom()
const nanoseconds = (i) => Number(((1000 + 137 * i) * (1 + 0.04 * random())).toPrecision(6))
const memoryOf = (i) => [32 * (1 + (i % 12)), 1 + (i % 7)]

/** As `go test -benchmem -count 5` prints them. */
function results(slowdown = 1) {
  const lineOf = (i) => {
    const [bytes, allocations] = memoryOf(i)
    return `BenchmarkCase${i}-4\t1000\t${nanoseconds(i) * (i < 5 ? slowdown : 1)} ns/op\t${bytes} B/op\t${allocations} allocs/op\n`
  }
  const lines = benchmarks.flatMap((i) => Array.from({ length: SAMPLES }, () => lineOf(i)))
  return { [RESULTS]: { 'out.txt': `pkg: example.org/bench\n${lines.join('')}PASS\n` } }
}

/** Earlier runs, as a copy to restore. */
function timelineLike(stored, length) {
  const [run] = stored.runs
  const earlier = (_, index) => ({
    ...run,
    id: index - length,
    commit: createHash('sha1').update(String(index)).digest('hex'),
    time: new Date(Date.UTC(2020, 0, 1, index * 2, 60 * random(), 60 * random())).toISOString(),
  })
  const column = (value) => Array.from({ length }, value)
  const columnsOf = (i) => [
    column(() => Number(`${nanoseconds(i)}e-9`)),
    ...memoryOf(i).map((amount) => column(() => amount)),
  ]
  return { ...stored, runs: Array.from({ length }, earlier), values: [benchmarks.flatMap(columnsOf)] }
}

async function megabytesAfter(pushes) {
  const hub = await LocalGitHub.start()
  const runs = Array.from({ length: WINDOW }, () => hub.push(results()))
  const { timeline } = await hub.step(runs.at(-1))
  const files = { 'timeline.json': timelineLike(JSON.parse(timeline), Math.max(1, pushes - WINDOW)) }
  await hub.step(hub.push(results()), { inputs: { 'import-history': 'timeline.json' }, files })
  hub.wait(1)

  const held = new Map()
  const count = async (run, times) => {
    await hub.step(run)
    for (const artifact of hub.artifacts.filter((each) => each.run === run)) {
      const row = Object.keys(ROWS).find((title) => artifact.name.includes(ROWS[title])) ?? 'Records'
      held.set(row, (held.get(row) ?? 0) + (times * artifact.size * hub.daysOf(artifact)) / 1e6)
    }
  }
  for (let i = 0; i < PUSHES_A_DAY; i++) {
    await count(hub.push(results()), 1)
    hub.wait(0.9 / PUSHES_A_DAY)
  }
  await count(hub.pushTo(hub.openPull(), results()), 0.9 * PULL_RUNS_A_DAY)
  await count(hub.pushTo(hub.openPull(), results(2)), 0.1 * PULL_RUNS_A_DAY)
  hub.stop()
  return held.set(
    'In all',
    [...held.values()].reduce((a, b) => a + b),
  )
}

const columns = [await megabytesAfter(WINDOW), await megabytesAfter(1000)]
bench.printHead(['Artifacts', `After ${WINDOW} pushes`, 'After 1,000 pushes'])
for (const row of columns[0].keys()) bench.printRow([row, ...columns.map((held) => `${held.get(row).toFixed(1)} MB`)])
