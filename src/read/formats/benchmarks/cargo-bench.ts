import type { Metric } from '../../../model/run.ts'
import { baseName, idOf, numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { parseNumber } from '../../syntax/numbers.ts'
import { cutOff, messageFrom, metric, stoppedEarly } from '../cases.ts'
import type { TextFormat } from '../format.ts'
import { lineFormat } from '../unread-lines.ts'

// test parse::small ... bench:      37,174.25 ns/iter (+/- 7,527.43) = 44 MB/s
const TEST = /^\s*test (.+?) \.\.\.(?: (.*))?$/
const MEASURED = /^\s*bench: +([\d,.]+) (\S+) \(\+\/- ([\d,.]+)\)(?: = ([\d,.]+) (\S+))?/
const OUTCOME = /^(?:(ok)|(FAILED)|ignored)(?:$|[\s,](.*))/
//      Running benches/parse.rs (target/release/deps/parse-f36c88332bd25d23)
const BINARY = /^\s*Running \S.*-[\da-f]{16}(?:\.exe)?\)?\s*$/
// error: test failed, to rerun pass `--lib`
const RUN_FAILED = /^error: (?:(?:bench|test) failed|\d+ targets? failed|process didn't exit successfully)/
// error: could not compile `trie` (lib) due to 1 previous error
const BUILD_FAILED =
  /^error: (?:could not compile `|failed to run custom build command|failed to (?:parse|load) manifest|failed to select a version|no bench target named)/

export const cargoBench: TextFormat = lineFormat({
  name: 'cargo-bench',
  aliases: ['cargo'],
  marks: [' ...', 'error: '],
  resultLike: /\bbench: +\S+ \S+\/iter|\/iter \(\+\/-|\.\.\. (?:bench:|FAILED$)/,
  read(lines, path, ledger) {
    const observations: Observation[] = []
    let binary: string | undefined
    /** The test that has printed its name but no outcome yet. Its own output comes between the two. */
    let running: string | undefined
    /** How many tests libtest has announced and not yet reported. Criterion announces none. */
    let awaited = 0
    let hasStopped = false

    for (const [index, line] of lines.entries()) {
      const [, name, rest = ''] = TEST.exec(line) ?? []
      // A documentation test's line number moves with every edit above it.
      if (name) running = idOf(binary, name.trim().replace(/ \(line \d+\)/, ''))
      const outcome = running === undefined ? undefined : outcomeOf(name ? rest : line, awaited > 0)
      if (outcome) {
        observations.push({ id: running!, ...outcome })
        ledger.take(index)
        running = undefined
        awaited--
      } else if (BINARY.test(line)) binary = baseName(line).replace(/-[\da-f]{16}.*/, '')
      else if (/^\s*Doc-tests /.test(line)) binary = undefined
      else if (/^\s*running \d+ tests?\s*$/.test(line)) awaited = Number(/\d+/.exec(line)![0])
      else if (/^\s*test result: /.test(line)) [running, awaited] = [undefined, 0]
      else if (RUN_FAILED.test(line) || BUILD_FAILED.test(line)) {
        const isFinished = running === undefined && awaited <= 0 && RUN_FAILED.test(line)
        const explained = running === undefined && observations.some(({ status }) => status === 'fail')
        if (!explained) observations.push({ id: running ?? 'cargo', status: 'fail', message: messageFrom(line) })
        hasStopped ||= !(explained && isFinished)
        ;[running, awaited] = [undefined, 0]
      }
    }
    if ((running !== undefined || awaited > 0) && observations.length > 0) throw cutOff(path, lines.findLast(Boolean)!)
    const incomplete = hasStopped ? [stoppedEarly(path, 'cargo')] : []
    return { observations: withPanics(numberRepeats(observations), lines), incomplete }
  },
})

function outcomeOf(text: string, isLibtest: boolean): Omit<Observation, 'id'> | undefined {
  const [, time, unit, plusMinus = '', rate, rateUnit] = MEASURED.exec(text) ?? []
  if (time) {
    // libtest gives the range of its samples, which is about four standard deviations. Criterion gives one deviation.
    const spread = parseNumber(plusMinus) / (isLibtest ? 4 : 1)
    const metrics: Metric[] = [metric('time', parseNumber(time), { unit, spread })]
    if (rate) metrics.push(metric('throughput', parseNumber(rate), { unit: rateUnit, gate: false }))
    return { metrics }
  }
  const [matched, ok, failed, reason] = OUTCOME.exec(text) ?? []
  if (!matched) return undefined
  return ok ? { status: 'pass' } : { status: failed ? 'fail' : 'skip', message: messageFrom(reason) }
}

/** Gives each failure the output that libtest lists under `---- name stdout ----`. */
function withPanics(observations: Observation[], lines: string[]): Observation[] {
  const outputs = new Map<string, string>()
  for (const [i, line] of lines.entries()) {
    const name = /^---- (\S+) stdout ----/.exec(line)?.[1]
    if (name)
      outputs.set(
        name,
        lines
          .slice(i + 1, i + 5)
          .join('\n')
          .trim()
          .split(/\nnote: |\n\n/)[0]!,
      )
  }
  return observations.map((item) =>
    item.status === 'fail' ? { ...item, message: messageFrom(outputs.get(baseName(item.id)), item.message) } : item,
  )
}
