// Opens a page in Chromium, for each test of the file that imports this.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { launchChromium } from '../../scripts/chromium.mjs'

export const PHONE = { viewport: { width: 390, height: 700 } }

const folder = mkdtempSync(join(tmpdir(), 'deltagate-html-'))
let browser, faults
export let page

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
export async function open(html, { hash = '', ...options } = {}) {
  const path = join(folder, 'report.html')
  const url = pathToFileURL(path).href
  writeFileSync(path, html)
  faults = []
  page = await browser.newPage({ offline: true, ...options })
  page.on('pageerror', (error) => faults.push(error.message))
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()))
  page.on('request', (request) => request.url().split('#')[0] === url || faults.push(request.url()))
  await page.goto(url + hash)
  await page.locator('main:not([aria-busy])').waitFor({ state: 'attached' })
}

export const addressed = (key) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key)
export const names = () => page.getByRole('rowheader').allTextContents()
export const openRows = () => page.locator('[aria-expanded=true]').allTextContents()
export const button = (name) => page.getByRole('button', { name, exact: true })

/** Whether all of an element is in the window, without scrolling. */
export async function isInView(locator) {
  const [{ x, y, width, height }, window] = [await locator.boundingBox(), page.viewportSize()]
  return x >= 0 && y >= 0 && x + width <= window.width && y + height <= window.height
}

/** How many pixels of the first chart have the colour of a CSS variable. */
export function pixelsOf(variable, canvases = 'canvas') {
  return page
    .locator(canvases)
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
export async function valuesOf(figure) {
  await figure.getByText('Values').press('Enter')
  return figure.locator('tr').allTextContents()
}
