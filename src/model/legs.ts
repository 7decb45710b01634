import { DeltagateError } from './error.ts'
import { type Case, caseKey, type Run } from './run.ts'
import { quote } from './validate.ts'

/** The results of one job of a matrix. */
export interface Leg {
  name: string
  run: Run
}

/** Makes one run of a matrix. Each leg is a variant, or with `shards` a part of one suite. */
export function mergeLegs(legs: readonly Leg[], shards: boolean): Run {
  const owners = new Map<string, string>()
  const cases = legs.flatMap(({ name, run }) =>
    run.cases.map((item) => {
      const placed: Case = shards
        ? { ...item, shard: name }
        : { ...item, variant: item.variant ? `${name}/${item.variant}` : name }
      if (run.environment) placed.environment ??= run.environment
      const key = caseKey(placed.id, placed.variant)
      if (owners.has(key)) {
        const cure = 'Run each case in one shard only, or turn shards off to compare each artifact with its namesake.'
        throw new DeltagateError(`${quote(item.id)} is in both ${quote(owners.get(key))} and ${quote(name)}. ${cure}`)
      }
      owners.set(key, name)
      return placed
    }),
  )
  return { deltagate: 1, commit: legs[0]?.run.commit, time: legs[0]?.run.time, cases }
}
