import { describe, expect, test } from 'vitest'
import { compare, render } from '../../src/index.ts'
import { renderHtml as renderFor } from '../../src/render/html/index.ts'
import { emptyReport, many, report, status, suite, timing } from '../render/reports.js'
import { run } from '../support/runs.js'
import { button, names, open, openRows, page, PHONE, pixelsOf, valuesOf } from './page.js'

const renderHtml = (given) => render(given, 'html')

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
    expect(await past.locator('.legend').textContent()).toContain(
      'Noise band: 10.9 ms to 13.2 msExpected 12.0 msFails above 13.2 ms',
    )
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
    expect(await rounds.locator('.legend').textContent()).toMatch(/95% interval: \+8% to \+12%/)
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

describe('the address', () => {
  test('holds the filters, the order and the open rows, and a link restores them', async () => {
    await open(renderHtml(mixed))
    await page.getByLabel('Filter').fill('gemm')
    await page.getByLabel('Area').selectOption('speed')
    await button('Change').dblclick()
    await button('gemm/128').click()
    await button('gemm/64').click()
    const { hash } = new URL(page.url())
    await page.close()
    await open(renderHtml(mixed), { hash })
    expect([await names(), await openRows(), await page.getByLabel('Area').inputValue()]).toEqual([
      ['gemm/64', 'gemm/128'],
      ['gemm/64'],
      'speed',
    ])
  })

  test('Back shows the filters that it applies', async () => {
    await open(renderHtml(mixed))
    await page.getByLabel('Outcome').selectOption('improved')
    await page.getByLabel('Filter').pressSequentially('serve')
    await page.goBack()
    await expect.poll(names).toEqual(['gemm/64'])
    expect(await page.getByLabel('Filter').inputValue()).toBe('')
    await page.goBack()
    await expect.poll(names).toHaveLength(4)
    expect(await page.getByLabel('Outcome').inputValue()).toBe('')
  })

  test('sorting and typing leave a row open', async () => {
    await open(renderHtml(mixed))
    await button('serve').click()
    await button('Case').click()
    await page.getByLabel('Filter').fill('e')
    expect(await openRows()).toEqual(['gemm/128', 'serve'])
  })
})

test("on a phone, the first screen has a case's name and its change, whatever the warnings", async () => {
  const name = 'example.org/a/long/package/BenchmarkWithALongName/size=1024'
  await open(
    renderHtml(
      report([timing(name, 'regressed', 1, 2, { variant: 'linux-arm64' })], {
        warnings: many(5, () => 'A long warning. '.repeat(20)),
      }),
    ),
    PHONE,
  )
  for (const part of [button(name), page.locator('td', { hasText: '100% slower' })]) {
    const { x, y, width, height } = await part.boundingBox()
    expect([x >= 0, x + width <= 390, y + height <= 700]).toEqual([true, true, true])
  }
  expect(await page.getByText('5 warnings').isVisible()).toBe(true)
})

test('sorting by change puts first the regressions that have no percentage', async () => {
  await open(
    renderHtml(
      report([
        timing('slow', 'regressed', 1, 9),
        status('broken', 'regressed', 'pass', 'fail'),
        timing('fast', 'improved', 2, 1),
      ]),
    ),
  )
  await button('Change').click()
  expect(await names()).toEqual(['broken', 'slow', 'fast'])
})

test('one group can be picked', async () => {
  await open(
    renderHtml(report(['pkg/io/read', 'pkg/io/write', 'pkg/net/io'].map((id) => timing(id, 'unchanged', 1, 1)))),
  )
  await page.getByLabel('Group').selectOption('io')
  expect(await names()).toEqual(['pkg/io/read', 'pkg/io/write'])
})

test('a failed test has its history, and its message has no colour codes', async () => {
  const past = ['pass', 'fail', 'pass', 'pass'].map((each, i) => run({ t: { status: each } }, { commit: `abc${i}` }))
  const current = run({ t: { status: 'fail', message: '\x1b[31mexpected\x1b[0m 2\n  got 3' } })
  await open(renderHtml(compare({ current, baseline: past.at(-1), history: past.slice(0, -1) })))
  expect(await page.locator('.reason').textContent()).toContain('expected 2\n  got 3')
  expect(await page.locator('figure').textContent()).toBe(
    'History✔✖✔✔It passed in 3 of 4 base-branch runs, and last failed in abc1.',
  )
})

test('on mixed hardware the expected value is drawn, and the change is told against it too', async () => {
  await open(
    renderHtml(
      report([timing('a', 'regressed', 1, 3, { history: many(30, (i) => 1 + (i % 2)), expected: 2, limit: 2.3 })]),
    ),
  )
  expect(await page.locator('td', { hasText: '200% slower' }).textContent()).toContain('50% slower than expected')
  expect(await page.locator('.panel').textContent()).toContain('machines like this one give 2.00 s')
  await expect.poll(() => pixelsOf('--expected')).toBeGreaterThan(200)
})

test("it has the comment's next steps", async () => {
  await open(renderFor(mixed, { acceptLabel: 'meant', reproduce: 'deltagate run make' }))
  expect(await page.locator('header li').allTextContents()).toEqual([
    expect.stringContaining('To find the cause'),
    "To reproduce locally, with your workflow's commands filled in: deltagate run make",
    'Intended? A maintainer can add the label meant.',
    expect.stringContaining('Too strict?'),
  ])
})
