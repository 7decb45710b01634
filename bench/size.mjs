// CPU time and memory of `deltagate compare` against suite size, beside a process that only parses the same files.
// Usage: node bench/size.mjs [CASES...]
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as bench from './measure.mjs'

const BASE_RUNS = 30
const REPEATS = 5
const PARSE_ONLY = 'process.argv.slice(1).forEach((path) => JSON.parse(fs.readFileSync(path, "utf8")))'

/** Timings with a few percent of noise on two kinds of machine. In the last run the first case is five times slower. */
function writeRuns(folder, size) {
  const random = bench.seededRandom()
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

console.log(`${bench.MACHINE}; medians of ${REPEATS}\n`)
bench.printHead(['Cases', ...bench.COST_TITLES])
for (const size of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [1000, 10_000, 100_000]) {
  bench.inScratchFolder((folder) => {
    const paths = writeRuns(folder, size)
    const history = paths.slice(0, -2).flatMap((path) => ['--history', path])
    const command = [bench.COMMAND, 'compare', ...paths.slice(-2), ...history, '--report', 'markdown']
    bench.printRow([size.toLocaleString('en'), ...bench.costCells(command, ['--eval', PARSE_ONLY, ...paths], REPEATS)])
  })
}
