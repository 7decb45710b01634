// CPU time and memory of `deltagate compare` for each format, beside a process that only parses the same two files.
// Usage: node bench/formats.mjs [--repeats N] [WORKLOAD...]. Build first.
// With benchstat and GNU time on the PATH, benchstat is measured on the Go files too.
import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { median } from 'simple-statistics'
import * as bench from './measure.mjs'
import { WORKLOADS } from './workloads.mjs'

const HEAP_MEGABYTES = 2048

/** The baseline and the current run, with 4% of noise. In the current run the first case is ten times slower. */
function writeSides(folder, { write, cases, extension }) {
  const random = bench.seededRandom()
  return Object.entries({ baseline: 1, current: 10 }).map(([side, slowdown]) => {
    const nanoseconds = (i) => Number(((500 + (i % 997)) * (i === 0 ? slowdown : 1) * (1 + 0.04 * random())).toFixed(1))
    const path = join(folder, `${side}.${extension}`)
    writeFileSync(path, write(cases, nanoseconds))
    return path
  })
}

function compareCells(folder, paths, { mapping, parse }, repeats) {
  const settings = join(folder, 'deltagate.yml')
  writeFileSync(settings, JSON.stringify({ read: mapping && [mapping] }))
  const command = [`--max-old-space-size=${HEAP_MEGABYTES}`, bench.COMMAND, 'compare', ...paths, '--config', settings]
  const parsing = `for (const path of process.argv.slice(1)) { const text = fs.readFileSync(path, 'utf8'); ${parse} }`
  return bench.costCells(command, ['--eval', parsing, ...paths], repeats)
}

/** Nothing unless benchstat is installed. */
function benchstatCells(paths, repeats) {
  if (spawnSync('benchstat', ['-h']).error) return undefined
  const usages = Array.from({ length: repeats }, () => {
    const options = { encoding: 'utf8', stdio: ['ignore', 'ignore', 'pipe'] }
    const { error, status, stderr } = spawnSync('time', ['-f', '%U %S %M', 'benchstat', ...paths], options)
    if (status !== 0) throw new Error(`Cannot run benchstat under GNU time: ${error?.message ?? stderr}`)
    const [user, system, kilobytes] = stderr.trim().split('\n').at(-1).split(' ').map(Number)
    return { seconds: user + system, megabytes: kilobytes / 1024 }
  })
  const middle = (key, digits) => median(usages.map((usage) => usage[key])).toFixed(digits)
  return [`${middle('seconds', 2)} s`, '', '', `${middle('megabytes', 0)} MB`]
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { repeats: { type: 'string', default: '3' } },
})
const repeats = Number(values.repeats)
const known = Object.keys(WORKLOADS)
const unknown = positionals.find((name) => !known.includes(name))
if (unknown) throw new Error(`There is no workload ${unknown}. Use ${known.join(', ')}.`)

console.log(`${bench.MACHINE}; a heap of ${HEAP_MEGABYTES} MB; medians of ${repeats}\n`)
bench.printHead(['Workload', 'Cases', ...bench.COST_TITLES])
for (const name of positionals.length > 0 ? positionals : known) {
  const workload = WORKLOADS[name]
  const cases = workload.cases.toLocaleString('en')
  bench.inScratchFolder((folder) => {
    const paths = writeSides(folder, workload)
    bench.printRow([workload.title, cases, ...compareCells(folder, paths, workload, repeats)])
    const benchstat = workload.extension === 'txt' && benchstatCells(paths, repeats)
    if (benchstat) bench.printRow(['The same files in benchstat', cases, ...benchstat])
  })
}
