import type { Backtest } from '../../model/backtest.ts'
import type { Report } from '../../model/report.ts'
import { backtestDocument } from '../views/backtest.ts'
import { type Inspection, inspectionDocument } from '../views/inspection.ts'
import type { Room } from '../views/options.ts'
import { reportDocument } from '../views/report.ts'
import { documentText, type TextOptions } from './document.ts'

export function renderText(report: Report, options: TextOptions): string {
  return documentText(reportDocument(report, { subject: 'local' }, roomIn(options)), options)
}

export function renderInspectionText(inspection: Inspection, options: TextOptions): string {
  return documentText(inspectionDocument(inspection, roomIn(options)), options)
}

export function renderBacktestText(backtest: Backtest, options: TextOptions): string {
  return documentText(backtestDocument(backtest, roomIn(options)), options)
}

function roomIn({ columns }: TextOptions): Room {
  // The figures beside an id take about 70 columns.
  const idLength = columns ? Math.max(32, columns - 70) : 120
  return { openRows: 30, mostRows: 30, idLength, cleanRows: 30 }
}
