// Combines the results of several files into one run.
import { type Case, caseKey, differingKey, type Environment, type Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { quote } from '../model/validate.ts'
import { count } from '../words/numbers.ts'
import { checkCaseCount, LIMITS } from './limits.ts'
import {
  type FileResults,
  hasLostSample,
  joinObservations,
  mergeRepetitions,
  type Observation,
  type ReadFile,
} from './observations.ts'
import { listPaths } from './unread.ts'

export interface Combined {
  /** Every case. Where there are arms, each id starts with its arm. */
  run: Run
  /** One run for each arm, with plain ids. Empty when the files have no arms. */
  arms: Map<string, Run>
  /** The two arms to compare, when a file says which is the baseline. */
  sides?: [baseline: string, current: string]
  /** Problems that the user may need to mend. */
  warnings: string[]
}

/** Combines the files. `gaps` gives reasons why results may be missing, beyond those that the files themselves give. */
export function combine(read: ReadFile[], settings: Settings, gaps: string[]): Combined {
  const incomplete = [...new Set([...read.flatMap(({ results }) => results.incomplete ?? []), ...gaps])]
  if (read.length === 1 && read[0]!.run)
    return { run: withIncomplete(read[0]!.run, incomplete), arms: new Map(), warnings: incomplete }

  const mayClash = settings.sameId === 'separate' && read.length > 1
  const { files, warnings } = mayClash ? separateClashes(read) : { files: read, warnings: [] }
  const parts = files.map(({ results }) => results)
  const environment = sharedEnvironment(parts)
  const observations = joinObservations(environment ? parts : parts.map(withOwnEnvironment))

  const first = <Key extends keyof FileResults>(key: Key): FileResults[Key] | undefined =>
    parts.find((part) => part[key])?.[key]
  const facts = Object.entries({ commit: first('commit'), time: first('time'), environment }).filter(([, fact]) => fact)
  const runOf = (cases: Case[]): Run => ({ deltagate: 1, ...Object.fromEntries(facts), cases: mergeRepetitions(cases) })
  const all = observations.map(withArmInId)
  if (all.length > LIMITS.cases)
    checkCaseCount(new Set(all.map(({ id, variant }) => caseKey(id, variant))).size, listPaths(files))

  const cases = byArm(observations)
  const sides = first('sides')
  const armless = cases.size > 0 && (sides || settings.arms) ? observations.filter(({ arm }) => arm === undefined) : []
  const leftOut = `Left out of a comparison of two arms: ${count(armless.length, 'record')} with no arm. Compare those with a baseline.`
  const ofArms = armless.length > 0 ? [...incomplete, leftOut] : incomplete
  return {
    run: withIncomplete(runOf(all), incomplete),
    arms: new Map(Array.from(cases, ([arm, own]) => [arm, withIncomplete(runOf(own), ofArms)])),
    sides,
    warnings: [...files.flatMap(describeLostSamples), ...warnings, ...ofArms],
  }
}

function withIncomplete(run: Run, incomplete: string[]): Run {
  return incomplete.length > 0 ? { ...run, incomplete } : run
}

/**
 * Warns of samples that are NaN, infinite or null. A metric with only a few of them still has a value, so the loss
 * would otherwise go unreported. Mappings give their own warning.
 */
function describeLostSamples({ path, format, results }: ReadFile): string[] {
  if (format === 'mapping' || format === 'inferred') return []
  const item = results.observations.find(
    ({ status, metrics }) => status !== 'fail' && status !== 'skip' && metrics?.some(hasLostSample),
  )
  if (!item) return []
  const { name } = item.metrics!.find(hasLostSample)!
  return [`${path}: some values are NaN, infinite or null, such as ${quote(name)} of ${quote(item.id)}.`]
}

/** One environment for the run, unless the files contradict each other. */
function sharedEnvironment(parts: FileResults[]): Environment | undefined {
  let shared: Environment | undefined
  for (const { environment } of parts) {
    if (differingKey(shared, environment)) return undefined
    if (environment) shared = { ...shared, ...environment }
  }
  return shared
}

function withOwnEnvironment(part: FileResults): FileResults {
  const { observations, environment } = part
  if (!environment) return part
  return {
    ...part,
    observations: observations.map((item) => ({ ...item, environment: item.environment ?? environment })),
  }
}

function withArmInId(observation: Observation): Case {
  if (observation.arm === undefined) return observation
  const { arm, ...item } = observation
  return { ...item, id: `${arm}/${item.id}` }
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

// 2025-01-31, 20250131-120000, 2025-01-31T12-00-00.123456
const MOMENT = /[-_.]?(?<!\d)20\d\d-?[01]\d-?[0-3]\d(?:[-_T ]?\d\d[-:]?\d\d(?:[-:]?\d\d(?:\.\d+)?)?Z?)?(?!\d)/g

interface FileObservations {
  path: string
  observations: Observation[]
}

/**
 * Keeps apart the cases that have one id in several files, by putting each file's path in front of the id. Files that
 * complement each other, such as one with a case's time and one with its memory, describe one case and are left alone.
 */
function separateClashes(files: ReadFile[]): { files: ReadFile[]; warnings: string[] } {
  const clashes = new Map(
    [...holdersById(files)].filter(([, holders]) => holders.length > 1 && !areComplementary(holders)),
  )
  const [first] = clashes.values()
  if (!first) return { files, warnings: [] }

  // A timestamp would make every run's ids new, so it stays only if nothing else tells the files apart.
  const undated = new Set(files.map(({ path }) => path.replace(MOMENT, '')))
  const separated = files.map((file) => {
    const prefix = undated.size === files.length ? file.path.replace(MOMENT, '') : file.path
    const observations = file.results.observations.map((item) =>
      clashes.has(keyOfObservation(item)) ? { ...item, id: `${prefix}/${item.id}` } : item,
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

function keyOfObservation({ id, variant, arm = '' }: Observation): string {
  return `${arm}\0${caseKey(id, variant)}`
}

function holdersById(files: ReadFile[]): Map<string, FileObservations[]> {
  const byId = new Map<string, FileObservations[]>()
  for (const { path, results } of files) {
    for (const observation of results.isRepetition ? [] : results.observations) {
      const key = keyOfObservation(observation)
      const holders = byId.get(key) ?? []
      if (holders.at(-1)?.path === path) holders.at(-1)!.observations.push(observation)
      else holders.push({ path, observations: [observation] })
      byId.set(key, holders)
    }
  }
  return byId
}

/** Whether the files have no metric in common, and agree on the status and output where they give one. */
function areComplementary(holders: FileObservations[]): boolean {
  const names = holders.flatMap(({ observations }) => [
    ...new Set(observations.flatMap(({ metrics = [] }) => metrics.map(({ name }) => name))),
  ])
  const all = holders.flatMap(({ observations }) => observations)
  const agree = (field: 'status' | 'output'): boolean => new Set(all.flatMap((item) => item[field] ?? [])).size <= 1
  return new Set(names).size === names.length && agree('status') && agree('output')
}
