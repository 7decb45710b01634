// Makes one run of what several files hold.
import { type Case, caseKey, differingKey, type Environment, type Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { count } from '../words/numbers.ts'
import { separateClashes } from './clashes.ts'
import type { ReadFile } from './detect.ts'
import { checkCaseCount, LIMITS } from './limits.ts'
import { mergeRepetitions } from './repetitions.ts'
import type { FileResults, Observation, Reading } from './types.ts'
import { listPaths } from './unread.ts'

export function combine(read: ReadFile[], settings: Settings): Pick<Reading, 'run' | 'arms' | 'sides' | 'warnings'> {
  if (read.length === 1 && read[0]!.run) return { run: read[0]!.run, arms: new Map(), warnings: [] }

  const mayClash = settings.sameId === 'separate' && read.length > 1
  const { files, warnings } = mayClash ? separateClashes(read) : { files: read, warnings: [] }
  const parts = files.map(({ results }) => results)
  const environment = sharedEnvironment(parts)
  const observations = parts.flatMap((part) => (environment ? part.observations : withOwnEnvironment(part)))

  const first = <Key extends keyof FileResults>(key: Key): FileResults[Key] | undefined =>
    parts.find((part) => part[key])?.[key]
  const facts = Object.entries({ commit: first('commit'), time: first('time'), environment }).filter(([, fact]) => fact)
  const runOf = (cases: Case[]): Run => ({ deltagate: 1, ...Object.fromEntries(facts), cases: mergeRepetitions(cases) })
  const all = observations.map(withArmInId)
  if (all.length > LIMITS.cases)
    checkCaseCount(new Set(all.map(({ id, variant }) => caseKey(id, variant))).size, listPaths(files))
  const run = runOf(all)

  const arms = new Map(Array.from(byArm(observations), ([arm, cases]) => [arm, runOf(cases)]))
  const sides = first('sides')
  const armless = arms.size > 0 && (sides || settings.arms) ? observations.filter(({ arm }) => arm === undefined) : []
  if (armless.length > 0)
    warnings.push(
      `Left out of a comparison of two arms: ${count(armless.length, 'record')} with no arm. Compare those with a baseline.`,
    )
  return { run, arms, sides, warnings }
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

function withOwnEnvironment({ observations, environment }: FileResults): Observation[] {
  return environment
    ? observations.map((item) => ({ ...item, environment: item.environment ?? environment }))
    : observations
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
