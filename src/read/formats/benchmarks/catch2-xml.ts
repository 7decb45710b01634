import { idOf, numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { childrenNamed, type XmlElement } from '../../syntax/xml.ts'
import { messageFrom, metric, sourceAt, stoppedEarly, testDuration } from '../cases.ts'
import type { XmlFormat } from '../format.ts'

export const catch2Xml: XmlFormat = {
  name: 'catch2-xml',
  aliases: ['catch2'],
  syntax: 'xml',
  roots: ['Catch2TestRun', 'Catch'],
  read(root, path) {
    // Version 2 puts the test cases in a group.
    const testCases = [root, ...childrenNamed(root, 'Group')].flatMap((parent) => childrenNamed(parent, 'TestCase'))
    const incomplete = testCases
      .filter(isFatal)
      .map(({ attributes }) => stoppedEarly(path, attributes.name ?? 'Catch2'))
    return { observations: numberRepeats(testCases.flatMap(readTestCase)), incomplete }
  },
}

function isFatal({ name, children }: XmlElement): boolean {
  return name === 'FatalErrorCondition' || children.some(isFatal)
}

function readTestCase(testCase: XmlElement): Observation[] {
  const { name, filename, line, tags = '' } = testCase.attributes
  const id = name || 'test'
  const source = sourceAt(filename, Number(line))
  const { success, skips, durationInSeconds } = childrenNamed(testCase, 'OverallResult')[0]?.attributes ?? {}
  const isAllowedFailure = /!(?:may|should)fail/.test(tags) && reasonIn(testCase) !== undefined
  const unlessFailed = Number(skips) > 0 || isAllowedFailure ? 'skip' : 'pass'
  const status = success === 'true' ? unlessFailed : 'fail'
  const outcome =
    status === 'pass' ? { metrics: testDuration(Number(durationInSeconds), 's') } : { message: reasonIn(testCase) }
  return [{ id, status, source, ...outcome }, ...benchmarksIn(testCase, id).map((item) => ({ ...item, source }))]
}

function benchmarksIn(parent: XmlElement, parentId: string): Observation[] {
  return childrenNamed(parent, 'Section', 'BenchmarkResults').flatMap((element): Observation[] => {
    const id = idOf(parentId, element.attributes.name)
    if (element.name === 'Section') return benchmarksIn(element, id)
    const attributesOf = (child: string): XmlElement['attributes'] => childrenNamed(element, child)[0]?.attributes ?? {}
    const mean = attributesOf('mean').value
    if (mean === undefined) return [{ id, status: 'fail', message: messageFrom(attributesOf('failed').message) }]
    const spread = Number(attributesOf('standardDeviation').value)
    return [{ id, metrics: [metric('time', Number(mean), { unit: 'ns', spread })] }]
  })
}

function reasonIn(element: XmlElement): string | undefined {
  if (['Failure', 'Exception', 'FatalErrorCondition', 'Skip'].includes(element.name)) return messageFrom(element.text)
  const deeper = element.children.map(reasonIn).find(Boolean)
  if (element.name !== 'Expression' || element.attributes.success !== 'false') return deeper
  const [original, expanded] = childrenNamed(element, 'Original', 'Expanded').map(({ text }) => text.trim())
  return messageFrom(deeper, `${original}, with ${expanded}`)
}
