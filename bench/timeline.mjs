// What a long timeline costs a push, and how quickly its trend page opens. Build first; needs Chromium.
// Usage: node bench/timeline.mjs [RUNS METRICS]
import { createHash } from 'node:crypto'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { launchChromium } from '../scripts/chromium.mjs'
import { filesOf, RESULTS } from '../test/action/results.js'
import { LocalGitHub } from '../test/local-github/index.js'
import * as bench from './measure.mjs'

const TIMELINE = 'deltagate.timeline.deltagate'
const [runs = 2000, metrics = 1000] = process.argv.slice(2).map(Number)
const ids = Array.from({ length: metrics }, (_, i) => `module${i % 40}/case${i}`)
const random = bench.seededRandom()
const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`

/** Two kinds of machine and 5% of noise, in values of six digits. Every tenth case slows once. */
function measure(run) {
  const machine = random() < 0.3 ? 1 : 0
  const valueOf = (i) =>
    1e-5 * (1 + i) * (1 + machine * (0.1 + (i % 7) / 20)) * (i % 10 === 0 && run > (i * 37) % runs ? 1.3 : 1)
  return {
    runner: `Kind ${machine}`,
    values: ids.map((_, i) => Number((valueOf(i) * (1 + 0.05 * random())).toPrecision(6))),
  }
}

function timeline() {
  const measured = Array.from({ length: runs - 2 }, (_, run) => measure(run))
  const stored = ({ runner }, run) => ({
    id: run - runs,
    attempt: 1,
    commit: createHash('sha1').update(String(run)).digest('hex'),
    time: new Date(Date.UTC(2020, 0, 1, run * 9)).toISOString(),
    legs: [{ name: RESULTS, reading: 0, isSummary: true, layout: 0, runner }],
  })
  const shapes = ids.map((id) => ({ id, metrics: [{ name: 'time', unit: 's', better: 'lower' }] }))
  const about = { deltagate: 2, kind: 'timeline', readings: [{ artifact: RESULTS }] }
  const values = [ids.map((_, i) => measured.map((run) => run.values[i]))]
  return { ...about, shapes, layouts: [[...ids.keys()]], runs: measured.map(stored), values }
}

async function secondsToDraw(path) {
  const browser = await launchChromium()
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 1000 } })
    const since = async (act, drawn) => {
      const started = performance.now()
      await act()
      await page.locator(drawn).first().waitFor()
      return `${((performance.now() - started) / 1000).toFixed(1)} s`
    }
    const opens = await since(() => page.goto(pathToFileURL(path).href), '.card canvas')
    return [opens, await since(() => page.locator('.card').first().dispatchEvent('click'), 'dialog canvas')]
  } finally {
    await browser.close()
  }
}

const folder = mkdtempSync(join(tmpdir(), 'deltagate-bench-'))
const [probe, usageFile, pageFile] = ['probe.cjs', 'usage.json', 'trend.html'].map((name) => join(folder, name))
const writeUsage = `require('fs').writeFileSync(${JSON.stringify(usageFile)}, JSON.stringify(process.resourceUsage()))`
writeFileSync(probe, `process.on('exit', () => ${writeUsage})`)
const hub = await LocalGitHub.start()
try {
  hub.upload(hub.push(), TIMELINE, { 'timeline.json': timeline() })
  const push = async (number) => {
    const { values } = measure(number)
    const run = hub.push({ [RESULTS]: filesOf(Object.fromEntries(ids.map((id, i) => [id, values[i]]))) })
    const { page, log } = await hub.step(run, { nodeFlags: ['--require', probe] })
    if (!page) throw new Error(`There is no trend page: ${log}`)
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(readFileSync(usageFile, 'utf8'))
    return { run, page, seconds: (userCPUTime + systemCPUTime) / 1e6, maxRSS }
  }
  // The first push has no stored searches, as after an import.
  const first = await push(runs - 1)
  const { run, page, seconds, maxRSS } = await push(runs)
  writeFileSync(pageFile, page)

  console.log(`${bench.MACHINE}; one run; ${/<title>(.*) ·/.exec(page)[1]}\n`)
  bench.printHead([
    'Runs',
    'Metrics',
    'Artifact',
    'CPU time',
    'CPU time of a first push',
    'Peak memory',
    'Page',
    'Page opens',
    'A chart opens',
  ])
  bench.printRow([
    ...[runs, metrics].map((number) => number.toLocaleString('en')),
    megabytes(hub.artifactOf(run, TIMELINE).size),
    ...[seconds, first.seconds].map((each) => `${each.toFixed(1)} s`),
    `${(maxRSS / 1024).toFixed(0)} MB`,
    megabytes(Buffer.byteLength(page)),
    ...(await secondsToDraw(pageFile)),
  ])
} finally {
  hub.stop()
  rmSync(folder, { recursive: true })
}
