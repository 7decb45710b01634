// One row's figures in words. The HTML report's script uses these too, so this imports no schema.
import type { Outcome, Row } from '../../model/report.ts'
import { describeChange, formatPercent, formatValue } from '../../words/numbers.ts'
import type { Tone } from '../document.ts'

export const TONES: Partial<Record<Outcome, Tone>> = { regressed: 'bad', suspect: 'warn', improved: 'good' }

export function valueText(value: number | string | undefined, unit: string | undefined): string {
  return typeof value === 'number' ? formatValue(value, unit) : (value ?? '')
}

export function percentText(percent: number | undefined): string {
  return percent === undefined ? '' : formatPercent(percent)
}

export function changeText(row: Row): string {
  if (row.current !== undefined || row.changePercent === undefined) return describeChange(row)
  return `${formatPercent(row.changePercent)} ${row.changePercent > 0 ? 'slower' : 'faster'}`
}

/** The side of its limit on which a row fails. A budget may bound a metric from its good side. */
export function failingSide({ better, evidence, outcome, current, limit }: Row): 'above' | 'below' {
  if (evidence === 'budget' && outcome === 'regressed' && typeof current === 'number' && limit !== undefined) {
    return current < limit ? 'below' : 'above'
  }
  return better === 'higher' ? 'below' : 'above'
}

/** The value past which a row fails, if it can fail. */
export function gatingLimit({ limit, informational, outcome }: Row): number | undefined {
  return informational || outcome === 'incomparable' ? undefined : limit
}

/** It fails and is no regression: it failed before too, or there is no baseline. */
export function isKnownFailure({ metric, outcome, current }: Row): boolean {
  return (
    (outcome === 'unchanged' || outcome === 'added') &&
    metric === 'status' &&
    (current === 'fail' || current === 'flaky')
  )
}
