// The JSON report of Jest and of Vitest, which from version 5 holds its benchmarks too.
import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import { baseName, idOf } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { latencySchema, timedTask } from '../benchmarks/tinybench.ts'
import { messageFrom, sourceAt, stoppedEarly, unshownFailures } from '../cases.ts'
import { type DataFormat, figure, hasKeys, remark } from '../format.ts'
import { inFiles, testCase } from './outcomes.ts'

const testSchema = z.object({
  ancestorTitles: z.array(z.string()).default([]),
  title: z.string(),
  status: z.string(),
  duration: figure,
  failureMessages: z.array(remark).nullish(),
  location: z.object({ line: figure }).nullish(),
  benchmarks: z.array(z.object({ tasks: z.array(z.object({ name: z.string(), latency: latencySchema })) })).nullish(),
})
const fileSchema = z.object({
  name: z.string(),
  status: remark,
  message: remark,
  assertionResults: z.array(testSchema),
})
const reportSchema = z.object({
  success: z.boolean().nullish(),
  wasInterrupted: z.boolean().nullish(),
  testResults: z.array(fileSchema),
})
type TestFile = z.infer<typeof fileSchema>

const hasFailure = ({ assertionResults }: TestFile): boolean =>
  assertionResults.some(({ status }) => status === 'failed')

export const jest: DataFormat = {
  name: 'jest',
  aliases: ['vitest', 'vitest-bench'],
  syntax: 'data',
  recognises: (data) => hasKeys(data, 'numTotalTests') && Array.isArray(data.testResults),
  read(data, path) {
    const { success, wasInterrupted, testResults: files } = validate(reportSchema, data, path)
    const broken = files.filter((file) => file.status === 'failed' && !hasFailure(file))
    const incomplete = broken.map(({ name }) => stoppedEarly(path, baseName(name)))
    if (wasInterrupted) incomplete.push(stoppedEarly(path, 'jest'))
    if (success === false && broken.length === 0 && !files.some(hasFailure)) incomplete.push(unshownFailures(path))
    const observations = inFiles(files.map((file) => [file.name, readFile(file, broken.includes(file))]))
    return { observations, incomplete }
  },
}

/**
 * Reads a file's tests. A broken file, which did not load or whose hook threw, has no failing test and so gets a case.
 */
function readFile({ name, message, assertionResults }: TestFile, isBroken: boolean): Observation[] {
  const tests = assertionResults.flatMap((test): Observation[] => {
    const id = idOf(...test.ancestorTitles, test.title)
    const source = sourceAt(name, test.location?.line)
    const status = test.status === 'passed' ? 'pass' : test.status === 'failed' ? 'fail' : 'skip'
    const tasks = test.benchmarks?.flatMap((group) => group.tasks) ?? []
    const timed = tasks.map((task) => ({ ...timedTask(idOf(id, task.name), task.latency), source }))
    if (timed.length > 0 && status === 'pass') return timed
    return [...timed, { ...testCase(id, status, test.failureMessages?.[0], test.duration, 'ms'), source }]
  })
  return isBroken
    ? [...tests, { id: '', status: 'fail', message: messageFrom(message), source: sourceAt(name) }]
    : tests
}
