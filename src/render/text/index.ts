import type { Backtest } from '../../history/backtest/result.ts'
import type { Report } from '../../model/report.ts'
import { backtestDocument } from '../views/backtest.ts'
import { type Inspection, inspectionDocument } from '../views/inspection.ts'
import type { Room } from '../views/options.ts'
import { reportDocument } from '../views/report.ts'
import { documentText, type TextOptions } from './document.ts'

/** A terminal cannot fold, so what a comment folds is cut short. */
const MINOR_ROWS = 10
const SCREEN_LINES = 40

/** The verdict is repeated at the end if it may have scrolled out of sight. */
export function renderText(report: Report, options: TextOptions): string {
  const document = reportDocument(report, { subject: 'local' }, roomIn(options, MINOR_ROWS))
  const text = documentText(document, options)
  const lines = text.split('\n')
  return lines.length > SCREEN_LINES ? `${text}\n${lines[0]}\n` : text
}

export function renderInspectionText(inspection: Inspection, options: TextOptions): string {
  return documentText(inspectionDocument(inspection, roomIn(options)), options)
}

export function renderBacktestText(backtest: Backtest, options: TextOptions): string {
  return documentText(backtestDocument(backtest, roomIn(options)), options)
}

function roomIn({ columns }: TextOptions, mostRows = 40): Room {
  // The figures beside an id take about 70 columns.
  const idLength = columns ? Math.max(32, columns - 70) : 120
  return { openRows: 40, mostRows, cleanRows: 40, idLength }
}
