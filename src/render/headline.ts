import type { Report } from '../model/report.ts'
import { plainText } from './document.ts'
import { clip, printable } from './printable.ts'
import { findingsOf } from './views/findings.ts'
import { titleOf } from './views/title.ts'

const LONGEST_HEADLINE = 250

/** The verdict on one plain line, for a check's title or a log. */
export function headline(report: Report): string {
  return clip(printable(plainText(titleOf(report, findingsOf(report)).title)), LONGEST_HEADLINE)
}
