import { globFor } from '../../model/glob.ts'
import { rowKey, WHOLE_SUITE } from '../../model/report.ts'
import type { Rule } from '../../model/settings.ts'
import type { Alarm } from './result.ts'

/** A suggested threshold clears the largest false alarm by this factor, in steps of this many percent. */
const HEADROOM = 1.1
const STEP = 5
/** A metric that would need a larger threshold than this is better shown than gated. */
const LARGEST_THRESHOLD = 200

/** The narrowest rules that would have prevented these false alarms. Budgets and the whole suite are left alone. */
export function suggestRules(falseAlarms: Alarm[]): Rule[] {
  const worst = new Map<string, Alarm>()
  for (const alarm of falseAlarms) {
    const known = worst.get(rowKey(alarm))
    if (alarm.case === WHOLE_SUITE || alarm.evidence === 'budget') continue
    if (!known || sizeOf(alarm) > sizeOf(known)) worst.set(rowKey(alarm), alarm)
  }
  return Array.from(worst.values(), (alarm) => ({
    case: globFor(alarm.case),
    metric: globFor(alarm.metric),
    ...(alarm.variant && { variant: globFor(alarm.variant) }),
    ...remedyFor(alarm),
  }))
}

function sizeOf({ changePercent = Infinity }: Alarm): number {
  return Math.abs(changePercent)
}

function remedyFor(alarm: Alarm): Rule {
  if (alarm.metric === 'status' || alarm.metric === 'output' || alarm.evidence === 'tolerance') return { flaky: true }
  const threshold = Math.ceil((sizeOf(alarm) * HEADROOM) / STEP) * STEP
  // A rate cannot fall by 100% or more.
  const reachable = threshold <= LARGEST_THRESHOLD && ((alarm.changePercent ?? 0) > 0 || threshold < 100)
  return reachable ? { threshold: `${threshold}%` } : { gate: false }
}
