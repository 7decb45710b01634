// Draws docs/images/comment.png: the comment that deltagate writes for a simulated pull request with 30 runs of history.
import { build } from 'esbuild'
import { launchChromium } from './chromium.mjs'
import { commentPage } from './comment-page.mjs'

const OUTPUT = 'docs/images/comment.png'
const OPERATIONS = { parse: 12e-3, encode: 4.1e-3, search: 860e-6, index: 95e-3, compress: 31e-3, sort: 2.2e-3 }
const INPUTS = { small: 0.04, medium: 0.3, large: 1, unicode: 1.4, nested: 2.3, empty: 0.002 }

let seed = 7
function jitter(size) {
  seed = (seed * 48271) % 2147483647
  return 1 + (seed / 2147483647 - 0.5) * size
}

function simulatedRun(commit, factors = {}, failures = {}) {
  const machine = jitter(0.05)
  const cases = Object.entries(OPERATIONS).flatMap(([operation, seconds]) =>
    Object.entries(INPUTS).map(([input, scale]) => {
      const id = `${operation}/${input}`
      const time = seconds * scale * machine * jitter(0.06) * (factors[id] ?? 1)
      const metrics = [{ name: 'time', unit: 's', better: 'lower', samples: [time] }]
      return failures[id] ? { id, status: 'fail', message: failures[id] } : { id, status: 'pass', metrics }
    }),
  )
  return { deltagate: 1, commit, cases }
}

/** Node 20 cannot import TypeScript, so the sources are bundled in memory. */
async function importSources(...paths) {
  const contents = paths.map((path) => `export * from './src/${path}'`).join('\n')
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    write: false,
  })
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)
}

const { compareRuns, renderMarkdown, resolveSettings } = await importSources(
  'compare/index.ts',
  'model/settings.ts',
  'render/markdown.ts',
)
const report = compareRuns(
  {
    history: Array.from({ length: 29 }, () => simulatedRun()),
    baseline: simulatedRun('9f8e7d6'),
    current: simulatedRun(
      'a1b2c3d',
      { 'parse/large': 1.34, 'parse/nested': 1.52, 'sort/large': 0.7 },
      { 'encode/unicode': 'expected 12 bytes, got 11' },
    ),
  },
  resolveSettings({ 'same-machine': false }),
)
report.baseline.ref = 'main'
const comment = renderMarkdown(report, { acceptLabel: 'regression accepted', htmlReportUrl: 'report.html' })

const browser = await launchChromium()
try {
  const page = await browser.newPage({ viewport: { width: 814, height: 600 }, deviceScaleFactor: 2 })
  await page.setContent(commentPage(comment))
  await page.locator('article').screenshot({ path: OUTPUT })
} finally {
  await browser.close()
}
console.log(`Wrote ${OUTPUT}`)
