// What test reports have in common.
import type { Status } from '../../../model/run.ts'
import { baseName, idOf, numberRepeats, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { messageFrom, testDuration } from '../cases.ts'

/** The case of one test. A pass keeps its duration, and any other outcome its reason. */
export function testCase(id: string, status: Status, reason?: string, duration?: number, unit = 's'): Observation {
  return status === 'pass'
    ? { id, status, metrics: testDuration(duration, unit) }
    : { id, status, message: messageFrom(reason) }
}

/**
 * Puts each test's file name in front of its id. The rest of the path differs between checkouts, so the folder's name
 * is added only where ids would be equal. Files finish in any order, so they are sorted to keep the numbering stable.
 */
export function inFiles(files: [path: string, tests: Observation[]][]): Observation[] {
  const tests = files
    .toSorted(([a], [b]) => Number(a > b) - Number(a < b))
    .flatMap(([path, own]) => {
      const settings = { folder: path.split(/[/\\]/).at(-2) }
      return own.map((test) => ({ ...test, id: idOf(baseName(path), test.id) || 'test', settings }))
    })
  return numberRepeats(tellApart<Observation>(tests))
}
