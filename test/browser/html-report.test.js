import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest'
import { launchChromium } from '../../scripts/chromium.mjs'
import { render } from '../../src/index.ts'
import { renderBacktestHtml } from '../../src/render/html/index.ts'
import { backtest } from '../render/backtests.js'
import { emptyReport, many, report, status, suite, timing } from '../render/reports.js'

const renderHtml = (given) => render(given, 'html')

const folder = mkdtempSync(join(tmpdir(), 'deltagate-html-'))
let browser, page, faults

beforeAll(async () => {
  browser = await launchChromium()
})
afterEach(async () => {
  await page.close()
  expect(faults).toEqual([])
})
afterAll(async () => {
  await browser?.close()
  rmSync(folder, { recursive: true })
})

/** Opens the page from a file, offline. A script error, a blocked load or any further request fails the test. */
async function open(html, options = {}) {
  const path = join(folder, 'report.html')
  const url = pathToFileURL(path).href
  writeFileSync(path, html)
  faults = []
  page = await browser.newPage({ offline: true, ...options })
  page.on('pageerror', (error) => faults.push(error.message))
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  page.on('request', (request) => request.url() === url || faults.push(request.url()))
  await page.goto(url)
}

const names = () => page.getByRole('rowheader').allTextContents()
const button = (name) => page.getByRole('button', { name, exact: true })
const history = many(30, (i) => (i === 4 ? null : 0.012 + (i % 3) * 1e-4))
const mixed = report([
  timing('gemm/128', 'regressed', 0.012, 0.016, {
    history,
    expected: 0.012,
    evidence: 'history',
    baselineSamples: [0.011, 0.012, 0.013],
    currentSamples: [0.015, 0.017],
  }),
  timing('serve', 'suspect', 100, 50, { metric: 'rate', unit: 'ops/s', better: 'higher', variant: 'arm' }),
  timing('gemm/64', 'improved', 0.004, 0.002),
  status('old', 'unchanged', 'fail', 'fail', { reason: 'times out' }),
])

/** How many pixels of the first chart have the colour of a CSS variable. */
function pixelsOf(variable) {
  return page
    .locator('canvas')
    .first()
    .evaluate((canvas, name) => {
      const wanted = getComputedStyle(canvas)
        .getPropertyValue(name)
        .match(/\w\w/g)
        .map((hex) => parseInt(hex, 16))
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
      let found = 0
      for (let i = 0; i < data.length; i += 4) found += wanted.every((value, j) => Math.abs(data[i + j] - value) < 8)
      return found
    }, variable)
}

/** Opens a chart's table, and gives its rows. */
async function valuesOf(figure) {
  await figure.getByText('Values').press('Enter')
  return figure.locator('tr').allTextContents()
}

