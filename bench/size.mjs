// Time and memory of `deltagate compare` against suite size, beside a process that only parses the same files.
// Usage: node bench/size.mjs [CASES...]
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { median } from 'simple-statistics'

const BASE_RUNS = 30
const REPEATS = 5
const COMMAND = fileURLToPath(new URL('../dist/cli.js', import.meta.url))
const PARSE_ONLY = 'process.argv.slice(1).forEach((path) => JSON.parse(fs.readFileSync(path, "utf8")))'
const REPORT_PEAK = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))'

/** Timings with a few percent of noise on two kinds of machine. In the last run the first case is five times slower. */
function writeRuns(folder, size) {
  let state = 1
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647
  return Array.from({ length: BASE_RUNS + 1 }, (_, run) => {
    const machine = random() < 0.3 ? 1.2 : 1
    const cases = Array.from({ length: size }, (_, index) => {
      const slowdown = run === BASE_RUNS && index === 0 ? 5 : 1
      const seconds = Number((1e-5 * (1 + (index % 997)) * machine * slowdown * (1 + 0.05 * random())).toPrecision(6))
      const metrics = [{ name: 'time', unit: 's', better: 'lower', samples: [seconds] }]
      return { id: `module${index % 40}/case${index}`, status: 'pass', metrics }
    })
    const path = join(folder, `${run}.json`)
    writeFileSync(path, JSON.stringify({ deltagate: 1, cases }))
    return path
  })
}

function timed(args, expectedStatus) {
  const start = performance.now()
  const { status, stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, ...args], { encoding: 'utf8' })
  if (status !== expectedStatus) throw new Error(`Exit status ${status}: ${stderr}`)
  return { seconds: (performance.now() - start) / 1000, megabytes: Number(stderr) / 1024 }
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}; medians of ${REPEATS}\n`)
console.log('| Cases | Time | Parsing alone | Ratio | Peak memory |\n| ---: | ---: | ---: | ---: | ---: |')
for (const size of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000]) {
  const folder = mkdtempSync(join(tmpdir(), 'deltagate-bench-'))
  try {
    const paths = writeRuns(folder, size)
    const history = paths.slice(0, -2).flatMap((path) => ['--history', path])
    const pairs = Array.from({ length: REPEATS }, () => ({
      ours: timed([COMMAND, 'compare', ...paths.slice(-2), ...history, '--report', 'markdown'], 1),
      floor: timed(['--eval', PARSE_ONLY, ...paths], 0),
    }))
    const middle = (pick, digits) => median(pairs.map(pick)).toFixed(digits)
    const cells = [
      size.toLocaleString('en'),
      `${middle(({ ours }) => ours.seconds, 2)} s`,
      `${middle(({ floor }) => floor.seconds, 2)} s`,
      middle(({ ours, floor }) => ours.seconds / floor.seconds, 1),
      `${middle(({ ours }) => ours.megabytes, 0)} MB`,
    ]
    console.log(`| ${cells.join(' | ')} |`)
  } finally {
    rmSync(folder, { recursive: true })
  }
}
