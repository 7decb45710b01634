import { describe, expect, test } from 'vitest'
import { render } from '../../src/index.ts'
import { payloadOf } from '../render/page-data.js'
import { many, report, timing } from '../render/reports.js'
import { button, open, page } from './page.js'
import { call, largeRow, LEXER, parserRow, profiledRow } from './profiles.js'

const SMALL_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true }

const htmlOf = (...rows) => render(report(rows), 'html')
const frame = (name) => page.getByRole('treeitem', { name })
const selectedName = async () => (await page.locator('.selected-call .function').textContent()).replace(/^\d/, '')
const selectedFacts = () => page.locator('.selected-call dd').allTextContents()
const widthOf = async (name) => {
  const [part, whole] = await Promise.all([frame(name), page.getByRole('tree')].map((each) => each.boundingBox()))
  return part.width / whole.width
}

describe('the causes', () => {
  test('give the function, its line, its share and whether the change edits it', async () => {
    await open(htmlOf({ ...parserRow, profile: undefined }))
    expect(await page.locator('.causes li').allTextContents()).toEqual([
      `1${LEXER}internal/parser/lexer.go:88 · 88% of the extra time · this change edits it`,
      '2parser.buildTreeinternal/parser/tree.go:12 · 25% of the extra time · this change does not edit it',
    ])
    expect(await page.locator('.causes').textContent()).toContain('shares can overlap')
  })

  test.each([
    ['even', 'spread evenly'],
    ['waiting', 'the case waits'],
    ['outside', "outside the project's own code"],
    ['unclear', 'could not tell where'],
    ['causes', 'could not tell where'],
  ])('are replaced by words when there are none and the answer is %s', async (answer, words) => {
    await open(htmlOf(profiledRow(parserRow.profile.calls.slice(0, 3), { answer })))
    expect(await page.locator('.panel').textContent()).toContain(words)
    expect(await page.getByRole('treeitem').count()).toBe(3)
  })
})

