// What test reports have in common.
import type { Status } from '../../../model/run.ts'
import { baseName, idOf, numberRepeats, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { messageFrom, testDuration } from '../cases.ts'

/** A pass has its duration, and any other outcome its reason. */
export function testCase(id: string, status: Status, reason?: string, duration?: number, unit = 's'): Observation {
  return status === 'pass'
    ? { id, status, metrics: testDuration(duration, unit) }
    : { id, status, message: messageFrom(reason) }
}

/**
 * Starts each id with its file's name. The rest of the path differs from one checkout to another, so only namesakes
 * get the name of their folder too. Files end in any order, and are sorted so that numbering does not depend on it.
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