describe('a report', () => {
  test('gives the verdict, and every outcome in words', async () => {
    await open(renderHtml(mixed))
    expect(await page.title()).toBe('1 speed regression · deltagate')
    expect(await page.locator('.outcome').allTextContents()).toEqual([
      '✖regressed',
      '?suspect',
      '✔improved',
      '=known failure',
    ])
  })

  test("opens on the worst row, with its history, band, this run and both sides' samples", async () => {
    await open(renderHtml(mixed))
    const [past, samples] = await page.locator('figure').all()
    expect(await past.locator('.legend').textContent()).toContain('Noise band: 10.9 ms to 13.2 msFails above 13.2 ms')
    expect(await pixelsOf('--band')).toBeGreaterThan(5000)
    expect(await pixelsOf('--marked')).toBeGreaterThan(50)
    expect((await valuesOf(past)).at(-1)).toBe('this run16.0 ms')
    expect(await valuesOf(samples)).toEqual([
      'SampleBaselineThis run',
      '111.0 ms15.0 ms',
      '212.0 ms17.0 ms',
      '313.0 ms',
    ])
  })

  test('a paired row plots its rounds, with its interval', async () => {
    const paired = { lowPercent: 8, highPercent: 12, roundPercents: [9, 11, 10] }
    await open(renderHtml(report([timing('sum', 'regressed', 1, 1.1, { evidence: 'paired', paired })])))
    const rounds = page.locator('figure').first()
    expect(await rounds.locator('.legend').textContent()).toMatch(/95% interval: 8.* to 12/)
    expect(await valuesOf(rounds)).toHaveLength(4)
    expect(await pixelsOf('--band')).toBeGreaterThan(5000)
  })

  test("a slower suite's rows do not bury the findings", async () => {
    const member = timing('member', 'regressed', 1, 1.4, { partOfSuite: true })
    await open(
      renderHtml(report([member, suite(30), timing('maybe', 'suspect', 1, 2), timing('fast', 'improved', 2, 1)])),
    )
    expect(await names()).toEqual(['Whole suite', 'maybe', 'member', 'fast'])
  })

  test('sorts by how much worse, then the other way, then as it began', async () => {
    await open(renderHtml(mixed))
    const title = page.locator('thead button', { hasText: 'Change' })
    await title.click()
    expect(await names()).toEqual(['serve', 'gemm/128', 'gemm/64', 'old'])
    expect(await page.locator('[aria-sort=descending]').textContent()).toBe('Change')
    await title.click()
    expect(await names()).toEqual(['gemm/64', 'gemm/128', 'serve', 'old'])
    await title.click()
    expect(await names()).toEqual(['gemm/128', 'serve', 'gemm/64', 'old'])
  })

  test('filters by words and by menus together', async () => {
    await open(renderHtml(mixed))
    await page.getByLabel('Filter').fill('TIME gemm')
    expect(await names()).toEqual(['gemm/128', 'gemm/64'])
    await page.getByLabel('Outcome').selectOption('improved')
    expect(await names()).toEqual(['gemm/64'])
    await page.getByLabel('Variant').selectOption('arm')
    expect(await page.getByRole('status').textContent()).toBe('No row matches.')
  })

  test('works by keyboard alone', async () => {
    await open(renderHtml(mixed))
    await page.keyboard.press('/')
    await page.keyboard.type('old')
    for (let presses = 0; presses < 20 && !(await page.locator('[aria-expanded]:focus').count()); presses++) {
      await page.keyboard.press('Tab')
    }
    await page.keyboard.press('Enter')
    expect(await page.locator('.reason').textContent()).toBe('times out')
    await page.keyboard.press('Space')
    expect(await page.locator('.reason').count()).toBe(0)
  })

  test('follows the colour scheme, charts included', async () => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor)
    await open(renderHtml(mixed), { colorScheme: 'light' })
    expect(await background()).toBe('rgb(255, 255, 255)')
    await page.emulateMedia({ colorScheme: 'dark' })
    expect(await background()).toBe('rgb(13, 17, 23)')
    await expect.poll(() => pixelsOf('--marked'), { timeout: 20_000 }).toBeGreaterThan(50)
  })

  test('keeps the page and its charts within a phone', async () => {
    await open(renderHtml(mixed), { viewport: { width: 375, height: 700 } })
    const { x, width } = await page.locator('canvas').first().boundingBox()
    expect(x + width).toBeLessThanOrEqual(375)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375)
  })

  test('draws a page of 10,000 cases at a time, and searches them all', async () => {
    await open(renderHtml(report(many(10_000, (i) => timing(`case ${i}`, 'unchanged', 0.012, 0.012, { history })))))
    expect(await page.getByRole('status').textContent()).toBe('Showing 100 of 10,000 rows')
    await button('Show more').click()
    expect(await page.locator('tbody tr').count()).toBe(200)
    expect(await page.locator(':focus').textContent()).toBe('case 100')
    await page.getByLabel('Filter').fill('9999')
    expect(await names()).toEqual(['case 9999'])
  })

  test('shows names and messages as text', async () => {
    const text = '</script><!--<script><img src=x>'
    const rows = [timing(text, 'regressed', 1, 2, { reason: text, variant: text, metric: text, unit: text })]
    await open(renderHtml(report(rows, { warnings: [text], missingVariants: [text], baseline: { ref: text } })))
    expect(await names()).toEqual([text])
    expect(await page.locator('.reason').textContent()).toBe(text)
    expect(await page.locator('img').count()).toBe(0)
  })

  test('charts a rise from zero', async () => {
    await open(renderHtml(report([timing('a', 'regressed', 0, 1, { history: many(30, () => 0), limit: 0 })])))
    expect(await pixelsOf('--marked')).toBeGreaterThan(50)
    expect(await page.locator('main').textContent()).not.toMatch(/NaN|Infinity/)
  })

  test('gives the cause of an error, and no table', async () => {
    await open(renderHtml({ ...emptyReport('error'), error: 'results.txt is empty.' }))
    expect(await page.locator('header').textContent()).toContain('results.txt is empty.')
    expect(await page.locator('table').count()).toBe(0)
  })
})

test("a backtest has its rules, and marks each metric's alarms on its history", async () => {
  await open(renderBacktestHtml(backtest()))
  expect(await page.locator('pre').textContent()).toBe(backtest().rulesYaml)
  expect(await valuesOf(page.locator('figure'))).toContain('tue.json2.20 s2.20 s')
  expect(await pixelsOf('--marked')).toBeGreaterThan(50)
  await button('Case').click()
  await button('parse').click()
  expect(await valuesOf(page.locator('figure'))).toContain('wed.json3.00 s3.00 s')
})
