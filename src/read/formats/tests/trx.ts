// Visual Studio's test report, which `dotnet test` writes for MSTest, xUnit and NUnit.
import type { Status } from '../../../model/run.ts'
import { numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { descendants, type XmlElement } from '../../syntax/xml.ts'
import { stoppedEarly, unshownFailures } from '../cases.ts'
import type { XmlFormat } from '../format.ts'
import { testCase } from './outcomes.ts'

export const trx: XmlFormat = {
  name: 'trx',
  syntax: 'xml',
  roots: ['TestRun'],
  read(root, path) {
    const classes = new Map(
      descendants(root, 'UnitTest').map((test) => [
        test.attributes.id,
        descendants(test, 'TestMethod')[0]?.attributes.className?.split(',')[0],
      ]),
    )
    // A test with rows of data holds a result for each.
    const results = descendants(root, 'UnitTestResult').filter(
      (test) => descendants(test, 'UnitTestResult').length === 0,
    )
    const tests = results.map((result) => readResult(result, classes.get(result.attributes.testId)))
    const [summary] = descendants(root, 'ResultSummary')
    const wasAborted = summary && descendants(summary, 'Text').some(({ text }) => text.includes('run was aborted'))
    const hidesFailure =
      /^(?:Failed|Error|Aborted|Timeout)$/.test(summary?.attributes.outcome ?? '') &&
      tests.every(({ status }) => status !== 'fail')
    return {
      observations: numberRepeats(tests),
      incomplete: wasAborted ? [stoppedEarly(path, 'dotnet test')] : hidesFailure ? [unshownFailures(path)] : [],
    }
  },
}

function readResult(result: XmlElement, className: string | undefined): Observation {
  const { testName: name = '', outcome = '', duration } = result.attributes
  // Only xUnit puts the class in a test's name.
  const id = className && !name.startsWith(className) ? `${className}.${name}` : name
  const seconds = duration?.split(':').reduce((total, part) => total * 60 + Number(part), 0)
  return testCase(id || 'test', statusOf(outcome), descendants(result, 'Message')[0]?.text, seconds)
}

function statusOf(outcome: string): Status {
  if (/^(?:Passed|Warning$|Completed$)/.test(outcome)) return 'pass'
  return /^(?:NotExecuted|Inconclusive|Pending)$/.test(outcome) ? 'skip' : 'fail'
}
