import type { Backtest } from '../../history/backtest/result.ts'
import type { Report } from '../../model/report.ts'
import { backtestDocument } from '../views/backtest.ts'
import type { ReportOptions, Room } from '../views/options.ts'
import { reportDocument } from '../views/report.ts'
import { documentMarkdown } from './document.ts'

const ROOM: Room = { openRows: 10, mostRows: 100, cleanRows: 0, idLength: 56 }

export interface MarkdownOptions extends ReportOptions {
  /** The most UTF-8 bytes to write. Default: no limit. */
  maxBytes?: number
}

/** The comment, the check's summary and the job summary. */
export function renderMarkdown(report: Report, options: MarkdownOptions = {}): string {
  return documentMarkdown(reportDocument(report, options, ROOM), options.maxBytes ?? Infinity)
}

export function renderBacktestMarkdown(backtest: Backtest): string {
  return documentMarkdown(backtestDocument(backtest, { ...ROOM, openRows: 20 }), Infinity)
}
