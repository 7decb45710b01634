import * as z from 'zod'
import { groupBy } from '../../../model/collections.ts'
import { validate } from '../../../model/validate.ts'
import { idOf } from '../../ids.ts'
import { type FileResults, joinObservations, type Observation } from '../../observations.ts'
import { cutOff, messageFrom, stoppedEarly, testDuration } from '../cases.ts'
import { type DataFormat, figure, hasKeys, remark, asRows } from '../format.ts'
import { Ledger } from '../unread-lines.ts'
import { GO_RESULT_LIKE, readGoOutput } from '../benchmarks/go-bench.ts'

const eventSchema = z.object({
  Action: z.string(),
  Package: remark,
  ImportPath: remark,
  Test: remark,
  Output: remark,
  Elapsed: figure,
})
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
    asRows(data).some((row) => isEvent(row) && ['Package', 'Test', 'ImportPath'].some((key) => hasKeys(row, key))),
  read(data, path) {
    const all = validate(z.array(eventSchema), asRows(data).filter(isEvent), path)
    const afterBuild = all.filter(({ Action }) => !Action.startsWith('build-'))
    const packages = groupBy(afterBuild, ({ Package }) => Package ?? '')
    const parts = [...packages].flatMap(([pkg, events]) =>
      withoutRerun(
        pkg,
        attemptsIn(events).map((attempt) => readPackage(pkg, attempt, path)),
      ),
    )
    const hasStopped = parts.some(({ incomplete }) => incomplete?.length)
    const unbuilt = hasStopped ? [] : all.filter(({ Action }) => Action === 'build-fail')
    return {
      observations: joinObservations(parts),
      environment: parts.find(({ environment }) => environment)?.environment,
      incomplete: [
        ...parts.flatMap(({ incomplete = [] }) => incomplete),
        ...unbuilt.map(({ ImportPath = 'go test' }) => stoppedEarly(path, ImportPath)),
      ],
    }
  },
}

/** Splits a package's events into attempts, one for each `go test` that ran the package. */
function attemptsIn(events: Event[]): Event[][] {
  const attempts: Event[][] = [[]]
  let hasEnded = false
  for (const event of events) {
    if (hasEnded && (event.Action === 'start' || event.Action === 'run')) {
      attempts.push([])
      hasEnded = false
    }
    attempts.at(-1)!.push(event)
    hasEnded ||= !event.Test && isEnding(event.Action)
  }
  return attempts
}

/**
 * Folds reruns into the first attempt. A rerun is a later `go test` of only the tests that failed, and its outcomes
 * replace theirs. Repetitions are kept: `-count` repeats within one attempt, and a loop runs the passing tests again
 * too.
 */
function withoutRerun(pkg: string, attempts: FileResults[]): FileResults[] {
  if (attempts.length === 1) return attempts
  const rootOf = ({ id }: Observation): string => id.slice(pkg.length + 1).split('/')[0]!
  const isFailure = ({ status }: Observation): boolean => status === 'fail'
  const latest = groupBy(attempts[0]!.observations, ({ id }) => id)
  const failedRoots = new Set(attempts[0]!.observations.filter(isFailure).map(rootOf))
  for (const { observations } of attempts.slice(1)) {
    const isDue = observations.some(({ id }) => latest.get(id)?.some(isFailure))
    if (!isDue || !observations.every((item) => failedRoots.has(rootOf(item)))) return attempts
    for (const [id, outcomes] of groupBy(observations, (item) => item.id)) latest.set(id, outcomes)
  }
  const incomplete = attempts.flatMap((attempt) => attempt.incomplete ?? [])
  return [{ ...attempts[0], observations: [...latest.values()].flat(), incomplete }]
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
  const log = [`pkg: ${pkg}`, ...lines, 'PASS']
  const ledger = new Ledger(log, GO_RESULT_LIKE)
  const text = readGoOutput(log, path, ledger)
  const benchmarks = text.observations.filter(({ id, metrics }) => metrics ?? id.startsWith(idOf(pkg, 'Benchmark')))

  const observations = [...tests, ...benchmarks]
  const isUnexplained = failed && !observations.some(({ status }) => status === 'fail')
  const reason = failed ? lines.find((line) => /^(?:panic|fatal error): /.test(line)) : undefined
  if (isUnexplained) {
    observations.push({
      id: pkg || 'go test',
      status: 'fail',
      message: messageFrom(reason, lines.slice(-6).join('\n')),
    })
  }
  const benchmarkStopped = failed && tests.every(({ status }) => status !== 'fail') && text.incomplete?.length
  const hasStopped = isUnexplained || benchmarkStopped || reason !== undefined || (failed && leavesRunning(events))
  const incomplete = [
    ...(hasStopped ? [stoppedEarly(path, pkg || 'go test')] : []),
    ...ledger.gaps(`${path}, in the output of ${pkg}`),
  ]
  return { observations, environment: text.environment, incomplete }
}

function leavesRunning(events: Event[]): boolean {
  const ofTests = events.filter(({ Test }) => Test && !Test.startsWith('Benchmark'))
  return (
    ofTests.filter(({ Action }) => Action === 'run').length > ofTests.filter(({ Action }) => isEnding(Action)).length
  )
}

function readTests(pkg: string, events: Event[], packageFailed: boolean): Observation[] {
  const tests: Observation[] = []
  const running = new Map<string, string>()
  for (const { Action, Test, Output = '', Elapsed } of events) {
    if (!Test || Test.startsWith('Benchmark')) continue
    const printed = running.get(Test)
    if (Action === 'run') running.set(Test, '')
    else if (isEnding(Action)) {
      const message = Action === 'pass' ? undefined : messageFrom(printed)
      const metrics = Action === 'pass' ? testDuration(Elapsed, 's') : undefined
      tests.push({ id: idOf(pkg, Test), status: Action, message, metrics })
      running.delete(Test)
    } else if (printed !== undefined && !FRAMING.test(Output)) running.set(Test, printed + Output)
  }
  // A panic or a timeout leaves the tests that were running without an ending.
  for (const [test, printed] of packageFailed ? running : [])
    tests.push({ id: idOf(pkg, test), status: 'fail', message: messageFrom(printed, 'never finished') })
  return tests
}
