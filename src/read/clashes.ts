// One id in two files: the same case seen from two angles, or two cases that must be kept apart.
import { caseKey } from '../model/run.ts'
import { quote } from '../model/validate.ts'
import { count } from '../words/numbers.ts'
import type { ReadFile } from './detect.ts'
import type { Observation } from './types.ts'

// 2025-01-31, 20250131-120000, 2025-01-31T12-00-00.123456
const MOMENT = /[-_.]?(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?:[-_T ]?\d\d[-:]?\d\d(?:[-:]?\d\d(?:\.\d+)?)?Z?)?(?!\d)/g

interface Holder {
  path: string
  observations: Observation[]
}

/** Puts its file's path in front of each id that files share, unless they only complement each other. */
export function separateClashes(files: ReadFile[]): { files: ReadFile[]; warnings: string[] } {
  const clashes = new Map([...holdersById(files)].filter(([, holders]) => holders.length > 1 && !complement(holders)))
  const [first] = clashes.values()
  if (!first) return { files, warnings: [] }

  // A timestamp would make every run's ids new, so it stays only if nothing else tells the files apart.
  const undated = new Set(files.map(({ path }) => path.replace(MOMENT, '')))
  const separated = files.map((file) => {
    const prefix = undated.size === files.length ? file.path.replace(MOMENT, '') : file.path
    const observations = file.results.observations.map((item) =>
      clashes.has(keyOf(item)) ? { ...item, id: `${prefix}/${item.id}` } : item,
    )
    return { ...file, results: { ...file.results, observations } }
  })
  const others = clashes.size > 1 ? `, and ${count(clashes.size - 1, 'other id')} in several files too` : ''
  const warning =
    `${quote(first[0]!.observations[0]!.id)} is in both ${first[0]!.path} and ${first[1]!.path}${others}. ` +
    "Each got its file's path in front, to keep them apart. " +
    'If the files are repeated runs of one suite, set `same-id: repetitions`.'
  return { files: separated, warnings: [warning] }
}

function keyOf({ id, variant, arm = '' }: Observation): string {
  return `${arm}\0${caseKey(id, variant)}`
}

function holdersById(files: ReadFile[]): Map<string, Holder[]> {
  const byId = new Map<string, Holder[]>()
  for (const { path, results } of files) {
    for (const observation of results.observations) {
      const key = keyOf(observation)
      const holders = byId.get(key) ?? []
      if (holders.at(-1)?.path === path) holders.at(-1)!.observations.push(observation)
      else holders.push({ path, observations: [observation] })
      byId.set(key, holders)
    }
  }
  return byId
}

/** Whether the files have no metric in common, and agree on the status and output where they give one. */
function complement(holders: Holder[]): boolean {
  const names = holders.flatMap(({ observations }) => [
    ...new Set(observations.flatMap(({ metrics = [] }) => metrics.map(({ name }) => name))),
  ])
  const all = holders.flatMap(({ observations }) => observations)
  const agree = (field: 'status' | 'output'): boolean => new Set(all.flatMap((item) => item[field] ?? [])).size <= 1
  return new Set(names).size === names.length && agree('status') && agree('output')
}
