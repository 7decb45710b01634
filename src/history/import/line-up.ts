// Another tool's names lack parts of our ids: a package, a binary or a test case in front, and a mode or a job behind.
import { groupBy } from '../../model/collections.ts'
import { type Case, caseKey, keyOfCase, type Metric, type Run } from '../../model/run.ts'
import { quote } from '../../model/validate.ts'
import { count } from '../../words/numbers.ts'

// JMH's timed modes, and the settings that tell our namesakes apart
const UNSTORED_END = /(?:\/(?:avgt|sample|ss))?(?:\/(?:threads|jdk|job|parameters)=[^/]*)*$/
const NUMBERED = / #\d+$/
const MOST_NAMED = 5

export interface LinedUp {
  runs: Run[]
  warnings: string[]
  notes: string[]
}

/** Gives imported cases the ids and metric names of `ours`. Any that fits no case, or several, keeps its own. */
export function lineUp(runs: Run[], ours: Run, renames: ReadonlyMap<string, string>): LinedUp {
  const theirs = new Map(runs.flatMap(({ cases }) => cases.map((item) => [keyOfCase(item), item])))
  const partners = partnersOf(
    [...theirs.values()],
    ours.cases.filter(({ metrics }) => metrics?.length),
  )
  const named = (item: Case): Case => {
    const partner = partners.get(keyOfCase(item))
    if (!partner) return item
    const metrics = item.metrics?.map((metric) => namedLike(metric, item, partner))
    return { ...item, id: partner.id, variant: partner.variant, metrics }
  }

  const isLost = (item: Case): boolean => !partners.has(keyOfCase(item)) && !renames.has(item.id)
  const lost = runs.at(-1)!.cases.filter(isLost)
  const ended = [...theirs.values()].filter(isLost).length - lost.length
  const examples = lost.slice(0, MOST_NAMED).map(({ id }) => quote(id))
  const hasVariants = ours.cases.some(({ variant }) => variant)
  const cure = hasVariants
    ? 'If they are of one variant, write the suite as `SUITE -> VARIANT`.'
    : 'If they still run, give their ids under `renames`.'
  const warning = `${count(lost.length, 'imported name fits', 'imported names fit')} no single case of these results: ${examples.join(', ')}${lost.length > MOST_NAMED ? ' and more' : ''}. ${cure}`
  return {
    runs: runs.map((run) => ({ ...run, cases: run.cases.map(named) })),
    warnings: lost.length > 0 ? [warning] : [],
    notes: ended > 0 ? [`${count(ended, 'imported name')} had stopped running before the import's last run.`] : [],
  }
}

/** By an equal id, or else by the end of ours. Namesakes pair in their order, if both sides have equally many. */
function partnersOf(theirs: Case[], ours: Case[]): Map<string, Case> {
  const partners = new Map<string, Case>()
  const taken = new Set<Case>()
  const pairBy = (namesOf: (id: string) => string[], nameOf: (id: string) => string): void => {
    const free = ours.filter((item) => !taken.has(item))
    const byName = groupBy(
      free.flatMap((item) => namesOf(item.id).map((name) => ({ name, item }))),
      ({ name }) => name,
    )
    const open = theirs.filter((item) => !partners.has(keyOfCase(item)))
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
  pairBy((id) => endsOf(unnumbered(id).replace(UNSTORED_END, '')), unnumbered)
  // It takes the 16 of Go's `size-16` for a core count, where the name has no other.
  pairBy(
    (id) => endsOf(id.replace(/-\d+$/, '')),
    (id) => id.replace(/-\d+$/, ''),
  )
  return partners
}

/** `a/b/c`, `b/c` and `c`. */
function endsOf(id: string): string[] {
  return id.split('/').map((_, start, parts) => parts.slice(start).join('/'))
}

/** Our metric of its name, or else for a case's only one our first in its unit. */
function namedLike(metric: Metric, theirs: Case, { metrics: ours = [] }: Case): Metric {
  const alike = ours.filter(({ unit }) => unit === metric.unit)
  const partner =
    alike.find(({ name }) => name === metric.name) ?? (theirs.metrics!.length === 1 ? alike[0] : undefined)
  if (!partner) return { ...metric, gate: false }
  const { name, unit, better, area, exact, gate } = partner
  return { name, samples: metric.samples, unit, better, area, exact, gate }
}
