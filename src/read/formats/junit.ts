import { type Configured, idOf, numberRepeats, portable, tellApart } from '../ids.ts'
import type { Observation } from '../observations.ts'
import { parseNumber } from '../syntax/numbers.ts'
import { childrenNamed, type XmlElement } from '../syntax/xml.ts'
import { messageFrom, sourceAt, testDuration } from './cases.ts'
import type { XmlFormat } from './format.ts'

// What pytest and Mocha call every suite, and Node every class.
const PLACEHOLDERS = new Set(['pytest', 'Root Suite', 'test'])

export const junit: XmlFormat = {
  name: 'junit',
  syntax: 'xml',
  roots: ['testsuites', 'testsuite'],
  read: (root) => ({ observations: numberRepeats(tellApart<Observation>(readSuite(root, []))) }),
}

function readSuite(suite: XmlElement, parents: string[]): Configured<Observation>[] {
  const names = suite.name === 'testsuite' ? [...parents, suite.attributes.name ?? ''] : parents
  const cases = childrenNamed(suite, 'testsuite', 'testsuites', 'testcase').flatMap((child) =>
    child.name === 'testcase' ? [readCase(child, names)] : readSuite(child, names),
  )
  // A suite that fails to load, or whose set-up throws, may have no failing case to show for it.
  const [failure] = childrenNamed(suite, 'failure', 'error')
  const claimsFailure = Number(suite.attributes.errors) > 0 || Number(suite.attributes.failures) > 0
  if (failure || (claimsFailure && cases.length === 0))
    cases.push({ id: pathOf(names) || 'tests', status: 'fail', message: failure && reasonOf(failure), settings: {} })
  return cases
}

function readCase(element: XmlElement, suites: string[]): Configured<Observation> {
  const { name = '', classname = '', file, line } = element.attributes
  const id = idOf(pathOf([...suites, classname === name ? '' : classname]), portable(name).trim()) || 'test'
  const source = sourceAt(file, Number(line))
  const outcome = outcomeOf(element)
  return source ? { id, source, settings: { file: source.file }, ...outcome } : { id, settings: {}, ...outcome }
}

function outcomeOf(element: XmlElement): Omit<Observation, 'id'> {
  const { time = '', status = '', result = '' } = element.attributes
  const [failure] = childrenNamed(element, 'failure', 'error')
  const [skipped] = childrenNamed(element, 'skipped')
  if ((failure && skipped?.attributes.type !== 'todo') || (!skipped && /^(?:fail|error)/i.test(status)))
    return { status: 'fail', message: failure && reasonOf(failure) }
  if (skipped || /\b(?:notrun|disabled|skipped|suppressed)\b/i.test(`${status} ${result}`))
    return { status: 'skip', message: skipped && reasonOf(skipped) }
  return { status: 'pass', metrics: testDuration(parseNumber(time), 's') }
}

function pathOf(names: string[]): string {
  const parts = names.map((name) => portable(name).replaceAll('\\', '/').trim())
  return idOf(...parts.filter((part, i) => part !== parts[i - 1] && !PLACEHOLDERS.has(part)))
}

function reasonOf({ attributes, text }: XmlElement): string | undefined {
  return messageFrom(attributes.message, text, attributes.type)
}
