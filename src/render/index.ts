// A report, a backtest or a trend in the format that the command or the library is asked for.
import type { Backtest } from '../history/backtest/result.ts'
import type { Trend } from '../history/trend/result.ts'
import type { Report } from '../model/report.ts'
import { renderBacktestHtml, renderHtml, renderTrendHtml } from './html/index.ts'
import { renderBacktestMarkdown, renderMarkdown, renderTrendMarkdown } from './markdown.ts'
import { renderBacktestText, renderText, renderTrendText, type Terminal } from './text.ts'
import type { ReportOptions, TrendOptions } from './views/options.ts'

interface Renderer {
  report: (report: Report, options: Terminal & Pick<ReportOptions, 'run'>) => string
  backtest: (backtest: Backtest, options: TrendOptions & Terminal) => string
  trend: (trend: Trend, options: TrendOptions & Terminal) => string
}

/** The formats that people read. JSON is the same for every result: see json.ts. */
export const RENDERERS: Record<'text' | 'markdown' | 'html', Renderer> = {
  text: { report: renderText, backtest: renderBacktestText, trend: renderTrendText },
  markdown: {
    report: (report, { run }) => renderMarkdown(report, { subject: 'local', run }),
    backtest: renderBacktestMarkdown,
    trend: renderTrendMarkdown,
  },
  html: {
    report: (report, { run }) => renderHtml(report, { subject: 'local', run }),
    backtest: renderBacktestHtml,
    trend: renderTrendHtml,
  },
}
