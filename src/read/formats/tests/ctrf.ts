import * as z from 'zod'
import { listOf } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import { baseName, type Configured, idOf, numberRepeats, portable, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { messageFrom, sourceAt, testDuration, unshownFailures } from '../cases.ts'
import { type DataFormat, figure, hasKeys, remark } from '../format.ts'
import { foldRetries, LISTS_NO_RETRIES } from './retries.ts'

// Any other status is unknown, which is no pass.
const PASSED = /^(?:passed|flaky)$/i
const FAILED = /^(?:failed|error|broken|timedOut)$/i
const SKIPPED = /^(?:skipped|pending)$/i

const testSchema = z.object({
  name: z.string(),
  status: z.string(),
  duration: figure,
  suite: z
    .union([z.string(), z.array(z.string())])
    .optional()
    .catch(undefined),
  filePath: remark,
  line: figure,
  message: remark,
  trace: remark,
  rawStatus: remark,
  browser: remark,
  device: remark,
  parameters: z.unknown().optional(),
  flaky: z.unknown().optional(),
})
const reportSchema = z.object({
  results: z.object({
    tool: z.object({ name: remark }).catch({}),
    summary: z.object({ failed: figure }).catch({}),
    tests: z.array(testSchema),
  }),
})

export const ctrf: DataFormat = {
  name: 'ctrf',
  syntax: 'data',
  recognises: (data) =>
    hasKeys(data, 'results') && (data.reportFormat === 'CTRF' || hasKeys(data.results, 'tool', 'tests')),
  read(data, path) {
    const { tool, summary, tests } = validate(reportSchema, data, path).results
    const listed = tellApart<Observation>(tests.map(readTest))
    const results = LISTS_NO_RETRIES.test(tool.name ?? '')
      ? { observations: numberRepeats(listed) }
      : foldRetries(listed, path)
    const showsFailure = tests.some(({ status, flaky }) => flaky === true || FAILED.test(status) || status === 'flaky')
    return { ...results, incomplete: summary.failed && !showsFailure ? [unshownFailures(path)] : [] }
  },
}

function readTest(test: z.infer<typeof testSchema>): Configured<Observation> {
  const { name, browser, device, parameters } = test
  const status = PASSED.test(test.status) ? 'pass' : FAILED.test(test.status) ? 'fail' : 'skip'
  const source = sourceAt(test.filePath, test.line)
  const suite = portable(idOf(...listOf(test.suite)))
  // Only the file's own name is sure to be the same on another machine.
  const file = baseName(source?.file ?? '')
  const unknown =
    status === 'skip' && !SKIPPED.test(test.status) ? `its status is ${test.rawStatus ?? test.status}` : undefined
  return {
    id: idOf(suite.includes(file) ? undefined : file, suite, name) || 'test',
    status,
    message: status === 'pass' ? undefined : messageFrom(test.message, test.trace, unknown),
    source,
    metrics: status === 'pass' ? testDuration(test.duration, 'ms') : undefined,
    settings: { file: source?.file, browser, device, parameters },
  }
}
