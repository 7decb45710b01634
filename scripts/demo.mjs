// Runs the built action on a pull request in a local GitHub, and prints the comment that it posted.
import { LocalGitHub } from '../test/local-github/index.js'

const RUNS_ON_MAIN = 30
const REPETITIONS = 5

/** A made-up Go package: nanoseconds, bytes and allocations per operation. */
const ON_MAIN = {
  'Decode/small': [1840, 512, 9],
  'Decode/large': [912_000, 264_192, 2051],
  'Decode/nested': [48_300, 18_432, 388],
  'Encode/small': [760, 128, 2],
  'Encode/large': [402_000, 131_072, 14],
  'Encode/nested': [21_700, 8192, 6],
  'Validate/small': [310, 0, 0],
  'Validate/large': [158_000, 0, 0],
  'Lookup/hit': [42.5, 0, 0],
  'Lookup/miss': [61.2, 0, 0],
  Compact: [88_400, 65_536, 1],
  Indent: [197_000, 196_608, 3],
}

/** The pull request slows one benchmark, adds an allocation to another and speeds up a third. */
const CHANGED = {
  'Decode/large': [1_290_000, 264_192, 2051],
  'Encode/small': [772, 128, 3],
  Indent: [121_000, 196_608, 3],
}

let seed = 1
/** A factor near 1. The stream is the same on every run of the demo. */
function noise(size) {
  seed = (seed * 48_271) % 2_147_483_647
  return 1 + size * (2 * (seed / 2_147_483_647) - 1)
}

/** What `go test -bench . -benchmem -count 5` prints, on a machine that is a little faster or slower each time. */
function goOutput(benchmarks) {
  const machine = noise(0.05)
  const lines = Object.entries(benchmarks).flatMap(([name, [nanoseconds, bytes, allocations]]) => {
    const typical = nanoseconds * machine * noise(0.02)
    return Array.from({ length: REPETITIONS }, () => {
      const time = Number((typical * noise(0.01)).toPrecision(4))
      return `Benchmark${name}-4\t${Math.round(1e9 / time)}\t${time} ns/op\t${bytes} B/op\t${allocations} allocs/op`
    })
  })
  const header = ['goos: linux', 'goarch: amd64', 'pkg: codec', 'cpu: AMD EPYC 7763 64-Core Processor']
  return { 'results.txt': [...header, ...lines, 'PASS', ''].join('\n') }
}

const hub = await LocalGitHub.start()
for (let i = 0; i < RUNS_ON_MAIN; i++) hub.push({ 'deltagate-results': goOutput(ON_MAIN) })
const run = hub.pushTo(hub.openPull())
const step = await hub.step(run, { inputs: { path: 'results.txt' }, files: goOutput({ ...ON_MAIN, ...CHANGED }) })
hub.stop()

const [comment] = hub.comments
if (!comment || step.outputs.verdict !== 'fail')
  throw new Error(`The action did not report the regression:\n${step.log}`)
console.log(comment.body)
console.error(
  `The check "${hub.checks[0].name}" ended in ${hub.checks[0].conclusion}, after ${step.requests.length} API requests.`,
)
