import type { Case } from '../../../model/run.ts'
import { parseUnit, toBase } from '../../../model/units.ts'
import { idOf, numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { parseNumber } from '../../syntax/numbers.ts'
import { cutOff, mayBeCutOff, messageFrom, metric, NO_RESULT, sourceAt, stoppedEarly } from '../cases.ts'
import type { TextFormat } from '../format.ts'
import { type Ledger, lineFormat } from '../unread-lines.ts'

// -------------------------
// Test case
//   Section
// -------------------------
// bench.cpp:5
// .........................
//
// benchmark name    samples    iterations    estimated
//                   mean       low mean      high mean
//                   std dev    low std dev   high std dev
// -------------------------
// Fibonacci 10          100           208    7.1968 ms
//                    344 ns        341 ns       349 ns
//                     19 ns         11 ns        29 ns
const RULE = /^-{20,}$/
const DOTS = /^\.{20,}$/
const TOTALS = /^={20,}$/
const TABLE = /^benchmark name +samples +iterations +(\S+)/
const DURATION = String.raw`([\d.,]{1,20}(?:e[-+]\d{1,3})?) ([nuµμm]?s|m)`
const COUNTS = new RegExp(String.raw`(?<!\S)\d{1,12} {1,40}\d{1,12} {1,40}${DURATION}$`)
const ESTIMATES = new RegExp(String.raw`(?<!\S)${DURATION} {1,40}${DURATION} {1,40}${DURATION}$`)
const BENCHMARK_FAILED = /(?:\d{1,12} {1,40}\d{1,12} {1,40}\S{1,20} \S{1,2} {1,40})?Benchmark failed \(/
// bench.cpp:12: FAILED:
const VERDICT = /[\d)]: (FAILED|SKIPPED):$/
const FATAL = 'due to a fatal error condition'
const LONGEST_HEADING = 40
const NAME_WIDTH = 34

interface Heading {
  id: string
  source?: Case['source']
}

export const catch2Console: TextFormat = lineFormat({
  name: 'catch2-console',
  aliases: ['catch2'],
  marks: ['benchmark name', ' is a Catch'],
  resultLike: /\d [nuµμm]?s {2,}\S*\d\S* \S|\d {2,}\d+ {2,}\S+ [nuµμm]?s *$|\d\)?: FAILED:/,
  read(untrimmed, path, ledger) {
    if (!untrimmed.some((line) => TABLE.test(line) || / is a Catch2? v\d/.test(line))) return { observations: [] }
    const lines = untrimmed.map((line) => line.trimEnd())
    const benchmarks: Observation[] = []
    const verdicts: Observation[] = []
    /** The current test case. Undefined from the rule that opens a heading until the equally wide dots that close it. */
    let heading: Heading | undefined = { id: '' }
    let width = 0
    for (let i = 0; i < lines.length; i++) {
      const verdict = VERDICT.exec(lines[i]!)?.[1]
      if (DOTS.test(lines[i]!)) {
        heading = headingIn(lines.slice(Math.max(0, i - LONGEST_HEADING), i))
        width = lines[i]!.length
      } else if (RULE.test(lines[i]!) && lines[i]!.length === width) heading = undefined
      else if (heading && TABLE.test(lines[i]!)) i = readTable(lines, i, heading, benchmarks, path, ledger) - 1
      else if (verdict && heading?.id) {
        ledger.take(i)
        const message = messageFrom(
          lines
            .slice(i + 1, i + 6)
            .join('\n')
            .split('\n\n')[0],
        )
        verdicts.push({ ...heading, status: verdict === 'FAILED' ? 'fail' : 'skip', message })
      }
    }
    const incomplete = lines.some((line) => TOTALS.test(line)) ? [] : [mayBeCutOff(path, "Catch2's totals")]
    if (lines.some((line) => line.includes(FATAL))) incomplete.push(stoppedEarly(path, 'Catch2'))
    const isAllowed = incomplete.length === 0 && failsOnlyAsExpected(lines)
    const outcomes = isAllowed ? verdicts.map((item): Observation => ({ ...item, status: 'skip' })) : verdicts
    return { observations: [...numberRepeats(benchmarks), ...outcomes], incomplete }
  },
})

