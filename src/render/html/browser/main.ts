// The HTML report's script: builds the table from the page's data.
import type { PageData } from '../page-data.ts'
import { backtestTable } from './backtest-table.ts'
import { reportTable } from './report-table.ts'

const data: PageData = JSON.parse(document.querySelector('#data')!.textContent)
if (data.rows.length > 0)
  document.querySelector('main')!.append(data.kind === 'report' ? reportTable(data) : backtestTable(data))
