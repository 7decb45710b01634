import { expect, test } from 'vitest'
import { trend } from '../../src/index.ts'
import { renderTrendHtml } from '../../src/render/html/index.ts'
import { run, steadyRuns } from '../support/runs.js'
import { button, open, page, PHONE, pixelsOf } from './page.js'

const REPOSITORY = 'https://hub.localhost/example/project'
const commitOf = (i) => String(i).padStart(7, 'a').padEnd(40, '0')

/** Sixty runs on two kinds of machine, in which `first` slows in run 40. */
function pageOf(first = 'io/read', others = ['io/write', 'net/dial', 'net/close']) {
  const suite = Object.fromEntries([first, ...others].map((id, i) => [id, i + 1]))
  const runs = steadyRuns(suite, 60).map((cases, i) => {
    const timings = Object.entries(cases).map(([id, time]) => [
      id,
      time * (i % 3 ? 1 : 1.4) * (id === first && i >= 40 ? 1.25 : 1),
    ])
    const about = {
      commit: commitOf(i),
      time: new Date(Date.UTC(2030, 0, 1 + i)).toISOString(),
      environment: { cpu: i % 3 ? 'Swift' : 'Plod' },
    }
    return run(Object.fromEntries(timings), about)
  })
  return renderTrendHtml(trend({ runs }), { repositoryUrl: REPOSITORY })
}

const cards = () => page.locator('.card .name').allTextContents()
const spanInAddress = () => ['from', 'to'].map((key) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key))

test('it opens on what changed and when, linked to the commit', async () => {
  await open(pageOf())
  expect(await page.title()).toBe('1 lasting regression · deltagate')
  const event = page.locator('.events li')
  expect(await event.textContent()).toMatch(/^2030-02-10 aaaaa40✖2\d(\.\d)?% slower io\/read/)
  expect(await event.getByRole('link').getAttribute('href')).toBe(`${REPOSITORY}/commit/${commitOf(40)}`)
})

test('every metric has a chart, with its change marked and its points by hardware', async () => {
  await open(pageOf())
  expect(await cards()).toEqual(['io/read', 'io/write', 'net/dial', 'net/close'])
  await expect.poll(() => page.locator('.card canvas').count()).toBe(4)
  for (const colour of ['--bad', '--kind-0', '--kind-1']) expect(await pixelsOf(colour)).toBeGreaterThan(20)
  expect(await page.locator('.legend').textContent()).toContain('●Plod■Swift')
  await page.getByLabel('Group').selectOption('net')
  expect(await cards()).toEqual(['net/dial', 'net/close'])
})

test('a chart opens large, reads its runs by keyboard, and Back closes it', async () => {
  await open(pageOf())
  await page.locator('.events').getByRole('button').click()
  await page.locator('.plot.large').press('ArrowLeft')
  expect(await page.locator('.readout').textContent()).toMatch(/^2030-02-28 aaaaa58 · 1\.2\d+ ms · Swift$/)
  await page.goBack()
  await expect.poll(() => page.getByRole('dialog').count()).toBe(0)
})

test('dragging and the buttons zoom, and the address keeps it', async () => {
  await open(pageOf(), { hash: '#open=io/read+time' })
  const { x, y, width } = await page.locator('dialog .u-over').boundingBox()
  await page.mouse.move(x + width / 2, y + 50)
  await page.mouse.down()
  await page.mouse.move(x + width * 0.75, y + 50, { steps: 3 })
  await page.mouse.up()
  expect(spanInAddress()).toEqual(['31', '45'])
  await page.keyboard.press('Escape')
  await button('Last 30').click()
  expect(spanInAddress()).toEqual(['31', null])
  await page.reload()
  expect(await page.locator('[aria-pressed=true]').textContent()).toBe('Last 30')
})

test('only the charts near the screen are drawn, and scrolling reaches the last', async () => {
  await open(
    pageOf(
      'first',
      Array.from({ length: 199 }, (_, i) => `case ${i}`),
    ),
  )
  await expect
    .poll(
      async () => (
        await page.keyboard.press('End'),
        page.locator('.card', { hasText: 'case 198' }).locator('canvas').count()
      ),
      { timeout: 30_000 },
    )
    .toBe(1)
  expect(await page.locator('canvas').count()).toBeLessThan(60)
})

test('it keeps within a phone, and names stay text', async () => {
  const name = `</script><img src=x>${'long'.repeat(30)}`
  await open(pageOf(name), PHONE)
  expect([(await cards())[0], await page.locator('img').count()]).toEqual([name, 0])
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
  await page.locator('.card').first().click()
  const { x, width } = await page.locator('dialog canvas').boundingBox()
  expect(x + width).toBeLessThanOrEqual(390)
})
