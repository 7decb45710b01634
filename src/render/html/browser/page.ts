// What every page's script does first.
import type { Payload } from '../page-data.ts'
import { button, element, isNarrow } from './dom.ts'

/** Builds the page's content from the data that unpack.ts gave its script. */
export function showPage<Data extends Payload['data']>(contentOf: (data: Data) => HTMLElement): void {
  const { data } = document.currentScript as HTMLScriptElement & { data: Data }
  if (data.rows.length > 0) {
    // A phone's first screen is for the findings, so only a fold with a table of them stays open.
    const folds = isNarrow() ? document.querySelectorAll('details') : []
    for (const fold of folds) fold.open &&= fold.querySelector('table') !== null
    document.querySelector('main')!.append(contentOf(data))
  }
  for (const block of document.querySelectorAll('pre')) block.after(copyButton(block))
}

/** Where the clipboard is refused, the text is left selected. */
function copyButton(block: HTMLElement): HTMLElement {
  const said = element('span', { 'aria-live': 'polite', class: 'quiet' })
  const copy = async (): Promise<void> => navigator.clipboard.writeText(block.textContent)
  const copies = button('Copy', () => {
    getSelection()?.selectAllChildren(block)
    copy().then(
      () => (said.textContent = ' Copied.'),
      () => (said.textContent = ' Selected: now copy it.'),
    )
  })
  return element('p', {}, copies, said)
}
