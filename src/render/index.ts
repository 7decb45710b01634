// A report or a backtest in the format that the command or the library is asked for.
import type { Backtest } from '../history/backtest/result.ts'
import type { Report } from '../model/report.ts'
import { renderBacktestHtml, renderHtml } from './html/index.ts'
import { renderBacktestMarkdown, renderMarkdown } from './markdown.ts'
import { renderBacktestText, renderText, type Terminal } from './text.ts'

interface Renderer {
  report: (report: Report, terminal: Terminal) => string
  backtest: (backtest: Backtest, terminal: Terminal) => string
}

/** The formats that people read. JSON is the same for every result: see json.ts. */
export const RENDERERS: Record<'text' | 'markdown' | 'html', Renderer> = {
  text: { report: renderText, backtest: renderBacktestText },
  markdown: { report: (report) => renderMarkdown(report, { subject: 'local' }), backtest: renderBacktestMarkdown },
  html: { report: renderHtml, backtest: renderBacktestHtml },
}
