// The account of a comparison: whatever gates was either compared, or is counted here with the reason why not.
import { type Account, type Gap, GAPS, type Report, type Row } from '../model/report.ts'
import { caseKey } from '../model/run.ts'

/** A comparison is too coarse to have checked speed if it would pass a typical timing that is this much slower. */
const COARSEST_PERCENT = 50

/**
 * The gaps that do not withhold the tick. A new case cannot have regressed, and a failure that the base branch shares
 * hides no number.
 */
export const HARMLESS_GAPS = new Set<Gap>(['new', 'known-failure'])

/** Why a row was not checked, for a row whose finding does not say. Undefined if it was checked, or does not gate. */
export function gapOf(row: Row, missingVariants: Set<string>): Gap | undefined {
  if (row.informational) return undefined
  if (row.missing) return missingVariants.has(row.variant ?? '') ? 'variant-missing' : 'case-missing'
  if (row.outcome === 'incomparable') return 'incomparable'
  return row.outcome === 'added' && row.evidence !== 'tolerance' ? 'new' : undefined
}

export function accountOf({ rows, summary, missingVariants }: Omit<Report, 'account'>, incomplete: string[]): Account {
  const gaps = new Map<Gap, { cases: Set<string>; metrics: number }>()
  let compared = 0
  for (const row of rows) {
    const why = row.unchecked
    if (why) {
      const gap = gaps.get(why) ?? { cases: new Set(), metrics: 0 }
      gap.cases.add(caseKey(row.case, row.variant))
      gap.metrics++
      gaps.set(why, gap)
    } else if (!row.informational && row.current !== undefined && row.current !== 'skip') compared++
  }

  const unchecked = GAPS.flatMap((why) => {
    const gap = gaps.get(why)
    return gap ? { why, cases: gap.cases.size, metrics: gap.metrics } : []
  })
  const tooCoarse = isTooCoarse(summary)
  const isWhole = incomplete.length === 0 && missingVariants.length === 0
  const checked = compared > 0 && !tooCoarse && isWhole && unchecked.every(({ why }) => HARMLESS_GAPS.has(why))
  return { checked, compared, unchecked, incomplete, tooCoarse }
}

export function isTooCoarse({ detectablePercent = 0 }: { detectablePercent?: number }): boolean {
  return Math.round(detectablePercent) > COARSEST_PERCENT
}
