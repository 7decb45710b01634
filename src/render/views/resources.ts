// What a row of the area `speed` measures, as a reader would name it. Allocations and file sizes are not speed.
import { groupBy } from '../../model/collections.ts'
import type { Row } from '../../model/report.ts'
import { caseKey } from '../../model/run.ts'
import { isMemory } from '../../words/metric-names.ts'

export const RESOURCE_KINDS = ['speed', 'memory', 'size'] as const
export type Resource = (typeof RESOURCE_KINDS)[number]

export function resourceOf({ metric, unit }: Row): Resource {
  if (isMemory(metric, unit)) return 'memory'
  return unit === 'B' ? 'size' : 'speed'
}

/**
 * The rows as findings, each led by the row that names it. Extra allocations and the time that they take have one
 * cause, so a case's memory rows follow its first row of speed, or else one another. A broken budget stands alone.
 */
export function groupByFinding(rows: Row[]): Row[][] {
  const casesWithSpeed = new Set<string>()
  const keyOf = (row: Row): string | Row => {
    const [key, resource] = [caseKey(row.case, row.variant), resourceOf(row)]
    if (row.area !== 'speed' || row.evidence === 'budget' || resource === 'size') return row
    if (resource === 'memory') return key
    if (casesWithSpeed.has(key)) return row
    casesWithSpeed.add(key)
    return key
  }
  const isMemoryRow = (row: Row): number => Number(resourceOf(row) === 'memory')
  return Array.from(groupBy(rows, keyOf).values(), (group) => group.sort((a, b) => isMemoryRow(a) - isMemoryRow(b)))
}

/** One row for each finding, to count or name it by. */
export function onePerFinding(rows: Row[]): Row[] {
  return groupByFinding(rows).map(([first]) => first!)
}
