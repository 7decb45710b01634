import * as z from 'zod'
import { groupBy } from '../../model/collections.ts'
import { validate } from '../../model/validate.ts'
import { idOf } from '../ids.ts'
import type { FileResults, Observation } from '../observations.ts'
import { cutOff, messageFrom, testDuration } from './cases.ts'
import { type DataFormat, figure, hasKeys, remark, rowsOf } from './format.ts'
import { readGoOutput } from './go-bench.ts'

const eventSchema = z.object({ Action: z.string(), Package: remark, Test: remark, Output: remark, Elapsed: figure })
type Event = z.infer<typeof eventSchema>

const ACTIONS = new Set<unknown>(['start', 'run', 'output', 'pass', 'fail', 'skip', 'build-output', 'build-fail'])
const FRAMING = /^\s*(?:=== [A-Z]+ |--- [A-Z]+: |FAIL\s*$|exit status )/
const isEvent = (row: unknown): boolean => hasKeys(row, 'Action') && ACTIONS.has(row.Action)
const isEnding = (action: string): action is 'pass' | 'fail' | 'skip' => ['pass', 'fail', 'skip'].includes(action)

export const goTestJson: DataFormat = {
  name: 'go-test-json',
  aliases: ['go'],
  syntax: 'data',
  recognises: (data) =>
    rowsOf(data).some((row) => isEvent(row) && ['Package', 'Test', 'ImportPath'].some((key) => hasKeys(row, key))),
  read(data, path) {
    const all = validate(z.array(eventSchema), rowsOf(data).filter(isEvent), path)
    const afterBuild = all.filter(({ Action }) => !Action.startsWith('build-'))
    const packages = groupBy(afterBuild, ({ Package }) => Package ?? '')
    const parts = Array.from(packages, ([pkg, events]) => readPackage(pkg, events, path))
    return {
      observations: parts.flatMap(({ observations }) => observations),
      environment: parts.find(({ environment }) => environment)?.environment,
    }
  },
}

function readPackage(pkg: string, events: Event[], path: string): FileResults {
  const output = events.map(({ Output = '' }) => Output).join('')
  const lines = output.split(/\r?\n/)
  // After a panic, old versions file the package's ending under the test.
  const printed = lines.some((line) => line.startsWith(`FAIL\t${pkg}\t`)) ? 'fail' : undefined
  const ending = events.findLast(({ Action, Test }) => !Test && isEnding(Action))?.Action ?? printed
  if (!ending) throw cutOff(path, `package ${pkg}`)
  const failed = ending === 'fail'
  const tests = readTests(pkg, events, failed)

  // A benchmark's line can be split over events and filed under any test, so benchmarks are read from the text.
  const text = readGoOutput([`pkg: ${pkg}`, ...lines, 'PASS'], path)
  const benchmarks = text.observations.filter(({ id, metrics }) => metrics ?? id.startsWith(idOf(pkg, 'Benchmark')))

  const observations = [...tests, ...benchmarks]
  if (failed && !observations.some(({ status }) => status === 'fail')) {
    const reason = lines.find((line) => /^(?:panic|fatal error): /.test(line))
    observations.push({
      id: pkg || 'go test',
      status: 'fail',
      message: messageFrom(reason, lines.slice(-6).join('\n')),
    })
  }
  return { observations, environment: text.environment }
}

function readTests(pkg: string, events: Event[], packageFailed: boolean): Observation[] {
  const tests: Observation[] = []
  const running = new Map<string, string>()
  for (const { Action, Test, Output = '', Elapsed } of events) {
    if (!Test || Test.startsWith('Benchmark')) continue
    const said = running.get(Test)
    if (Action === 'run') running.set(Test, '')
    else if (isEnding(Action)) {
      const message = Action === 'pass' ? undefined : messageFrom(said)
      const metrics = Action === 'pass' ? testDuration(Elapsed, 's') : undefined
      tests.push({ id: idOf(pkg, Test), status: Action, message, metrics })
      running.delete(Test)
    } else if (said !== undefined && !FRAMING.test(Output)) running.set(Test, said + Output)
  }
  // A panic or a timeout leaves the tests that were running without an ending.
  for (const [test, said] of packageFailed ? running : [])
    tests.push({ id: idOf(pkg, test), status: 'fail', message: messageFrom(said, 'never finished') })
  return tests
}