describe('a flame graph', () => {
  test('is as wide as the current times, and opens on the first cause', async () => {
    await open(htmlOf(parserRow))
    expect(await widthOf('nextToken')).toBeCloseTo(7 / 14)
    expect(await widthOf('MustCompile')).toBeCloseTo(4.2 / 14)
    expect(await selectedName()).toBe(LEXER)
    expect(await selectedFacts()).toEqual(['3.50 ms', '7.00 ms', '88% of the extra time', 'internal/parser/lexer.go'])
    await frame('mallocgc').click()
    expect(await selectedFacts()).toEqual([
      '2.00 ms',
      '1.50 ms',
      expect.stringMatching(/^faster: it offsets 1[23]% of the extra time$/),
      'outside the project',
    ])
    await button('Cause 2').click()
    expect(await selectedName()).toBe('parser.buildTree')
  })

  test.each(['light', 'dark'])('tells calls apart by signs and type as well as %s colours', async (colorScheme) => {
    await open(htmlOf(parserRow), { colorScheme })
    const lookOf = (name) =>
      frame(name).evaluate((node) => {
        const { backgroundColor, fontStyle } = getComputedStyle(node)
        return { text: node.textContent, fontStyle, backgroundColor }
      })
    const looks = await Promise.all(['nextToken', 'mallocgc', 'gcBgMarkWorker'].map(lookOf))
    expect(looks).toMatchObject([
      { text: '1▲parser.(*Lexer).nextToken', fontStyle: 'normal' },
      { text: '▼runtime.mallocgc', fontStyle: 'italic' },
      { text: 'runtime.gcBgMarkWorker', fontStyle: 'italic' },
    ])
    expect(new Set(looks.map(({ backgroundColor }) => backgroundColor)).size).toBe(3)
  })

  test("counts the calls that vanished, and shows them at the baseline's widths", async () => {
    await open(htmlOf(parserRow))
    expect(await page.locator('.unseen').textContent()).toContain('1 call was seen only in the baseline')
    await frame('MustCompile').dblclick()
    await page.getByRole('group', { name: 'Widths' }).getByText('Baseline').click()
    expect(await selectedName()).toBe(LEXER)
    expect(await widthOf('cachedPattern')).toBeCloseTo(0.7 / 3.5)
    expect(await page.locator('.unseen').textContent()).toContain('1 call was seen only in this run')
  })

  test('is one stop for Tab, moves by arrows, zooms by Enter and shows all by Escape', async () => {
    await open(htmlOf(parserRow))
    await button('Cause 2').press('Tab')
    const after = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key)
      return (await page.locator(':focus').getAttribute('aria-label')).split('\n')[0]
    }
    expect(await after()).toBe(LEXER)
    expect(await after('ArrowRight', 'ArrowRight')).toBe('parser.buildTree')
    expect(await after('ArrowDown', 'ArrowLeft')).toBe('regexp.MustCompile')
    expect(await after('ArrowUp', 'Enter', 'ArrowRight')).toBe(LEXER)
    expect([await widthOf('nextToken'), await frame('buildTree').count()]).toEqual([1, 0])
    expect(await after('Escape', 'ArrowRight')).toBe('parser.buildTree')
    await page.keyboard.press('Tab')
    expect(await page.locator('.frame:focus').count()).toBe(0)
  })

  test('of 500 calls fits a phone, shows a cause 60 deep, and zooms by taps', async () => {
    await open(htmlOf(largeRow()), SMALL_PHONE)
    expect(await page.getByRole('treeitem').count()).toBe(500)
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)
    const isCauseInView = async () => {
      const [cause, box] = await Promise.all(['.cause', '.viewport'].map((each) => page.locator(each).boundingBox()))
      return cause.y >= box.y && cause.y + cause.height <= box.y + box.height
    }
    await expect.poll(isCauseInView).toBe(true)
    await frame('at58(').tap()
    expect(await selectedName()).toMatch(/^std::__detail::_Map_base<.*const&\) const$/)
    expect(await frame('at58(').textContent()).toBe('▲std::__detail::_Map_base::at58')
    await button('Zoom in').tap()
    expect(await widthOf('at58(')).toBe(1)
  })

  test('shows names and files as text', async () => {
    const text = '</script><img src=x onerror=alert(1)>\u202e'
    const causes = [{ function: text, file: text, line: 1, percent: 100 }]
    await open(htmlOf(profiledRow([call(0, '__proto__', 1, 2), call(1, text, 1, 2, text)], { causes })))
    expect(await selectedName()).toBe(text.replace('\u202e', '�'))
    expect(await page.locator('img').count()).toBe(0)
  })

  const huge = { ...call(1, 'huge', 0, 0), current: 1e308 }
  test.each([
    ['no calls', [], 0],
    ['only zeros', [call(0, 'a', 0, 0), call(1, 'b', 0, 0)], 0],
    ['no current time', [call(0, 'a', 2, 0), call(1, 'b', 1, 0)], 2],
    ['no slowdown', [call(0, 'a', 2, 2), call(1, 'b', 1, 2)], 2],
    ['depths that jump', [call(7, 'a', 1, 2), call(400, 'b', 1, 1), call(0, 'c', 1, 1), call(0, '', 1, 1)], 4],
    ['callees that exceed their caller', [call(0, 'a', 0, 0), call(1, 'b', 5, 9), call(1, 'c', 5, 9)], 3],
    ['sums that overflow', [{ ...call(0, 'a', 0, 0), current: Number.MIN_VALUE }, huge, huge], 3],
    ['one chain of 500', many(500, (depth) => call(depth, 'f', 1, 2)), 500],
  ])('survives %s', async (_, calls, drawn) => {
    await open(htmlOf(profiledRow(calls, { causes: parserRow.causes })))
    const frames = page.getByRole('treeitem')
    expect(await frames.count()).toBe(drawn)
    if (drawn > 0) for (const key of ['ArrowDown', 'Enter', 'ArrowRight', 'Escape']) await frames.first().press(key)
    const outside = await frames.evaluateAll((all) =>
      all.filter((each) => each.offsetLeft + each.offsetWidth > each.parentElement.offsetWidth + 1),
    )
    expect(outside).toEqual([])
    expect(await page.locator('.panel').innerHTML()).not.toMatch(/NaN|Infinity|undefined/)
  })

  test('gives a call that grew by more than the case no more than all of the extra time', async () => {
    await open(htmlOf(profiledRow([call(0, 'a', 10, 14), call(1, 'b', 1, 6)])))
    await frame(/^b/).click()
    expect(await selectedFacts()).toContain('100% of the extra time')
  })

  test('has rounded times, and shares that rounding did not move', async () => {
    const html = htmlOf(profiledRow([call(0, 'a', 10.00449, 10.10551), call(1, 'b', 1, 1.050512345)]))
    expect(payloadOf(html).data.rows[0].profile.calls[1].current).toBe(0.001051)
    await open(html)
    await frame(/^b/).click()
    expect(await selectedFacts()).toContain('50% of the extra time')
  })

  test('is left out of a page without a profile, script and style alike', async () => {
    const html = htmlOf(timing('a', 'regressed', 1, 2, { causes: parserRow.causes }))
    const { script, style } = payloadOf(html)
    expect(script + style).not.toMatch(/flame/i)
    await open(html)
    expect(await page.locator('.causes li').count()).toBe(2)
  })
})
