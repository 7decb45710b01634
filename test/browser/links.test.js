// The address of a report's page, and the rows that it opens.
import { expect, test } from 'vitest'
import { render } from '../../src/index.ts'
import { many, report, timing } from '../render/reports.js'
import { button, isInView, names, open, openRows, page, PHONE } from './page.js'

const history = many(30, () => 1)
/** The first row regressed and opens by itself. */
const htmlOf = (rows) =>
  render(
    report(
      many(rows, (i) =>
        timing(`c${i}`, i ? 'unchanged' : 'regressed', 1, i ? 1 : 2, i < 100 && { history, currentSamples: [1, 2] }),
      ),
    ),
    'html',
  )
const hash = () => new URL(page.url()).hash
const statusText = () => page.getByRole('status').textContent()

test('the row that opens by itself stays out of the address, and can be closed', async () => {
  await open(htmlOf(5))
  await button('c3').click()
  expect([hash(), await openRows()]).toEqual(['#open=c3+time', ['c0', 'c3']])
  await button('c0').click()
  expect([hash(), await openRows()]).toEqual(['#open=c3+time', ['c3']])
  await button('c0').click()
  expect(hash()).toBe('#open=c3+time&open=c0+time')
})

test.each([1500, 10_000])('an open row keeps its place among %i, and typing draws one page', async (rows) => {
  await open(htmlOf(rows))
  await button('c1').click()
  await button('Case').dblclick()
  await page.getByLabel('Filter').fill('c')
  expect(await names()).toEqual(many(100, (i) => `c${rows - 1 - i}`))
})

test('a link shows the name of the row opened last, on a phone too', async () => {
  await open(htmlOf(80), { hash: '#open=c70+time&open=c40+time', ...PHONE })
  await expect.poll(() => isInView(button('c40'))).toBe(true)
  expect(await openRows()).toEqual(['c40', 'c70'])
})

test('a link that is pasted into an open page scrolls to its row', async () => {
  await open(htmlOf(500), PHONE)
  await page.goto(`${page.url()}#open=c450+time`)
  await expect.poll(openRows).toEqual(['c450'])
  await expect.poll(() => isInView(button('c450'))).toBe(true)
})

test('a link to a far row shows its page, from which both neighbours can be reached', async () => {
  await open(htmlOf(5000), { hash: '#open=c4550+time' })
  expect([await openRows(), await statusText()]).toEqual([['c4550'], 'Showing 4,501 to 4,600 of 5,000 rows'])
  await button('Show earlier rows').click()
  await button('Show more').click()
  expect(await names()).toEqual(many(300, (i) => `c${4400 + i}`))
})

test('a link to a row that is gone shows the first page', async () => {
  await open(htmlOf(5), { hash: '#open=gone+time' })
  expect([await openRows(), await statusText()]).toEqual([[], 'Showing 5 of 5 rows'])
})