/** Whether every failure was allowed. Only the totals say so: `test cases: 3 | 2 passed | 1 failed as expected`. */
function failsOnlyAsExpected(lines: string[]): boolean {
  const totals = lines.filter((line) => line.startsWith('test cases:')).join('\n')
  return totals.includes('failed as expected') && !/[1-9]\d{0,9} failed(?! as expected)/.test(totals)
}

function headingIn(lines: string[]): Heading {
  const lower = lines.findLastIndex((line) => RULE.test(line))
  const upper = lines.findLastIndex((line, i) => i < lower && RULE.test(line))
  // A section is indented by two spaces. Any other line continues the one above.
  const names = lines
    .slice(upper + 1, lower)
    .join('\n')
    .split(/\n {2}(?=\S)/)
  const [, file, line] = /^(.{1,1000})[:(](\d+)\)?$/.exec(lines.slice(lower + 1).join('')) ?? []
  return { id: idOf(...names.map((name) => unwrapped(name.split('\n')))), source: sourceAt(file, Number(line)) }
}

/** Reads the table whose header is on line `start`, and returns the line after it. */
function readTable(
  lines: string[],
  start: number,
  heading: Heading,
  found: Observation[],
  path: string,
  ledger: Ledger,
): number {
  // With --benchmark-no-analysis there is one row, which ends in the mean.
  const isAnalysed = TABLE.exec(lines[start]!)![1] !== 'mean'
  let pieces: string[] = []
  let durations: number[] = []
  let counted = false
  const finish = (outcome: Omit<Observation, 'id'>): void => {
    found.push({ ...heading, id: idOf(heading.id, unwrapped(pieces)) || 'benchmark', ...outcome })
    ;[pieces, durations, counted] = [[], [], false]
  }

  let i = start + 1
  while (i < lines.length && !RULE.test(lines[i - 1]!)) i++
  for (; i < lines.length && ![RULE, TOTALS, TABLE, VERDICT].some((end) => end.test(lines[i]!)); i++) {
    const line = lines[i]!
    if (counted && !ledger.continues(i)) [pieces, durations, counted] = [[], [], false]
    const failure = BENCHMARK_FAILED.exec(line)
    const numbers = failure ?? (counted ? ESTIMATES : COUNTS).exec(line)
    if (numbers) ledger.take(i)
    if (!line && !counted) pieces = []
    // What a benchmark prints itself comes between its counts and its mean.
    else if (numbers || !counted) pieces.push(line.slice(0, numbers?.index))
    if (failure) finish({ status: 'fail', message: messageFrom(line.slice(line.indexOf('Benchmark failed'))) })
    if (failure || !numbers) continue
    if (counted || !isAnalysed) durations.push(secondsOf(numbers))
    counted = true
    if (durations.length === (isAnalysed ? 2 : 1))
      finish({ metrics: [metric('time', durations[0], { unit: 's', spread: durations[1] })] })
  }
  if (counted && i === lines.length) throw cutOff(path, lines.findLast(Boolean)!)
  if (counted) finish(NO_RESULT)
  return i
}

function secondsOf([, digits = '', unit = '']: RegExpExecArray): number {
  return toBase(parseNumber(digits), parseUnit(unit === 'm' ? 'min' : unit))
}

/** Joins a name that Catch2 wrapped: at a space, after punctuation, or else inside a word, with a hyphen. */
function unwrapped(pieces: string[]): string {
  const marked = pieces
    .map((piece) => piece.trim())
    .filter(Boolean)
    .map((piece, i, all) => {
      if (i === all.length - 1) return piece
      if (piece.length >= NAME_WIDTH && /^\w+-$/.test(piece)) return piece.slice(0, -1)
      return /\S(?:[-/\\=.]|::)$/.test(piece) ? piece : `${piece} `
    })
  return marked.join('')
}
