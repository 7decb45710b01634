// The rules that would let a regression pass, for a backtest's false alarms and for a report's advice.
import { isTooCoarse } from '../compare/account.ts'
import { groupBy } from '../model/collections.ts'
import { globFor } from '../model/glob.ts'
import type { Row } from '../model/report.ts'
import type { Rule } from '../model/settings.ts'

/** A threshold is the change times this, raised to the next step: 33% slower gives 36.3%, and so 40%. */
const HEADROOM = 1.1
const STEP_PERCENT = 5

/**
 * The narrowest rules that let these regressions pass: one for each case, variant and metric. A rule stops its metric
 * from gating only if no threshold would do. A broken budget gets no rule, since the user chose that limit.
 */
export function suggestRules(regressions: Row[]): Rule[] {
  const excusable = regressions.filter(({ evidence }) => evidence !== 'budget')
  const groups = groupBy(excusable, (row) => JSON.stringify(selectionOf(row)))
  return Array.from(groups.values(), (rows) => {
    const worst = worstOf(rows)
    return { ...selectionOf(worst), ...remedyFor(worst) }
  })
}

/**
 * One rule that lets these regressions of one case pass. Undefined if that takes different remedies, or would blind the
 * check: a metric that no longer gates, or a threshold too wide to earn a tick.
 */
export function suggestModestRule(regressions: Row[]): Rule | undefined {
  if (regressions.some(({ evidence }) => evidence === 'budget')) return undefined
  const worst = worstOf(regressions)
  const remedies = regressions.map(remedyFor)
  const isAlike = new Set(remedies.flatMap(Object.keys)).size === 1
  const remedy = remedyFor(worst)
  if (!isAlike || remedy.gate === false) return undefined
  if (remedy.threshold && isTooCoarse({ detectablePercent: parseFloat(remedy.threshold) })) return undefined
  const metrics = regressions.length > 1 &&
    !worst.missing && { metric: regressions.map(({ metric }) => globFor(metric)) }
  return { ...selectionOf(worst), ...metrics, ...remedy }
}

function worstOf(rows: Row[]): Row {
  return rows.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a))
}

/** Any metric of a missing case can fail it, so its rule selects them all. */
function selectionOf({ case: id, metric, variant, missing }: Row): Rule {
  return {
    case: globFor(id),
    ...(!missing && { metric: globFor(metric) }),
    ...(variant && { variant: globFor(variant) }),
  }
}

/**
 * The size of a change in percent, up to the far end of its interval, which another measurement may reach. A change from
 * zero has no percentage, and is larger than any that has.
 */
function sizeOf({ changePercent = Infinity, paired }: Row): number {
  return Math.max(...[changePercent, paired?.lowPercent ?? 0, paired?.highPercent ?? 0].map(Math.abs))
}

function remedyFor(row: Row): Rule {
  const isLost = row.unchecked === 'metric-missing' || row.unchecked === 'no-value'
  if (row.missing || isLost) return { missing: 'warn' }
  // No threshold applies to a status, an output or a tolerance.
  if (typeof row.current !== 'number' || row.evidence === 'tolerance') return { flaky: true }
  const threshold = (Math.floor((sizeOf(row) * HEADROOM) / STEP_PERCENT) + 1) * STEP_PERCENT
  // A value cannot fall by 100% or more, so such a threshold would be gate: false in disguise.
  const fell = (row.changePercent ?? 0) < 0
  const reachable = fell ? threshold < 100 : Number.isSafeInteger(threshold)
  return reachable ? { threshold: `${threshold}%` } : { gate: false }
}
