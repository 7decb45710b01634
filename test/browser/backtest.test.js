import { expect, test } from 'vitest'
import { backtest as replay } from '../../src/index.ts'
import { renderBacktestHtml } from '../../src/render/html/index.ts'
import { backtest } from '../render/backtests.js'
import { run, steadyRuns } from '../support/runs.js'
import { button, open, page, PHONE, pixelsOf, valuesOf } from './page.js'

const SUITE = { a: 1, b: 2, c: 3, d: 4, e: 5, f: 6 }

/** Ten runs, each with a commit and a time. `change` gives the cases of the last. */
function replayed(change, options) {
  const runs = steadyRuns(SUITE, 10).map((cases, i) =>
    run(i === 9 ? change(cases) : cases, { commit: `${i}abcdef`.padEnd(40, '0'), time: `2030-01-1${i}T00:00:00Z` }),
  )
  const result = replay({ runs })
  return renderBacktestHtml(
    {
      ...result,
      runs: result.runs.map((each, i) => ({ ...each, name: `history/a-long-name-${i}.json` })),
    },
    options,
  )
}

test("a backtest has its rules, and marks each metric's alarms on its history", async () => {
  await open(renderBacktestHtml(backtest()))
  expect(await page.locator('pre').textContent()).toBe(backtest().rulesYaml)
  expect(await valuesOf(page.locator('figure'))).toContain('tue.json2.20 s2.20 s')
  expect(await pixelsOf('--marked')).toBeGreaterThan(50)
  await button('Case').click()
  await button('jumpy').click()
  await button('parse').click()
  expect(await valuesOf(page.locator('figure'))).toContain('wed.json3.00 s3.00 s')
})

test('the rules can be copied by keyboard', async () => {
  await open(renderBacktestHtml(backtest()), { permissions: ['clipboard-read', 'clipboard-write'] })
  await page.locator('pre').focus()
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(backtest().rulesYaml)
})

test('a run with four alarms names them all', async () => {
  await open(
    replayed((cases) => ({
      ...cases,
      ...Object.fromEntries(['a', 'b', 'c', 'd'].map((id) => [id, { status: 'fail' }])),
    })),
  )
  expect(await page.locator('header td:last-child').allTextContents()).toEqual(['a', 'b', 'c', 'd'])
  expect(await page.locator('main td').allTextContents()).not.toContain('0')
})

test("a whole suite's alarm counts in the row of each timing", async () => {
  await open(replayed((cases) => Object.fromEntries(Object.entries(cases).map(([id, time]) => [id, time * 2]))))
  expect(await page.locator('main td', { hasText: /^1$/ }).count()).toBe(6)
})

test('runs are named by their commits, on the axis too', async () => {
  await open(replayed((cases) => cases))
  expect((await valuesOf(page.locator('figure'))).at(-1)).toContain('9abcdef, 2030-01-19')
  await page.evaluate(() => {
    const { prototype } = CanvasRenderingContext2D
    window.drawn = []
    prototype.fillText = (text) => window.drawn.push(text)
  })
  await page.setViewportSize({ width: 900, height: 700 })
  await expect.poll(() => page.evaluate(() => window.drawn)).toContain('9abcdef')
})

test('a wide band does not flatten the chart', async () => {
  const [metric] = backtest().metrics
  await open(renderBacktestHtml(backtest({ metrics: [{ ...metric, detectablePercent: 5000 }] })))
  await page.locator('canvas').waitFor()
  const depthOfPeak = await page.locator('canvas').evaluate((canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height)
    const blue = [...data.keys()].find((i) => i % 4 === 0 && data[i + 2] - data[i] > 150)
    return blue / 4 / canvas.width / canvas.height
  })
  expect(depthOfPeak).toBeLessThan(0.5)
})

test('a failed run has its date, and links to its commit', async () => {
  await open(replayed((cases) => ({ ...cases, a: 9 }), { repositoryUrl: 'https://hub.localhost/o/r' }))
  const cell = page.locator('header td').first()
  expect(await cell.textContent()).toBe('9abcdef, 2030-01-19')
  expect(await cell.getByRole('link').getAttribute('href')).toBe(
    `https://hub.localhost/o/r/commit/${'9abcdef'.padEnd(40, '0')}`,
  )
})

test('each alarm says whether it lasted, and a wide threshold comes with a warning', async () => {
  const alarms = backtest().replays.flatMap((each) => each.alarms)
  await open(renderBacktestHtml(backtest({ replays: [{ run: 1, failed: true, falseAlarm: false, alarms }] })))
  expect(await page.locator('header tbody').first().locator('tr').allTextContents()).toEqual([
    'tue.jsonreal2+200%it lastedparse time',
    '+120%it went awayjumpy time',
  ])
  expect(await page.locator('header').textContent()).toContain('would let a real regression of up to 135% pass')
})

test('on a phone the alarms are in view, and every case is beside its figures', async () => {
  await open(renderBacktestHtml(backtest()), PHONE)
  const alarm = page.locator('header tr', { hasText: 'false alarm' })
  const metric = page.locator('main tr', { has: button('jumpy') })
  for (const [row, texts] of [
    [alarm, ['jumpy', '+120%']],
    [metric, ['jumpy', '60%', '100%', '1']],
  ]) {
    for (const text of texts) {
      const { x, width } = await row.getByText(text, { exact: true }).first().boundingBox({ timeout: 2000 })
      expect([text, x >= 0, x + width <= 390]).toEqual([text, true, true])
    }
  }
  const label = (cell) => getComputedStyle(cell, '::before').content
  expect(await metric.getByText('100%').evaluate(label)).toContain('Detects')
})
