// The rules that would let a regression pass, for a backtest's false alarms and for a report's advice.
import { groupBy } from '../model/collections.ts'
import { globFor } from '../model/glob.ts'
import type { Row } from '../model/report.ts'
import type { Rule } from '../model/settings.ts'

/** A threshold is the change times this, raised to the next step: 33% slower gives 36.3%, and so 40%. */
const HEADROOM = 1.1
const STEP_PERCENT = 5

/**
 * The narrowest rules that let these regressions of single cases pass, one for each thing that they select. Where it can,
 * a rule keeps its metric gating or its finding in the headline. A broken budget gets none: that limit is the user's own.
 */
export function suggestRules(regressions: Row[]): Rule[] {
  const excusable = regressions.filter(({ evidence }) => evidence !== 'budget')
  const groups = groupBy(excusable, (row) => JSON.stringify(selectionOf(row)))
  return Array.from(groups.values(), (rows) => {
    const worst = rows.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a))
    return { ...selectionOf(worst), ...remedyFor(worst) }
  })
}

/** Any metric of a missing case can fail it, so its rule selects them all. */
function selectionOf({ case: id, metric, variant, missing }: Row): Rule {
  return {
    case: globFor(id),
    ...(!missing && { metric: globFor(metric) }),
    ...(variant && { variant: globFor(variant) }),
  }
}

/** A change from zero has no percentage, and is larger than any that has. */
function sizeOf({ changePercent = Infinity }: Row): number {
  return Math.abs(changePercent)
}

function remedyFor(row: Row): Rule {
  if (row.missing) return { missing: 'warn' }
  // No threshold applies to a status, an output or a tolerance.
  if (typeof row.current !== 'number' || row.evidence === 'tolerance') return { flaky: true }
  const threshold = (Math.floor((sizeOf(row) * HEADROOM) / STEP_PERCENT) + 1) * STEP_PERCENT
  // A value cannot fall by 100% or more, so such a threshold would be gate: false in disguise.
  const fell = (row.changePercent ?? 0) < 0
  const reachable = fell ? threshold < 100 : Number.isSafeInteger(threshold)
  return reachable ? { threshold: `${threshold}%` } : { gate: false }
}
