// A report's numbers are whole and distinct, and nothing pushes its table out of view.
import { describe, expect, test } from 'vitest'
import { render } from '../../src/index.ts'
import { many, report, timing } from '../render/reports.js'
import { button, isInView, names, open, page, PHONE, pixelsOf, valuesOf } from './page.js'

const htmlOf = (rows, more) => render(report(rows, more), 'html')
const legend = () => page.locator('.legend li').allTextContents()
const accuracy = { unit: undefined, metric: 'accuracy', better: 'higher', limit: 0.9995, evidence: 'budget' }
const pairedRow = (outcome, roundPercents, more) =>
  timing('a', outcome, 1, 1 + roundPercents[0] / 100, {
    evidence: 'paired',
    paired: { lowPercent: Math.min(...roundPercents), highPercent: Math.max(...roundPercents), roundPercents },
    ...more,
  })

/** Redraws the first chart, and gives the labels of its value axis with the place where each starts. */
async function axisLabels() {
  await page.evaluate(() => {
    window.labels = []
    CanvasRenderingContext2D.prototype.fillText = function (text, x) {
      if (this.textAlign === 'right') window.labels.push({ text, left: x - this.measureText(text).width })
    }
  })
  await page.emulateMedia({ colorScheme: 'dark' })
  await page.waitForFunction(() => window.labels.length > 0)
  return page.evaluate(() => window.labels)
}

describe('a chart', () => {
  test('has room on its axis for a count of billions', async () => {
    await open(htmlOf([timing('a', 'regressed', 5e9, 5.25e9, { unit: 'instructions', limit: 5.05e9 })]), PHONE)
    const labels = await axisLabels()
    expect(labels.map(({ text }) => text)).toContain('5,200,000,000')
    expect(labels.filter(({ left }) => left < 0)).toEqual([])
  })

  test.each([0.9991, 0.97])('gives a budget of 0.9995 in full beside a value of %d', async (current) => {
    await open(htmlOf([timing('a', 'regressed', 0.97, current, accuracy)]))
    expect(await legend()).toContain('Fails below 0.9995')
    expect(await page.locator('tbody tr').first().textContent()).toMatch(/breaks its budget.*below 0\.9995/)
  })

  test('tells apart values that are close to their limit, in its table and on its axis', async () => {
    await open(htmlOf([timing('a', 'regressed', 0.9998, 0.9991, { ...accuracy, history: many(30, () => 0.9995) })]))
    expect((await valuesOf(page.locator('figure'))).slice(-2)).toEqual(['run 300.9995', 'this run0.9991'])
    expect((await axisLabels()).map(({ text }) => text)).toContain('0.9993')
  })

  test('tells apart three sizes near 1.05 MB', async () => {
    await open(
      htmlOf([timing('a', 'regressed', 1_048_576, 1_051_000, { unit: 'B', limit: 1_049_625, evidence: 'exact' })]),
    )
    expect((await legend()).slice(-2)).toEqual(['Counts as unchanged: 1.048 MB to 1.050 MB', 'Fails above 1.050 MB'])
  })

  test.each([
    ['regressed', 1.05, [40, 41, 39], 'Threshold +5%'],
    ['unchanged', 1.1, [1, 1.2, 0.9], 'Must rule out +10%'],
  ])('of rounds that leave a row %s marks no change and its limit', async (outcome, limit, rounds, label) => {
    await open(htmlOf([pairedRow(outcome, rounds, { limit })]), { hash: '#open=a+time' })
    expect((await legend()).slice(-2)).toEqual(['No change', label])
    await expect.poll(() => pixelsOf('--expected')).toBeGreaterThan(200)
    expect(await pixelsOf('--bad')).toBeGreaterThan(200)
  })
})

test("a phone shows an opened row's limit, even without a chart", async () => {
  await open(htmlOf([timing('a', 'regressed', undefined, 3, { limit: 2, evidence: 'budget' })]), PHONE)
  expect(await isInView(page.locator('dl div', { hasText: 'Fails above2.00 s' }))).toBe(true)
})

describe('the table stays on the first screen', () => {
  test.each([
    [30, false],
    [2, true],
  ])('below %i warnings', async (length, areOpen) => {
    const warnings = many(length, (i) => `${i}.txt has a line that could not be read.`)
    await open(htmlOf([timing('a', 'regressed', 1, 2)], { warnings }))
    expect(await isInView(button('a'))).toBe(true)
    expect(await page.getByText(warnings[0], { exact: true }).isVisible()).toBe(areOpen)
  })

  test.each([{}, PHONE])('with very long names, which the opened row has in full', async (options) => {
    const [id, metric, variant] = ['Case', 'Metric', 'Variant'].map((word) => word.repeat(500))
    await open(htmlOf([timing(id, 'improved', 2, 1, { metric, variant }), timing('b', 'improved', 4, 3)]), options)
    for (const text of ['50% faster', '25% faster']) expect(await isInView(page.getByText(text))).toBe(true)
    await page.locator('[aria-expanded]').first().click()
    expect(await page.locator('dd').allTextContents()).toEqual(expect.arrayContaining([id, metric, variant]))
  })
})

describe('a row without a verdict', () => {
  const undecided = pairedRow('unchanged', [20, -48, 260], { case: 'unsure', unchecked: 'undecided' })
  const rows = [
    timing('slow', 'regressed', 1, 2),
    timing('other', 'incomparable', 1, 5),
    timing('fast', 'improved', 2, 1),
    timing('same', 'unchanged', 1, 1),
    undecided,
  ]

  test('is called undecided, and is listed, sorted and offered right after the findings', async () => {
    await open(htmlOf(rows))
    const worstFirst = ['slow', 'unsure', 'other', 'fast', 'same']
    expect(await names()).toEqual(worstFirst)
    expect(await page.locator('.outcome').nth(1).textContent()).toBe('?undecided')
    expect(await page.getByLabel('Outcome').locator('option').nth(2).textContent()).toBe('undecided (1 row)')
    await button('Outcome').click()
    expect(await names()).toEqual(worstFirst)
  })

  test('shows both ends of a lopsided interval', async () => {
    await open(htmlOf([undecided]))
    expect(await page.locator('tbody tr').first().textContent()).toContain('20% slower (48% faster to 260% slower)')
    expect(await legend()).toContain('95% interval: −48% to +260%')
  })

  test('has no change to show or sort by if it is not comparable', async () => {
    await open(htmlOf(rows))
    expect(await page.locator('tr', { has: button('other') }).textContent()).not.toContain('%')
    await button('Change').click()
    expect((await names()).at(-1)).toBe('other')
  })
})
