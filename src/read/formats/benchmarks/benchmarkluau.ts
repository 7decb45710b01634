import { baseName, idOf, numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { parseNumber } from '../../syntax/numbers.ts'
import { cutOff, metric } from '../cases.ts'
import type { TextFormat } from '../format.ts'
import { lineFormat } from '../unread-lines.ts'

// SUCCESS: base64            :   15.041ms +/-  0.636% on luau
const SUCCESS = /^\s*SUCCESS: (.{1,300}?): {0,20}([\d.,]{1,30})(\w?s) \+\/- {0,20}\S{1,20}% on ([^\s,]+)/
// FAILED:  'base64' on 'build/luau'
const FAILED = /^\s*FAILED: {1,4}'(.{1,300}?)' on '([^'\s]+)/

export const benchmarkLuau: TextFormat = lineFormat({
  name: 'benchmarkluau',
  marks: ['SUCCESS: ', 'FAILED: '],
  resultLike: /SUCCESS:.*(?:\+\/-|% on )|\+\/- *\S+% on |FAILED: +'|' on '\S+'$/,
  read(lines, path, ledger) {
    const observations: Observation[] = []
    let firstDriver: string | undefined
    // The first driver is the one under test. Cases of the drivers that it is compared with get the driver in their id.
    const idFor = (name: string, driver: string): string => {
      firstDriver ??= baseName(driver)
      return idOf(name.trim() || 'benchmark', baseName(driver) === firstDriver ? undefined : baseName(driver))
    }
    for (const [index, line] of lines.entries()) {
      const [, name, time = '', unit, driver = ''] = SUCCESS.exec(line) ?? []
      const [, failed, failedOn = ''] = FAILED.exec(line) ?? []
      if (name || failed) ledger.take(index)
      if (name) observations.push({ id: idFor(name, driver), metrics: [metric('time', parseNumber(time), { unit })] })
      else if (failed) observations.push({ id: idFor(failed, failedOn), status: 'fail' })
    }
    const last = lines.at(-1)!
    if (observations.length > 0 && last.startsWith('SUCCESS:') && !SUCCESS.test(last)) throw cutOff(path, last)
    return { observations: numberRepeats(observations) }
  },
})
