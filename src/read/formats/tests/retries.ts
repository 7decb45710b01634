// Tells a retried test from different tests of one name, in reports that list both the same way.
import { groupBy } from '../../../model/collections.ts'
import { quote } from '../../../model/validate.ts'
import { count } from '../../../words/numbers.ts'
import { numberRepeats } from '../../ids.ts'
import type { FileResults, Observation } from '../../observations.ts'

/** Runners that allow one name for several tests, and list only the last attempt of each. */
export const LISTS_NO_RETRIES = /\b(?:jest|vitest|mocha)\b/i

/**
 * Folds retries into one case with the last outcome. A test counts as retried if it is listed again after every failure
 * and never after a pass. Other tests that share a name are numbered. A suite with such tests was repeated or reuses
 * its names, so nothing in that suite counts as a retry.
 */
export function foldRetries(tests: Observation[], path: string): FileResults {
  const asNamesakes = numberRepeats(tests)
  if (asNamesakes.every((test, index) => test === tests[index])) return { observations: tests }

  const repeated = [...groupBy(tests, ({ id }) => id).values()].filter((group) => group.length > 1)
  const repeatingSuites = new Set(repeated.filter((group) => !looksRetried(group)).map(suiteOf))
  const retried = repeated.filter((group) => !repeatingSuites.has(suiteOf(group)))
  if (retried.length === 0) return { observations: asNamesakes }

  const earlier = new Set(retried.flatMap((group) => group.slice(0, -1)))
  const passed = retried.map((group) => group.at(-1)!).filter(({ status }) => status === 'pass')
  const warning =
    `${path}: ${count(passed.length, 'test')} failed and then passed, such as ${quote(passed[0]?.id)}. ` +
    'That counts as a pass on a retry. If they are different tests, give each its own name.'
  return {
    observations: numberRepeats(tests.filter((test) => !earlier.has(test))),
    warnings: passed.length > 0 ? [warning] : [],
    retried: { ids: retried.map(([first]) => first!.id), asNamesakes },
  }
}

function looksRetried(attempts: Observation[]): boolean {
  const lines = new Set(attempts.flatMap(({ source }) => source?.line ?? []))
  const last = attempts.at(-1)!
  return lines.size <= 1 && last.status !== 'skip' && attempts.every((test) => test === last || test.status === 'fail')
}

function suiteOf([first]: Observation[]): string {
  return first!.id.slice(0, first!.id.lastIndexOf('/') + 1)
}
