// CPU time and peak memory of the action's own process, with a large stored history. Build first.
// Usage: node bench/action.mjs [CASES...]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { cpus, tmpdir } from 'node:os'
import { join } from 'node:path'
import { median } from 'simple-statistics'
import { filesOf, jittered, RESULTS } from '../test/action/results.js'
import { LocalGitHub } from '../test/local-github/index.js'

const RUNS = 30
const REPEATS = 3

const folder = mkdtempSync(join(tmpdir(), 'deltagate-bench-'))
const [probe, usageFile] = [join(folder, 'probe.cjs'), join(folder, 'usage.json')]
const writeUsage = `require('fs').writeFileSync(${JSON.stringify(usageFile)}, JSON.stringify(process.resourceUsage()))`
writeFileSync(probe, `process.on('exit', () => ${writeUsage})`)

async function timed(hub, run, verdict) {
  const { outputs, log } = await hub.step(run, { nodeFlags: ['--require', probe] })
  if (outputs.verdict !== verdict) throw new Error(`The verdict is ${outputs.verdict}, not ${verdict}: ${log}`)
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(usageFile, 'utf8'))
  return { seconds: (userCPUTime + systemCPUTime) / 1e6, megabytes: maxRSS / 1024 }
}

/** In a pull request one case is ten times slower. */
async function measure(size) {
  const suite = Object.fromEntries(
    Array.from({ length: size }, (_, i) => [`module${i % 50}/case${i}`, 1e-4 + i * 1e-6]),
  )
  const hub = await LocalGitHub.start()
  const results = (changes) => ({ [RESULTS]: filesOf(jittered(hub.nextId(), { ...suite, ...changes })) })
  const pullRequest = () => timed(hub, hub.pushTo(hub.openPull(), results({ 'module0/case0': 1e-3 })), 'fail')
  const push = () => timed(hub, hub.push(results()), 'pass')
  const report = async (name, step) => {
    const trials = []
    for (let i = 0; i < REPEATS; i++) trials.push(await step())
    const seconds = median(trials.map((trial) => trial.seconds)).toFixed(1)
    const megabytes = median(trials.map((trial) => trial.megabytes)).toFixed(0)
    console.log(`| ${size.toLocaleString('en')} | ${name} | ${seconds} s | ${megabytes} MB |`)
  }
  try {
    for (let i = 0; i < RUNS; i++) hub.push(results())
    await report('Pull request, raw artifacts', pullRequest)
    await push()
    await report('Pull request, stored history', pullRequest)
    await report('Push, stored history', push)
  } finally {
    hub.stop()
  }
}

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0].model}; ${RUNS} runs, medians of ${REPEATS}\n`)
console.log('| Cases | Step | CPU time | Peak memory |\n| ---: | --- | ---: | ---: |')
try {
  for (const size of process.argv.length > 2 ? process.argv.slice(2).map(Number) : [10_000]) await measure(size)
} finally {
  rmSync(folder, { recursive: true })
}
