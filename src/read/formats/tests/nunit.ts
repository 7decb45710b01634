// NUnit's report: `test-run` from version 3, and `test-results` before.
import type { Status } from '../../../model/run.ts'
import { baseName, numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { parseNumber } from '../../syntax/numbers.ts'
import { childrenNamed, descendants, type XmlElement } from '../../syntax/xml.ts'
import { stoppedEarly } from '../cases.ts'
import type { XmlFormat } from '../format.ts'
import { testCase } from './outcomes.ts'

export const nunit: XmlFormat = {
  name: 'nunit',
  syntax: 'xml',
  roots: ['test-run', 'test-results'],
  read(root, path) {
    const fails = (element: XmlElement): boolean => statusOf(element) === 'fail'
    // An assembly that did not load, or a fixture whose tear-down threw, has no failing case to show for it.
    const broken = descendants(root, 'test-suite').filter(
      (suite) => fails(suite) && !descendants(suite, 'test-suite', 'test-case').some(fails),
    )
    return {
      observations: numberRepeats([...descendants(root, 'test-case'), ...broken].map(readTest)),
      incomplete: broken.map((suite) => stoppedEarly(path, readTest(suite).id)),
    }
  },
}

function readTest(element: XmlElement): Observation {
  const { name = '', fullname = name, type, duration, time = duration } = element.attributes
  const [reason] = childrenNamed(element, 'failure', 'reason').flatMap((child) => childrenNamed(child, 'message'))
  const id = (type === 'Assembly' ? baseName(fullname) : fullname) || 'test'
  return testCase(id, statusOf(element), reason?.text, parseNumber(time ?? ''))
}

/** The oldest reports have no `result`, only `executed` and `success`. */
function statusOf({ attributes: { result = '', label, executed = '', success } }: XmlElement): Status {
  if (!result && success && !/^false$/i.test(executed)) return /^true$/i.test(success) ? 'pass' : 'fail'
  if (/^(?:Passed|Success|Warning)$/.test(result)) return 'pass'
  return /^(?:Skipped|Ignored|Inconclusive|)$/.test(result) && label !== 'Invalid' ? 'skip' : 'fail'
}
