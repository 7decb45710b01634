// A report, a backtest or a trend in the format that the command or the library is asked for.
import type { Backtest } from '../history/backtest/result.ts'
import type { Trend } from '../history/trend/result.ts'
import type { Report } from '../model/report.ts'
import { renderBacktestHtml, renderHtml, renderTrendHtml } from './html/index.ts'
import { renderBacktestMarkdown, renderMarkdown, renderTrendMarkdown } from './markdown.ts'
import { renderBacktestText, renderText, renderTrendText, type Terminal } from './text.ts'
import type { TrendOptions } from './views/options.ts'

interface Renderer {
  report: (report: Report, terminal: Terminal) => string
  backtest: (backtest: Backtest, options: TrendOptions & Terminal) => string
  trend: (trend: Trend, options: TrendOptions & Terminal) => string
}

/** The formats that people read. JSON is the same for every result: see json.ts. */
export const RENDERERS: Record<'text' | 'markdown' | 'html', Renderer> = {
  text: { report: renderText, backtest: renderBacktestText, trend: renderTrendText },
  markdown: {
    report: (report) => renderMarkdown(report, { subject: 'local' }),
    backtest: renderBacktestMarkdown,
    trend: renderTrendMarkdown,
  },
  html: {
    report: (report) => renderHtml(report, { subject: 'local' }),
    backtest: renderBacktestHtml,
    trend: renderTrendHtml,
  },
}
