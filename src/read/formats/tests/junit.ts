import { allOf, areDistinct } from '../../../model/collections.ts'
import { remembered } from '../../../words/remembered.ts'
import { idOf, numberRepeats, portable, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { parseNumber } from '../../syntax/numbers.ts'
import { childrenNamed, type XmlElement } from '../../syntax/xml.ts'
import { messageFrom, sourceAt, stoppedEarly, testDuration, unshownFailures } from '../cases.ts'
import type { XmlFormat } from '../format.ts'
import { foldRetries, LISTS_NO_RETRIES } from './retries.ts'

// What pytest and Mocha call every suite, and Node every class.
const PLACEHOLDERS = new Set(['pytest', 'Root Suite', 'test'])
const FAILURES = ['failure', 'error', 'rerunFailure', 'rerunError']
// What pytest, pytest-xdist, Jest and gotestsum report in place of the tests that could not run.
const STOPPED =
  /^(?:collection failure|internal error|panic: )|worker '\w+' crashed|Test suite failed to run|\[(?:build|setup) failed\]/m

export const junit: XmlFormat = {
  name: 'junit',
  syntax: 'xml',
  roots: ['testsuites', 'testsuite'],
  read(root, path) {
    const listed = readSuite(root, [])
    const suites = suitesIn(root)
    const [stopped] = suites.flatMap(stoppedIn)
    const incomplete = stopped === undefined ? [] : [stoppedEarly(path, portable(stopped) || 'tests')]
    if (stopped === undefined && suites.some(countsUnshown)) incomplete.push(unshownFailures(path))
    if (areDistinct(listed, ({ id }) => id)) return { observations: listed, incomplete }

    const tests = tellApart<Observation>(listed.map((test) => ({ settings: { file: test.source?.file }, ...test })))
    // Node's reporter calls every class `test`.
    const isNode = suites.some(({ children }) => children.some(({ attributes }) => attributes.classname === 'test'))
    const listsRetries = !isNode && !LISTS_NO_RETRIES.test(root.attributes.name ?? '')
    return { ...(listsRetries ? foldRetries(tests, path) : { observations: numberRepeats(tests) }), incomplete }
  },
}

function suitesIn(suite: XmlElement): XmlElement[] {
  return [suite, ...childrenNamed(suite, 'testsuite', 'testsuites').flatMap(suitesIn)]
}

function totalsOf({ attributes }: XmlElement): { errors: number; failures: number } {
  return { errors: Number(attributes.errors) || 0, failures: Number(attributes.failures) || 0 }
}

/** The names of the suite, or of its cases, that stand for tests that never ran. */
function stoppedIn(suite: XmlElement): string[] {
  const { name = '' } = suite.attributes
  const { errors, failures } = totalsOf(suite)
  const isEmpty = childrenNamed(suite, 'testcase', 'testsuite', 'testsuites').length === 0
  if (childrenNamed(suite, ...FAILURES).length > 0 || (isEmpty && errors + failures > 0)) return [name]
  const hasStopped = ({ attributes, children }: XmlElement): boolean =>
    children.some((child) => {
      if (!FAILURES.includes(child.name)) return false
      // Vitest names such a case, and its class, after the file.
      const isWholeFile = attributes.name === name && attributes.classname === name && /\.[cm]?[jt]sx?$/.test(name)
      return isWholeFile || STOPPED.test(`${child.attributes.message ?? ''}\n${child.text}`)
    })
  return childrenNamed(suite, 'testcase')
    .filter(hasStopped)
    .map(({ attributes }) => attributes.name ?? '')
}

/**
 * Whether the suite's totals count failures that no case shows. Totals may count assertions, attempts or enclosing
 * suites, and may call a failure an error. So they must count more than is shown, and of a kind that is not shown at
 * all.
 */
function countsUnshown(suite: XmlElement): boolean {
  const { errors, failures } = totalsOf(suite)
  if (errors + failures === 0) return false
  const cases = suitesIn(suite).flatMap((each) => childrenNamed(each, 'testcase'))
  const marks = cases.flatMap(({ attributes, children }) => [
    attributes.status ?? '',
    ...children.map(({ name }) => name),
  ])
  const [shownErrors = 0, shownFailures = 0] = [/error$/i, /fail/i].map(
    (kind) => marks.filter((mark) => kind.test(mark)).length,
  )
  if (errors + failures <= shownErrors + shownFailures) return false
  return (errors > 0 && shownErrors === 0) || (failures > 0 && shownFailures === 0)
}

function readSuite(suite: XmlElement, parents: string[]): Observation[] {
  const names = suite.name === 'testsuite' ? [...parents, suite.attributes.name ?? ''] : parents
  const { errors, failures } = totalsOf(suite)
  const countsNone = suite.attributes.failures === '0' && errors === 0
  const pathOfClass = remembered((classname) => idOfPath([...names, classname]))
  const listed = allOf(childrenNamed(suite, 'testsuite', 'testsuites', 'testcase'), (child) =>
    child.name === 'testcase' ? readCase(child, pathOfClass, countsNone) : readSuite(child, names),
  )
  const cases = suite.attributes.name === 'pytest' ? withoutBlankAttempts(listed) : listed
  // A suite that fails to load, or whose set-up throws, may have no failing case to show for it.
  const [failure] = childrenNamed(suite, 'failure', 'error')
  if (failure || (errors + failures > 0 && cases.length === 0))
    cases.push({ id: idOfPath(names) || 'tests', status: 'fail', message: failure && reasonOf(failure) })
  return cases
}

/**
 * Drops the earlier attempts that pytest's rerun plug-ins list with no outcome, which looks like a pass. pytest's names
 * are unique, so a repeated name is always an attempt.
 */
function withoutBlankAttempts<T extends Observation>(tests: T[]): T[] {
  return tests.filter(({ id, status }, index) => status !== 'pass' || tests[index + 1]?.id !== id)
}

/** `countsNone` says that the suite's totals count no failure and no error. */
function readCase(element: XmlElement, pathOfClass: (classname: string) => string, countsNone: boolean): Observation {
  const { name = '', classname = '', file, line } = element.attributes
  const id = idOf(pathOfClass(classname === name ? '' : classname), portable(name).trim()) || 'test'
  const source = sourceAt(file, Number(line))
  return Object.assign(source ? { id, source } : { id }, outcomeOf(element, countsNone))
}

function outcomeOf(element: XmlElement, countsNone: boolean): Omit<Observation, 'id'> {
  const { time = '', status = '', result = '' } = element.attributes
  const failure = element.children.find(({ name }) => FAILURES.includes(name))
  const skipped = element.children.find(({ name }) => name === 'skipped')
  // Node's `todo` and Catch2's `!mayfail` allow a failure. In pytest the two together are a skip whose teardown failed.
  const { type, message = '' } = skipped?.attributes ?? {}
  const isAllowed = skipped !== undefined && (countsNone || type === 'todo' || /may ?fail/.test(message))
  if ((failure && !isAllowed) || (!skipped && status && /^(?:fail|error)/i.test(status)))
    return { status: 'fail', message: failure && reasonOf(failure) }
  if (skipped || ((status || result) && /\b(?:notrun|disabled|skipped|suppressed)\b/i.test(`${status} ${result}`)))
    return { status: 'skip', message: skipped && reasonOf(skipped) }
  return { status: 'pass', metrics: testDuration(parseNumber(time), 's') }
}

function idOfPath(names: string[]): string {
  const parts = names.map((name) => portable(name).replaceAll('\\', '/').trim())
  return idOf(...parts.filter((part, i) => part !== parts[i - 1] && !PLACEHOLDERS.has(part)))
}

function reasonOf({ attributes, text }: XmlElement): string | undefined {
  return messageFrom(attributes.message, text, attributes.type)
}
