// What every page's script does first.
import type { Payload } from '../page-data.ts'
import { button, element, isNarrow } from './dom.ts'

/** The share of the window's height that an open fold of the header may take. */
const TALLEST_FOLD = 0.25

/** Builds the page's content from the data that unpack.ts gave its script. */
export function showPage<Data extends Payload['data']>(contentOf: (data: Data) => HTMLElement): void {
  const { data } = document.currentScript as HTMLScriptElement & { data: Data }
  if (data.rows.length > 0) {
    closeTallFolds()
    document.querySelector('main')!.append(contentOf(data))
  }
  for (const block of document.querySelectorAll('pre')) block.after(copyButton(block))
}

/** Keeps the first screen for the findings. A fold with a table of findings stays open, and on a phone no other does. */
function closeTallFolds(): void {
  const tallest = isNarrow() ? 0 : innerHeight * TALLEST_FOLD
  for (const fold of document.querySelectorAll('details')) {
    fold.open &&= fold.querySelector('table') !== null || fold.offsetHeight <= tallest
  }
}

/** A button that control a block's text. If the browser refuses the clipboard, the text is left selected. */
function copyButton(block: HTMLElement): HTMLElement {
  const status = element('span', { 'aria-live': 'polite', class: 'quiet' })
  const copy = async (): Promise<void> => navigator.clipboard.writeText(block.textContent)
  const control = button('Copy', () => {
    getSelection()?.selectAllChildren(block)
    copy().then(
      () => (status.textContent = ' Copied.'),
      () => (status.textContent = ' Selected: now copy it.'),
    )
  })
  return element('p', {}, control, status)
}
