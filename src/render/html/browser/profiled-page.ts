// The script of a report in which some row has a profile. Only this script holds the flame graph.
import type { ReportData } from '../page-data.ts'
import { flameGraph } from './flame/graph.ts'
import { showPage } from './page.ts'
import { reportTable } from './report-table.ts'

showPage((data: ReportData) => reportTable(data, flameGraph))
