// Makes one run of what several files hold.
import { differingKey } from '../model/environment.ts'
import type { Settings } from '../model/resolve-settings.ts'
import { type Case, caseKey, type Environment, type Run } from '../model/run.ts'
import { quote } from '../model/validate.ts'
import { count } from '../model/wording.ts'
import type { ReadFile } from './detect.ts'
import { checkCaseCount } from './limits.ts'
import { mergeRepetitions } from './repetitions.ts'
import type { Observation, Reading } from './types.ts'

type Combined = Pick<Reading, 'run' | 'arms' | 'sides' | 'warnings'>

export function combine(files: ReadFile[], sameId: Settings['sameId']): Combined {
  if (files.length === 1 && files[0]!.run) return { run: files[0]!.run, arms: new Map(), warnings: [] }

  const environment = sharedEnvironment(files)
  const clashes = sameId === 'separate' && files.length > 1 ? findClashes(files) : new Map<string, Clash>()
  const observations = files.flatMap(({ path, results }) =>
    results.observations.map((observation) => {
      const placed =
        environment || !results.environment ? observation : { environment: results.environment, ...observation }
      return clashes.size > 0 && clashes.has(keyOf(placed)) ? { ...placed, id: `${path}/${placed.id}` } : placed
    }),
  )

  const first = <Key extends 'commit' | 'time' | 'sides'>(key: Key): ReadFile['results'][Key] =>
    files.find(({ results }) => results[key])?.results[key]
  const runOf = (cases: Case[]): Run => {
    const facts = { commit: first('commit'), time: first('time'), environment }
    const known = Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined))
    return { deltagate: 1, ...known, cases: mergeRepetitions(cases) }
  }
  const run = runOf(
    observations.map(({ arm, ...item }) => (arm === undefined ? item : { ...item, id: `${arm}/${item.id}` })),
  )
  checkCaseCount(run.cases.length, files.length === 1 ? files[0]!.path : 'The result files')
  const arms = new Map(Array.from(byArm(observations), ([arm, cases]) => [arm, runOf(cases)]))
  return { run, arms, sides: first('sides'), warnings: describeClashes([...clashes.values()]) }
}

/** One environment for the run, unless the files contradict each other. */
function sharedEnvironment(files: ReadFile[]): Environment | undefined {
  let shared: Environment | undefined
  for (const { results } of files) {
    if (differingKey(shared, results.environment)) return undefined
    if (results.environment) shared = { ...shared, ...results.environment }
  }
  return shared
}

function byArm(observations: Observation[]): Map<string, Case[]> {
  const arms = new Map<string, Case[]>()
  for (const observation of observations) {
    if (observation.arm === undefined) continue
    const { arm, ...item } = observation
    if (!arms.has(arm)) arms.set(arm, [])
    arms.get(arm)!.push(item)
  }
  return arms
}

interface Clash {
  id: string
  paths: [string, string]
}

function keyOf({ id, variant, arm = '' }: Observation): string {
  return `${arm}\0${caseKey(id, variant)}`
}

/** The ids that two files both use, other than to complement each other. */
function findClashes(files: ReadFile[]): Map<string, Clash> {
  const earlier = new Map<string, { path: string; observations: Observation[] }[]>()
  const clashes = new Map<string, Clash>()
  for (const { path, results } of files) {
    for (const observation of results.observations) {
      const key = keyOf(observation)
      const holders = earlier.get(key) ?? []
      if (holders.at(-1)?.path === path) holders.at(-1)!.observations.push(observation)
      else holders.push({ path, observations: [observation] })
      earlier.set(key, holders)
    }
  }
  for (const [key, holders] of earlier) {
    if (holders.length < 2 || complement(holders.map(({ observations }) => observations))) continue
    clashes.set(key, { id: holders[0]!.observations[0]!.id, paths: [holders[0]!.path, holders[1]!.path] })
  }
  return clashes
}

/** Whether the files have no metric in common, and agree on the status and output where they give one. */
function complement(perFile: Observation[][]): boolean {
  const names = perFile.flatMap((observations) => [
    ...new Set(observations.flatMap(({ metrics = [] }) => metrics.map(({ name }) => name))),
  ])
  const agree = (field: 'status' | 'output'): boolean =>
    new Set(perFile.flat().flatMap((observation) => observation[field] ?? [])).size <= 1
  return new Set(names).size === names.length && agree('status') && agree('output')
}

function describeClashes(clashes: Clash[]): string[] {
  if (!clashes[0]) return []
  const { id, paths } = clashes[0]
  const others = clashes.length > 1 ? `, and ${count(clashes.length - 1, 'other id')} in several files too` : ''
  return [
    `${quote(id)} is in both ${paths[0]} and ${paths[1]}${others}. Each got its file's path in front, to keep them apart. ` +
      'If the files are repeated runs of one suite, set `same-id: repetitions`.',
  ]
}
