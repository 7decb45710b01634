// Then against now, on the trend page.
import { expect, test } from 'vitest'
import { withSince } from '../../src/history/trend/since.ts'
import { renderTrendHtml } from '../../src/render/html/index.ts'
import { many } from '../render/reports.js'
import { change, trendOfValues } from '../render/trends.js'
import { addressed, button, open, page, PHONE } from './page.js'

const stepped = (before, after) => many(30, (i) => (i < 20 ? before : after))
const trendOf = (more) =>
  trendOfValues(
    { parse: stepped(1, 2), encode: stepped(4, 4), old: many(15, () => 1) },
    { changes: [change('parse', 20)], ...more },
  )
const overall = () => page.locator('.overall').textContent()

test('a commit gives one overall figure, and the change of each metric', async () => {
  await open(renderTrendHtml(trendOf(), {}))
  await page.getByLabel('Since commit').fill('aaaaa10')
  await page.keyboard.press('Enter')
  expect([await overall(), addressed('since')]).toEqual(['Since aaaaa10, timings are 41.4% slower overall', 'aaaaa10'])
  expect(await page.locator('.since tbody tr').allTextContents()).toEqual([
    'parse time100% slower1.00 s2.00 s1 regressed',
    'encode timeno change4.00 s4.00 s',
    'old timeremoved1.00 s',
  ])
})

test('so does a date, on a phone too, and other hardware is warned of', async () => {
  await open(renderTrendHtml(trendOf({ hardware: ['Swift', 'Plod'], machines: [stepped(0, 1)] }), {}), PHONE)
  await page.getByLabel('Or since date').fill('2030-01-11')
  await button('Compare').click()
  expect(await page.locator('.since').textContent()).toMatch(
    /41\.4% slower.*ending with aaaaa10.*on Swift then, and on Plod now/,
  )
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390)
})

test('a run can be picked on a chart', async () => {
  await open(renderTrendHtml(trendOf(), {}), { hash: '#open=parse+time' })
  await page.locator('.plot.large').press('ArrowLeft')
  await button('Compare it with now').click()
  expect([await overall(), await page.getByRole('dialog').count()]).toEqual([
    'Since aaaaa28, timings are the same overall',
    0,
  ])
})

test('a commit that has no run is told what would do', async () => {
  await open(renderTrendHtml(trendOf(), {}), { hash: '#since=<img>' })
  expect(await page.locator('.since .warn').textContent()).toMatch(/^No run is of "<img>"\. Give the commit of a run/)
})

test("the page opens with the command's --since, until the reader picks another", async () => {
  await open(renderTrendHtml(withSince(trendOf(), 10, 'v1'), { since: 'v1.2.0' }))
  expect(await overall()).toBe('Since v1.2.0, timings are 41.4% slower overall')
  await page.getByLabel('Since commit').fill('aaaaa22')
  await button('Compare').click()
  expect(await overall()).toBe('Since aaaaa22, timings are the same overall')
})
