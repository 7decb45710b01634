// API requests and wall time of a pull request's step, with and without stored history. Build first.
import { median } from 'simple-statistics'
import { filesOf, jittered } from '../test/action/results.js'
import { LocalGitHub } from '../test/local-github/index.js'

const RUNS = 30
const CASES = 200
const LATENCY_MS = 100
const REPEATS = 3

const suite = Object.fromEntries(Array.from({ length: CASES }, (_, i) => [`case/${i}`, 0.001 * (i + 1)]))

async function measure(legs, isCarried) {
  const hub = await LocalGitHub.start()
  const names = Array.from({ length: legs }, (_, leg) => `bench-${leg}`)
  const inputs = { artifact: legs === 1 ? names[0] : 'bench-*' }
  const artifacts = () => Object.fromEntries(names.map((name) => [name, filesOf(jittered(hub.nextId(), suite))]))
  for (let i = 0; i < RUNS; i++) {
    const run = hub.push(artifacts())
    if (isCarried) await hub.step(run, { inputs })
  }

  hub.latencyMs = LATENCY_MS
  const seconds = []
  let step
  for (let i = 0; i < REPEATS; i++) {
    const run = hub.pushTo(hub.openPull(), artifacts())
    const start = performance.now()
    step = await hub.step(run, { inputs })
    seconds.push((performance.now() - start) / 1000)
  }
  hub.stop()
  return {
    legs,
    history: isCarried ? 'stored history' : 'raw artifacts',
    'runs used': step.report.history.length,
    'API requests': step.requests.length,
    seconds: Number(median(seconds).toFixed(1)),
  }
}

const rows = []
for (const legs of [1, 6]) for (const isCarried of [true, false]) rows.push(await measure(legs, isCarried))
console.log(
  `${RUNS} runs of ${CASES} cases a leg, ${LATENCY_MS} ms a request, median of ${REPEATS}, Node ${process.version}`,
)
console.table(rows)
