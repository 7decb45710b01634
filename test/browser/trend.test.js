import { expect, test } from 'vitest'
import { addressed, button, open, page, PHONE, pixelsOf } from './page.js'
import { renderTrendHtml } from '../../src/render/html/index.ts'
import { change, commitOf, history, REPOSITORY, trendOfValues } from '../render/trends.js'

const htmlOf = (trend, options) => renderTrendHtml(trend, { repositoryUrl: REPOSITORY, ...options })
const pageOf = (...names) => htmlOf(history(...names))
const flat = (value, length = 30) => Array.from({ length }, () => value)
const stepped = (before, after) => [...flat(before, 20), ...flat(after, 10)]

const cards = () => page.locator('.card .name').allTextContents()
const spanInAddress = () => ['from', 'to'].map(addressed)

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
  const { x, y, width } = await page.locator('dialog .overlay').boundingBox()
  await page.mouse.move(x + width / 2, y + 50)
  await page.mouse.down()
  await page.mouse.move(x + width * 0.75, y + 50, { steps: 3 })
  await page.mouse.up()
  expect(spanInAddress()).toEqual(['aaaaa30', 'aaaaa44'])
  await page.keyboard.press('Escape')
  await button('Last 30').click()
  expect(spanInAddress()).toEqual(['aaaaa30', null])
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

test('a link shows the same commits after older runs have left the history', async () => {
  const runs = history().runs.slice(10)
  await open(htmlOf({ ...trendOfValues({ a: flat(1, 50) }), runs }), { hash: '#open=a+time&from=aaaaa30&to=aaaaa44' })
  for (const [key, commit] of [
    ['Home', 'aaaaa30'],
    ['End', 'aaaaa44'],
  ]) {
    await page.locator('.plot.large').press(key)
    expect(await page.locator('.readout').textContent()).toContain(commit)
  }
})

test('the runs of one commit can be told apart in a link', async () => {
  const trend = trendOfValues({ a: flat(1, 40) })
  await open(htmlOf({ ...trend, runs: trend.runs.map((run, i) => ({ ...run, commit: commitOf(i >> 2) })) }))
  await button('Last 30').click()
  expect([addressed('from'), await page.locator('[aria-pressed=true]').textContent()]).toEqual(['aaaaaa2.3', 'Last 30'])
})

test('zooming stays around the period in view, and that period can be moved', async () => {
  await open(pageOf(), { hash: '#open=io/read+time&from=aaaaa10&to=aaaaa29' })
  for (const [name, span] of [
    ['Zoom in', ['aaaaa15', 'aaaaa24']],
    ['Zoom out', ['aaaaa10', 'aaaaa29']],
    ['Later', ['aaaaa20', 'aaaaa39']],
    ['Earlier', ['aaaaa10', 'aaaaa29']],
  ]) {
    await button(name).click()
    expect(spanInAddress()).toEqual(span)
  }
})

test('a finger reads a run with a tap, and zooms with a drag', async () => {
  await open(pageOf(), { hash: '#open=io/read+time', ...PHONE, hasTouch: true })
  const { x, y, width } = await page.locator('dialog .overlay').boundingBox()
  const at = (run) => ({ x: x + (width * (run + 0.5)) / 60, y: y + 50 })
  await page.touchscreen.tap(at(20).x, at(20).y)
  await expect.poll(() => page.locator('.readout').textContent()).toContain('aaaaa20')
  expect(spanInAddress()).toEqual([null, null])

  const session = await page.context().newCDPSession(page)
  const touch = (type, ...runs) => session.send('Input.dispatchTouchEvent', { type, touchPoints: runs.map(at) })
  await touch('touchStart', 29.5)
  for (const run of [35, 40, 44.5]) await touch('touchMove', run)
  await touch('touchEnd')
  await expect.poll(spanInAddress).toEqual(['aaaaa30', 'aaaaa44'])
})

