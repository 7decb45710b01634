// The Test Anything Protocol. Subtests are indented, and come before their parent's line or inside its braces.
import { idOf, numberRepeats, portable } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { mayBeCutOff, sourceAt, stoppedEarly } from '../cases.ts'
import type { TextFormat } from '../format.ts'
import { testCase } from './outcomes.ts'

// not ok 2 - totals # TODO later
const POINT = /^( *)(not )?ok(?:$| (?! *\t)(\d+(?!\S))? ?(?:- )?(.*))/
const DIRECTIVE = /(?:^|\s)# *(skip|todo|time=)(.*)/i
const PLAN = /^( *)1\.\.(\d+)(?:$|\s)/
// In a point's YAML:   error: 'no such key'      message: "no such key"      error: |-
const REASON = /^ *(?:error|message): +(?:[|>]-?\n *(.*)|(['"]?)(.+)\2$)/m
const PLACE = /^ *(?:location|at): +['"]?(?:file:\/\/)?([^\s'"(]+?):(\d+)/m

/** The test points (`ok` and `not ok` lines) at one level of indentation. */
interface Level {
  indent: number
  tests: Observation[]
  points: number
  planned?: number
  /** The point whose braces are open. */
  parent?: Observation
}

export const tap: TextFormat = {
  name: 'tap',
  syntax: 'text',
  marks: ['TAP version', '1..', 'ok 1 '],
  read(lines, path) {
    if (!lines.some((line) => /^(?:TAP version \d|1\.\.\d+(?:$| #)|(?:not )?ok 1 )/.test(line)))
      return { observations: [] }
    const stream = new Stream()
    // tape lists assertions, under a comment with the name of their test.
    const isTape = lines.some((line) => /^# pass {2}\d/.test(line))
    let group: string | undefined
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index]!
      const [, indent = '', planned] = PLAN.exec(line) ?? []
      if (planned) stream.plan(indent.length, Number(planned))
      else if (isTape && line.startsWith('# ')) group = line.slice(2)
      else if (line.trim() === '}') stream.closeBraces(line.indexOf('}'))
      else if (POINT.test(line)) {
        const yaml = yamlAfter(lines, index)
        index += yaml.length
        stream.add(line.search(/\S/), readPoint(line, yaml.join('\n'), group), line.endsWith(' {'))
      }
    }
    const { tests, points, planned } = stream.end()
    const bailOut = lines.find((line) => /^\s*Bail out!/.test(line))
    if (bailOut) tests.push(testCase('tests', 'fail', bailOut))
    const gap = bailOut ? stoppedEarly(path, 'tests') : mayBeCutOff(path, 'a plan that counts its tests, such as 1..3')
    return { observations: numberRepeats(tests), incomplete: bailOut || points !== planned ? [gap] : [] }
  },
}

class Stream {
  readonly #levels: Level[] = [{ indent: 0, tests: [], points: 0 }]
  /** Whether some level of subtests had more or fewer points than its own plan. */
  #isMiscounted = false

  plan(indent: number, points: number): void {
    const { level } = this.#returnTo(indent)
    level.planned = (level.planned ?? 0) + points
  }

  add(indent: number, test: Observation, opensBraces: boolean): void {
    const { level, children } = this.#returnTo(indent)
    level.points++
    if (opensBraces) level.parent = test
    else addUnder(test, children, level.tests)
  }

  closeBraces(indent: number): void {
    if (!this.#levels.some((level) => level.indent === indent && level.parent)) return
    const { level, children } = this.#returnTo(indent)
    addUnder(level.parent!, children, level.tests)
    level.parent = undefined
  }

  /** Returns the top level. Subtests that were cut off from their parent are kept, and make the count of points wrong. */
  end(): Level {
    const { level, children } = this.#returnTo(0)
    return {
      ...level,
      tests: [...level.tests, ...children],
      points: level.parent || this.#isMiscounted ? NaN : level.points + children.length,
    }
  }

  #returnTo(indent: number): { level: Level; children: Observation[] } {
    const deeper = this.#levels.findIndex((level) => level.indent > indent)
    const ended = deeper < 0 ? [] : this.#levels.splice(deeper)
    const children = ended.flatMap(({ tests }) => tests)
    this.#isMiscounted ||= ended.some(({ points, planned = points }) => points !== planned)
    if (this.#levels.at(-1)!.indent < indent) this.#levels.push({ indent, tests: [], points: 0 })
    return { level: this.#levels.at(-1)!, children }
  }
}

/** Adds subtests under their parent's id. The parent is a case only if it has no subtests, or failed when none did. */
function addUnder(parent: Observation, children: Observation[], tests: Observation[]): void {
  for (const child of children) {
    const status = parent.status === 'skip' && child.status === 'fail' ? 'skip' : child.status
    tests.push({ ...child, id: idOf(parent.id, child.id), status })
  }
  if (children.length === 0 || (parent.status === 'fail' && children.every(({ status }) => status !== 'fail')))
    tests.push(parent)
}

function yamlAfter(lines: string[], index: number): string[] {
  const opening = lines[index + 1] ?? ''
  if (!/^ +---$/.test(opening)) return []
  const end = lines.indexOf(opening.replace('---', '...'), index + 2)
  return lines.slice(index + 1, end < 0 ? undefined : end + 1)
}

function readPoint(line: string, yaml: string, group: string | undefined): Observation {
  const [, , not, number, text = ''] = POINT.exec(line.replace(/ \{$/, ''))!
  const { index, 1: directive, 2: remark } = DIRECTIVE.exec(text) ?? { index: text.length, 1: '', 2: '' }
  const name = portable(
    text
      .slice(0, index)
      .replace(/\\([#\\])/g, '$1')
      .trim(),
  )
  const id = idOf(group, name || `test ${number ?? ''}`.trim())
  if (/skip|todo/i.test(directive)) return testCase(id, 'skip', remark.replace(/^\S*[ -]*/, ''))
  const [, block, , reason = block] = REASON.exec(yaml) ?? []
  const [, file, row] = PLACE.exec(yaml) ?? []
  const duration = /duration_ms: ([\d.]+)/.exec(yaml)?.[1] ?? /^[\d.]+(?=ms)/.exec(remark)?.[0]
  return { ...testCase(id, not ? 'fail' : 'pass', reason, Number(duration), 'ms'), source: sourceAt(file, Number(row)) }
}
