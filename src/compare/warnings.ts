// What a reader must know before trusting a verdict.
import { quote } from '../model/validate.ts'
import { count } from '../words/numbers.ts'
import type { Alignment } from './align.ts'
import { unfamiliarHardware } from './hardware.ts'
import type { JudgedSeries } from './metric.ts'

export function warningsOf(alignment: Alignment, judged: JudgedSeries[], renames: Map<string, string>): string[] {
  return [...nothingInCommon(alignment), ...otherHardware(judged), ...idleRenames(alignment, renames)]
}

function nothingInCommon({ matches, gone }: Alignment): string[] {
  if (gone.length === 0 || matches.some(({ baseline }) => baseline)) return []
  const examples = `ids were like ${quote(gone[0]!.id)} and are now like ${quote(matches[0]?.current.id)}`
  return [`Nothing was compared, because no case is on both sides: ${examples}. Use renames if they are the same.`]
}

function otherHardware(judged: JudgedSeries[]): string[] {
  const affected = judged.filter(({ finding }) => finding.unchecked === 'other-hardware')
  const { series } = affected[0] ?? {}
  if (!series) return []
  const key = unfamiliarHardware(series, false)!
  const example = `${key} was ${quote(series.baseline!.environment![key])} and is now ${quote(series.match.environment![key])}`
  return [
    `The hardware differs from the baseline's (${example}), and there is no history to judge it by. ` +
      `So ${count(affected.length, 'timing')} could fail only by being far slower than the other cases.`,
  ]
}

function idleRenames({ matches }: Alignment, renames: Map<string, string>): string[] {
  if (renames.size === 0) return []
  const ids = new Set(matches.map(({ current }) => current.id))
  const idle = [...renames].filter(([, id]) => !ids.has(id))
  return idle.map(([old, id]) => `renames maps ${quote(old)} to ${quote(id)}, but this run has no such case.`)
}
