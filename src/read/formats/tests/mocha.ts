import * as z from 'zod'
import type { Status } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import type { Observation } from '../../observations.ts'
import { sourceAt, stoppedEarly } from '../cases.ts'
import { type DataFormat, figure, hasKeys, remark } from '../format.ts'
import { inFiles, testCase } from './outcomes.ts'

const testsSchema = z.array(
  z.object({
    title: z.string(),
    fullTitle: z.string(),
    file: remark,
    duration: figure,
    err: z.object({ message: remark }).catch({}),
  }),
)
// The list `tests` gives no outcomes, and lacks the hooks that failed.
const reportSchema = z.object({ passes: testsSchema, failures: testsSchema, pending: testsSchema })

// "before all" hook for "adds"
const SET_UP = /^"before (?:all|each)" hook|^Uncaught error outside test suite/

export const mocha: DataFormat = {
  name: 'mocha',
  syntax: 'data',
  recognises: (data) => hasKeys(data, 'stats', 'tests', 'passes', 'failures', 'pending'),
  read(data, path) {
    const { passes, failures, pending } = validate(reportSchema, data, path)
    const withStatus = (tests: typeof passes, status: Status): [string, Observation[]][] =>
      tests.map(({ fullTitle, file = '', duration, err }) => [
        file,
        [{ ...testCase(fullTitle, status, err.message, duration, 'ms'), source: sourceAt(file) }],
      ])
    return {
      observations: inFiles([
        ...withStatus(passes, 'pass'),
        ...withStatus(failures, 'fail'),
        ...withStatus(pending, 'skip'),
      ]),
      incomplete: failures
        .filter(({ title }) => SET_UP.test(title))
        .map(({ fullTitle }) => stoppedEarly(path, fullTitle)),
    }
  },
}
