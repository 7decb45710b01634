// What the benchmarks share: seeded noise, a scratch folder, and the CPU time and peak memory of a process.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { median } from 'simple-statistics'

export const COMMAND = fileURLToPath(new URL('../dist/cli.js', import.meta.url))
export const MACHINE = `Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`
export const COST_TITLES = ['CPU time', 'Parsing alone', 'Ratio', 'Peak memory']

const REPORT_USAGE =
  'data:text/javascript,import { writeSync } from "node:fs";' +
  'process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())))'

/** Numbers between 0 and 1, the same on every run (Park and Miller's generator). */
export function seededRandom() {
  let state = 1
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647
}

export function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'deltagate-bench-'))
  try {
    return work(folder)
  } finally {
    rmSync(folder, { recursive: true })
  }
}

/**
 * The cells under `COST_TITLES`, as medians. `command` and `parsing` are arguments for Node, and take turns so that both
 * meet the same load. The command must find the regression that its input holds.
 */
export function costCells(command, parsing, repeats) {
  const pairs = Array.from({ length: repeats }, () => ({ ours: usageOf(command, 1), floor: usageOf(parsing, 0) }))
  const middle = (pick, digits) => median(pairs.map(pick)).toFixed(digits)
  return [
    `${middle(({ ours }) => ours.seconds, 2)} s`,
    `${middle(({ floor }) => floor.seconds, 2)} s`,
    middle(({ ours, floor }) => ours.seconds / floor.seconds, 1),
    `${middle(({ ours }) => ours.megabytes, 0)} MB`,
  ]
}

function usageOf(args, expectedStatus) {
  const { status, signal, stderr, output } = spawnSync(process.execPath, ['--import', REPORT_USAGE, ...args], {
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe', 'pipe'],
  })
  if (status !== expectedStatus) throw new Error(`Ended with ${signal ?? status}, not ${expectedStatus}: ${stderr}`)
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(output[3])
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 }
}

/** Starts a Markdown table of a name and figures. */
export function printHead(titles) {
  printRow(titles)
  printRow(titles.map((_, i) => (i === 0 ? '---' : '---:')))
}

export function printRow(cells) {
  console.log(`| ${cells.join(' | ')} |`)
}
