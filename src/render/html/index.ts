import type { Report } from '../../model/report.ts'
import { plainText } from '../document.ts'
import { reportDocument } from '../views/report.ts'
import { blockHtml, escapeHtml, phraseHtml } from './markup.ts'

/** One self-contained page. */
export function renderHtml(report: Report): string {
  const { title, blocks } = reportDocument(
    report,
    { subject: 'local' },
    { openRows: 500, mostRows: 500, idLength: 200, cleanRows: 500 },
  )
  return `<!doctype html><meta charset="utf-8"><title>${escapeHtml(plainText(title))}</title><h1>${phraseHtml(title)}</h1>${blocks.map(blockHtml).join('')}\n`
}
