// What a reader must know before trusting a verdict.
import type { Row } from '../model/report.ts'
import { quote } from '../model/validate.ts'
import { count } from '../words/numbers.ts'
import { unfamiliarHardware } from './measurement.ts'
import type { Judged } from './metric-row.ts'
import type { Alignment } from './types.ts'

export function cautionsOf(alignment: Alignment, judged: Judged[], renames: Map<string, string>): string[] {
  return [...nothingInCommon(alignment), ...otherHardware(judged), ...idleRenames(alignment, renames)]
}

/** Variants of the baseline run of which no case ran. */
export function missingVariantsOf({ pairs }: Alignment, goneRows: Row[]): string[] {
  const gone = new Set(goneRows.flatMap(({ variant, missing }) => (variant && missing ? variant : [])))
  if (gone.size > 0) for (const { current } of pairs) gone.delete(current.variant ?? '')
  return [...gone].toSorted()
}

function nothingInCommon({ pairs, gone }: Alignment): string[] {
  if (gone.length === 0 || pairs.some(({ baseline }) => baseline)) return []
  const examples = `ids were like ${quote(gone[0]!.id)} and are now like ${quote(pairs[0]?.current.id)}`
  return [`Nothing was compared, because no case is on both sides: ${examples}. Use renames if they are the same.`]
}

function otherHardware(judged: Judged[]): string[] {
  let affected = 0
  let example = ''
  for (const { series, row } of judged) {
    const key = series.gates ? unfamiliarHardware(series, row.evidence === 'history') : undefined
    if (key === undefined || affected++ > 0) continue
    const { baselineEnvironment, environment } = series.pair
    example = `${key} was ${quote(baselineEnvironment?.[key])} and is now ${quote(environment?.[key])}`
  }
  if (affected === 0) return []
  return [
    `${count(affected, 'timing')} cannot fail: the hardware differs from the baseline's (${example}), and there is no history to judge it by.`,
  ]
}

function idleRenames({ pairs }: Alignment, renames: Map<string, string>): string[] {
  if (renames.size === 0) return []
  const ids = new Set(pairs.map(({ current }) => current.id))
  const idle = [...renames].filter(([, id]) => !ids.has(id))
  return idle.map(([old, id]) => `renames maps ${quote(old)} to ${quote(id)}, but this run has no such case.`)
}
