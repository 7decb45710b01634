// The script of a report in which no row has a profile.
import type { ReportData } from '../page-data.ts'
import { showPage } from './page.ts'
import { reportTable } from './report-table.ts'

showPage((data: ReportData) => reportTable(data))
