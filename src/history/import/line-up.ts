// Matches another tool's names with deltagate's ids. The names lack parts of the ids: a package, a binary or a test
// case in front, and a mode or a job at the end.
import { groupBy } from '../../model/collections.ts'
import { type Case, caseKey, keyOfCase, type Metric, type Run } from '../../model/run.ts'
import { quote } from '../../model/validate.ts'
import { count } from '../../words/numbers.ts'

// The end of an id that the other tool does not store: JMH's timed modes, and the settings that tell cases of one name
// apart.
const UNSTORED_END = /(?:\/(?:avgt|sample|ss))?(?:\/(?:threads|jdk|job|parameters)=[^/]*)*$/
const NUMBERED = / #\d+$/
const MOST_EXAMPLES = 5

export interface LinedUp {
  runs: Run[]
  warnings: string[]
  notes: string[]
}

/**
 * Gives imported cases the ids and metric names of `current`. An imported case that fits no case, or several, keeps its
 * own name.
 */
export function lineUp(runs: Run[], current: Run, renames: ReadonlyMap<string, string>): LinedUp {
  const imported = new Map(runs.flatMap(({ cases }) => cases.map((item) => [keyOfCase(item), item])))
  const partners = partnersOf(
    [...imported.values()],
    current.cases.filter(({ metrics }) => metrics?.length),
  )
  const named = (item: Case): Case => {
    const partner = partners.get(keyOfCase(item))
    if (!partner) return item
    const metrics = item.metrics?.map((metric) => namedLike(metric, item, partner))
    return { ...item, id: partner.id, variant: partner.variant, metrics }
  }

  const isLost = (item: Case): boolean => !partners.has(keyOfCase(item)) && !renames.has(item.id)
  const lost = runs.at(-1)!.cases.filter(isLost)
  const ended = [...imported.values()].filter(isLost).length - lost.length
  const examples = lost.slice(0, MOST_EXAMPLES).map(({ id }) => quote(id))
  const hasVariants = current.cases.some(({ variant }) => variant)
  const cure = hasVariants
    ? 'If they are of one variant, write the suite as `SUITE -> VARIANT`.'
    : 'If they still run, give their ids under `renames`.'
  const warning = `${count(lost.length, 'imported name fits', 'imported names fit')} no single case of these results: ${examples.join(', ')}${lost.length > MOST_EXAMPLES ? ' and more' : ''}. ${cure}`
  return {
    runs: runs.map((run) => ({ ...run, cases: run.cases.map(named) })),
    warnings: lost.length > 0 ? [warning] : [],
    notes: ended > 0 ? [`${count(ended, 'imported name')} had stopped running before the import's last run.`] : [],
  }
}

/**
 * Pairs imported cases with current cases: by an equal id, or else by the end of the current id. Cases of one name pair
 * in their order, if both sides have equally many.
 */
function partnersOf(imported: Case[], current: Case[]): Map<string, Case> {
  const partners = new Map<string, Case>()
  const taken = new Set<Case>()
  const pairBy = (namesOf: (id: string) => string[], nameOf: (id: string) => string): void => {
    const free = current.filter((item) => !taken.has(item))
    const byName = groupBy(
      free.flatMap((item) => namesOf(item.id).map((name) => ({ name, item }))),
      ({ name }) => name,
    )
    const open = imported.filter((item) => !partners.has(keyOfCase(item)))
    for (const namesakes of groupBy(open, ({ id, variant }) => caseKey(nameOf(id), variant)).values()) {
      const { id, variant } = namesakes[0]!
      const fits = (byName.get(nameOf(id)) ?? [])
        .map(({ item }) => item)
        .filter((item) => !taken.has(item) && (variant === undefined || item.variant === variant))
      if (fits.length !== namesakes.length || fits.some((item) => item.variant !== fits[0]!.variant)) continue
      for (const [i, item] of fits.entries()) {
        partners.set(keyOfCase(namesakes[i]!), item)
        taken.add(item)
      }
    }
  }
  const unnumbered = (id: string): string => id.replace(NUMBERED, '')
  pairBy(
    (id) => [id],
    (id) => id,
  )
  pairBy((id) => suffixesOf(unnumbered(id).replace(UNSTORED_END, '')), unnumbered)
  // github-action-benchmark takes the 16 of Go's `size-16` for a core count, if the name has no other count.
  pairBy(
    (id) => suffixesOf(id.replace(/-\d+$/, '')),
    (id) => id.replace(/-\d+$/, ''),
  )
  return partners
}

/** The suffixes of an id: `a/b/c`, `b/c` and `c`. */
function suffixesOf(id: string): string[] {
  return id.split('/').map((_, start, parts) => parts.slice(start).join('/'))
}

/**
 * Names an imported metric like the current metric of the same name and unit. If it is its case's only metric, the
 * first current metric in its unit will do. A metric with no match does not gate.
 */
function namedLike(metric: Metric, imported: Case, { metrics: current = [] }: Case): Metric {
  const alike = current.filter(({ unit }) => unit === metric.unit)
  const partner =
    alike.find(({ name }) => name === metric.name) ?? (imported.metrics!.length === 1 ? alike[0] : undefined)
  if (!partner) return { ...metric, gate: false }
  const { name, unit, better, area, exact, gate } = partner
  return { name, samples: metric.samples, unit, better, area, exact, gate }
}