test("the keyboard's position is marked on the chart", async () => {
  await open(htmlOf(trendOfValues({ a: stepped(1, 2) })), { hash: '#open=a+time' })
  const chart = await page.locator('dialog .overlay').boundingBox()
  const marked = async () => {
    const { x, y, width, height } = await page.locator('.pointed span').boundingBox()
    const run = Math.floor((30 * (x + width / 2 - chart.x)) / chart.width)
    return [run, y + height / 2 < chart.y + chart.height / 2 ? 'high' : 'low']
  }
  expect(await marked()).toEqual([29, 'high'])
  for (const key of ['Home', 'ArrowRight']) await page.keyboard.press(key)
  expect(await marked()).toEqual([1, 'low'])
})

test('a removed benchmark is marked and comes last, even if it changed last', async () => {
  const values = {
    gone: stepped(1, 2).slice(0, 28),
    kept: flat(1),
    weekly: flat(1, 29).map((v, i) => (i % 7 ? null : v)),
  }
  await open(htmlOf(trendOfValues(values, { changes: [change('gone', 20)] })))
  expect(await cards()).toEqual(['kept', 'weekly', 'gone'])
  expect(await page.locator('.card', { hasText: 'removed' }).allTextContents()).toEqual([
    expect.stringMatching(/^gone.*removed after 2030-01-28/),
  ])
})

test("a change of the whole suite is never shown as a metric's own", async () => {
  const suite = change('*', 20, { outcome: 'improved', changePercent: -25, baseline: undefined, current: undefined })
  await open(htmlOf(trendOfValues({ tripled: stepped(1, 3) }, { changes: [suite] })))
  expect(await page.locator('.events li').textContent()).toContain('typically 25% faster Whole suite')
  expect(await page.locator('.card').textContent()).not.toContain('faster')
  expect([await pixelsOf('--good'), (await pixelsOf('--expected')) > 0]).toEqual([0, true])
  await page.locator('.card').click()
  expect(await page.locator('.changes').textContent()).toMatch(/^The whole suite became typically 25% faster at/)
})

test("doubt about the commit, and the machine's share, are shown wherever the change is", async () => {
  const doubted = change('a', 20, { lastBefore: 16, firstAfter: 22, changePercent: 25, machinePercent: 60 })
  await open(htmlOf(trendOfValues({ a: stepped(1, 2), b: stepped(1, 2) }, { changes: [doubted, change('b', 20)] })))
  const tinted = (canvas) =>
    canvas
      .getContext('2d')
      .getImageData(0, 0, canvas.width, canvas.height)
      .data.filter((alpha, i) => i % 4 === 3 && alpha === 38).length
  const canvases = page.locator('.card canvas')
  expect((await canvases.nth(0).evaluate(tinted)) - (await canvases.nth(1).evaluate(tinted))).toBeGreaterThan(2000)
  await page.locator('.card').first().click()
  for (const part of ['.events', '.card', '.changes'].map((selector) => page.locator(selector).first())) {
    expect(await part.textContent()).toContain('or elsewhere in aaaaa16...aaaaa22')
    expect(await part.textContent()).toContain('not counting the machine, which was 60% slower')
  }
  const links = page.locator(`a[href="${REPOSITORY}/compare/${commitOf(16)}...${commitOf(22)}"]`)
  expect(await links.count()).toBe(2)
})

test('a commit that moved a hundred cases takes a few lines', async () => {
  const ids = Array.from({ length: 100 }, (_, i) => `case${i}`)
  const values = Object.fromEntries(ids.map((id) => [id, stepped(1, 2)]))
  await open(htmlOf(trendOfValues(values, { changes: ids.map((id) => change(id, 20)) })))
  expect(await page.locator('.events .outcome').count()).toBe(3)
  await page.getByText('97 more changes: 97 regressed').click()
  expect(await page.locator('.events .outcome').count()).toBe(100)
})
