// The pages' script: builds a table, or the trend's charts, from the page's data.
import type { PageData } from '../page-data.ts'
import { backtestTable } from './backtest-table.ts'
import { element, isNarrow } from './dom.ts'
import { reportTable } from './report-table.ts'
import { trendPage } from './trend-page.ts'

const data: PageData = JSON.parse(document.querySelector('#data')!.textContent)
if (data.rows.length > 0) document.querySelector('main')!.append(contentOf(data))

// A phone's first screen is for the findings.
if (isNarrow() && data.rows.length > 0) for (const fold of document.querySelectorAll('details')) fold.open = false
for (const block of document.querySelectorAll('pre')) block.after(copyButton(block))

function contentOf(page: PageData): HTMLElement {
  if (page.kind === 'trend') return trendPage(page)
  return page.kind === 'report' ? reportTable(page) : backtestTable(page)
}

/** Where the clipboard is refused, the text is left selected. */
function copyButton(block: HTMLElement): HTMLElement {
  const button = element('button', { class: 'more' }, 'Copy')
  const said = element('span', { 'aria-live': 'polite', class: 'quiet' })
  const copy = async (): Promise<void> => navigator.clipboard.writeText(block.textContent)
  button.addEventListener('click', () => {
    getSelection()?.selectAllChildren(block)
    copy().then(
      () => (said.textContent = ' Copied.'),
      () => (said.textContent = ' Selected: now copy it.'),
    )
  })
  return element('p', {}, button, said)
}
