import { copyOf } from '../../../model/collections.ts'
import type { Metric } from '../../../model/run.ts'
import { idOf } from '../../ids.ts'
import type { FileResults, Observation } from '../../observations.ts'
import { parseNumber } from '../../syntax/numbers.ts'
import { cutOff, hardware, mayBeCutOff, messageFrom, metric, stoppedEarly } from '../cases.ts'
import type { TextFormat } from '../format.ts'
import { type Ledger, lineFormat } from '../unread-lines.ts'

// BenchmarkDecode/small-8   	 3000000	  43.6 ns/op	  16 B/op
const NAME = /^\s*(Benchmark(?!\p{Ll})\S*)(.*)$/u
// --- FAIL: BenchmarkDecode/small-8
const STATUS = /--- (FAIL|SKIP|PASS): ((?:Benchmark|Test|Example|Fuzz)\S*)/
// FAIL	example.org/codec	0.002s        FAIL	example.org/codec [build failed]
const PACKAGE_END = /^(ok|FAIL)\s+(\S+)\s+(\d[\d.]*s|\(cached\)|\[(?:build|setup) failed\])/
// cpu: AMD EPYC 7763 64-Core Processor
const SETTING = /^(goos|goarch|pkg|cpu): (.*)$/
// Unit widgets better=higher assume=exact
const UNIT = /^Unit\s+(\S+)((?:\s+\w+=\S+)+)\s*$/
const CRASH = /(?:^|\t)((?:panic|fatal error|signal): .*|\*\*\* Test killed.*)/
//     codec_test.go:12: unexpected EOF
const LOGGED = /^\s+\S+\.go:\d+: /
/**
 * Matches a count and a figure in one of Go's units, or a benchmark's name with figures, but not what a benchmark logs.
 */
export const GO_RESULT_LIKE =
  /^(?!\s+\S+\.go:\d+: ).*\d\s+\S+ (?:ns|B|allocs)\/op\b|^\W*Benchmark[^\s\p{Ll}]\S*\s(?:\s*\d+\s+\d|.* ns\/op)/u
const TIME_UNIT = /^(?:[pnuµμm]?s|sec)\/op$/
/** The longest list of units that gets a pattern. No real benchmark reaches it, and a pattern could hold far more. */
const LONGEST_UNITS = 1000
const STANDARD_UNITS = ['ns/op', 'MB/s', 'B/op', 'allocs/op']

/** A result, which has metrics, or an outcome, which has a status. */
interface LogEntry extends Pick<Observation, 'metrics' | 'status' | 'message'> {
  pkg: string
  name: string
}

export const goBench: TextFormat = lineFormat({
  name: 'go-bench',
  aliases: ['go'],
  marks: ['Benchmark', 'goos: ', '--- ', 'FAIL'],
  owns: (line) => line.startsWith('Benchmark') && line.includes('\t'),
  resultLike: GO_RESULT_LIKE,
  read: readGoOutput,
})

/** Reads what `go test` prints, for one package or many. */
export function readGoOutput(lines: string[], path: string, ledger: Ledger): FileResults {
  const log = new GoLog()
  lines.forEach((line, index) => {
    const { results } = log
    log.add(line)
    if (log.results > results) ledger.take(index)
  })
  const unfinished = log.finish()
  if (log.entries.length === 0 && !log.settings.has('goos')) return { observations: [] }
  if (unfinished && (log.running || endsMidResult(lines.at(-1)!))) throw cutOff(path, lines.findLast(Boolean)!)

  const plainName = suffixRemover(
    log.entries.filter(({ metrics }) => metrics),
    log.announced,
  )
  const observations = log.entries.map((entry): Observation => {
    const id = idOf(entry.pkg, plainName(entry)) || 'go test'
    if (log.units.size > 0) for (const each of entry.metrics ?? []) Object.assign(each, log.units.get(each.unit))
    return entry.metrics ? { id, metrics: entry.metrics } : { id, status: entry.status, message: entry.message }
  })
  const { cpu, goos, goarch } = Object.fromEntries(log.settings)
  return {
    observations,
    environment: hardware({ cpu, os: goos, arch: goarch }),
    incomplete: [
      ...log.stopped.map((pkg) => stoppedEarly(path, pkg || 'go test')),
      ...(unfinished && goos ? [mayBeCutOff(path, "Go's closing PASS or FAIL line")] : []),
    ],
  }
}

class GoLog {
  readonly entries: LogEntry[] = []
  readonly settings = new Map<string, string>()
  readonly announced = new Set<string>()
  /** What the `Unit` lines declare, which holds for results before them too. */
  readonly units = new Map<string | undefined, Partial<Metric>>()
  /** The packages that crashed or did not build. */
  readonly stopped: string[] = []
  /** The benchmark that has printed its name but no result yet. Its own output comes between the two. */
  running?: string
  /** How many lines were read as results. */
  results = 0
  #package: LogEntry[] = []
  #pkg = ''
  #open = false
  #crash?: string
  #logged?: string
  /** The units of the last result, and the pattern of a result in those units. */
  #expected?: { units: string; pattern: RegExp }

  add(line: string): void {
    if (this.#addLikeLast(line)) return
    const [, key, value = ''] = SETTING.exec(line) ?? []
    const [, ending, pkg = '', detail = ''] = PACKAGE_END.exec(line) ?? []
    const [, status, name = ''] = STATUS.exec(line) ?? []
    const [, unit, declared = ''] = UNIT.exec(line) ?? []
    if (key) this.#set(key, value.trim())
    else if (unit) this.units.set(unit, { ...this.units.get(unit), ...unitDeclarationOf(declared) })
    else if (ending) this.#endPackage(pkg, ending === 'FAIL' ? `go test failed: ${detail}` : undefined)
    else if (status) this.#addStatus(name, status.toLowerCase() as LogEntry['status'])
    else if (/^(?:PASS|FAIL)\s*$/.test(line)) [this.#open, this.running] = [false, undefined]
    else if (LOGGED.test(line)) this.#addLogged(line)
    else this.#addOutput(line)
  }

  /** Ends the log. Returns whether it stops in the middle of a package with no crash to explain that. */
  finish(): boolean {
    const unfinished = this.#open && !this.#crash
    if (this.#package.length > 0 || this.#open) this.#endPackage('', this.#crash, this.running)
    return unfinished
  }

  /**
   * The fast path for a result in the same units as the one above, as most lines are. Under the same name, its values
   * become further samples. Returns whether the line was such a result.
   */
  #addLikeLast(line: string): boolean {
    const last = this.#package[this.#package.length - 1]
    const match = this.#expected?.pattern.exec(line)
    if (!match || !last?.metrics) return false
    const name = match[1]!
    if (name === last.name && last.pkg === this.#pkg) {
      for (let i = 0; i < last.metrics.length; i++) last.metrics[i]!.samples.push(parseFloat(match[i + 2]!))
    } else if (NAME.test(name)) {
      const metrics = last.metrics.map((above, i) => copyOf(above, { samples: [parseFloat(match[i + 2]!)] }))
      this.#package.push({ pkg: this.#pkg, name, metrics })
    } else return false
    this.#afterResult()
    return true
  }

  #expect(metrics: Metric[]): void {
    const units = metrics.map(({ unit }) => unit).join(' ')
    if (units.length > LONGEST_UNITS) this.#expected = undefined
    else if (units !== this.#expected?.units) this.#expected = { units, pattern: resultPattern(units) }
  }

  #afterResult(): void {
    this.results++
    this.running = this.#logged = this.#crash = undefined
    this.#open = true
  }

  #set(key: string, value: string): void {
    if (key === 'pkg') this.#pkg = value
    this.settings.set(key, value)
    this.#open ||= key === 'goos'
  }

  #addOutput(line: string): void {
    const [, name, rest = line] = NAME.exec(line) ?? []
    const metrics = name || this.running ? metricsOf(rest) : undefined
    this.#crash ??= CRASH.exec(line)?.[1]
    if (metrics) {
      this.#package.push({ pkg: this.#pkg, name: name ?? this.running!, metrics })
      this.#expect(metrics)
      this.#afterResult()
    } else if (name && /^(?:\s*$| *\t| {2})/.test(rest)) {
      if (!rest) this.announced.add(name)
      this.running = name
      this.#logged = undefined
    }
  }

  #addStatus(name: string, status: LogEntry['status']): void {
    const entry: LogEntry = { pkg: this.#pkg, name, status }
    if (status !== 'pass' && this.#logged) entry.message = this.#logged
    this.running = this.#logged = undefined
    // A benchmark that fails because its sub-benchmark did is not a case of its own.
    const previous = this.#package.at(-1)
    if (name.startsWith('Benchmark') && previous?.status === 'fail' && previous.name.startsWith(`${name}/`)) return
    this.#package.push(entry)
  }

  /**
   * Keeps a logged line as the reason for a failure or a skip. With `-v` it precedes the status line, and else follows
   * it.
   */
  #addLogged(line: string): void {
    const last = this.#package.at(-1)
    if (!this.running && last?.status && last.status !== 'pass' && !last.message) last.message = messageFrom(line)
    else this.#logged = messageFrom(line)
  }

  #endPackage(pkg: string, failure: string | undefined, stillRunning?: string): void {
    const explained = !this.#crash && this.#package.some(({ status }) => status === 'fail')
    if (failure && !explained) {
      const message = messageFrom(this.#crash, failure)
      this.#package.push({ pkg: pkg || this.#pkg, name: this.running ?? '', status: 'fail', message })
      this.stopped.push(pkg || this.#pkg)
    }
    for (const entry of this.#package) this.entries.push(entry.pkg ? entry : { ...entry, pkg })
    this.#package = []
    this.#pkg = ''
    this.#open = false
    this.#crash = this.#logged = undefined
    this.running = stillRunning
  }
}

/** Reads what a `Unit` line declares. A custom unit gates once it has a direction. */
function unitDeclarationOf(declared: string): Partial<Metric> {
  const better = /\bbetter=(higher|lower)\b/.exec(declared)?.[1] as Metric['better']
  return { ...(better && { better, gate: true }), ...(/\bassume=exact\b/.test(declared) && { exact: true }) }
}

/** Reads `3000000  43.6 ns/op  16 B/op`: an iteration count, then pairs of a value and its unit. */
function metricsOf(text: string): Metric[] | undefined {
  const fields = text.trim().split(/\s+/)
  const iterations = fields.shift()!
  if (!/^\d[\d,]*$/.test(iterations) || fields.length < 2 || fields.length % 2 > 0) return undefined
  const timeUnit = fields.find((field) => TIME_UNIT.test(field))
  const metrics: Metric[] = []
  for (let i = 0; i < fields.length; i += 2) {
    const [value, unit] = [parseNumber(fields[i]!), fields[i + 1]!]
    if (Number.isNaN(value) && !/^(?:NaN|[+-]Inf)$/.test(fields[i]!)) return undefined
    const gates = !timeUnit || unit === timeUnit || unit === 'B/op' || unit === 'allocs/op'
    metrics.push(metric(unit === timeUnit ? 'time' : unit, value, gates ? { unit } : { unit, gate: false }))
  }
  return metrics
}

/** Matches a result with plain numbers for just these units, and captures its name and those numbers. */
function resultPattern(units: string): RegExp {
  const pairs = units.split(' ').map((unit) => String.raw`\s+(\d{1,99}(?:\.\d+)?)\s+${unit.replace(/\W/g, '\\$&')}`)
  return new RegExp(String.raw`^(\S+)\s+\d+${pairs.join('')}$`)
}

function endsMidResult(lastLine: string): boolean {
  const rest = NAME.exec(lastLine)?.[2]
  if (rest === undefined) return false
  const lastField = rest.trim().split(/\s+/).at(-1)!
  return !metricsOf(rest) || STANDARD_UNITS.some((unit) => unit !== lastField && unit.startsWith(lastField))
}

const suffixOf = (name: string): string | undefined => /-(?:[2-9]|[1-9]\d{1,3})$/.exec(name)?.[0]
const functionOf = ({ pkg, name }: LogEntry): string => `${pkg} ${/^[^/-]*/.exec(name)![0]}`

/**
 * Gives a function that takes the machine's core count off a name. Go ends a benchmark's name with -GOMAXPROCS, unless
 * that is 1, so the `-8` of `size-8` may or may not be a core count. A suffix is removed only if all results of the
 * benchmark function share it, so that neither `size-1` and `size-2` nor the runs of `-cpu 2,4` are ever merged.
 * `announced` holds the names that `-v` printed, which never have the suffix.
 */
function suffixRemover(results: LogEntry[], announced: Set<string>): (entry: LogEntry) => string {
  const [first] = results
  const usual = first && suffixOf(first.name)
  const isUniform = usual !== undefined && announced.size === 0 && results.every(({ name }) => name.endsWith(usual))
  let mixed: ((entry: LogEntry) => string) | undefined
  return (entry) =>
    isUniform && entry.metrics
      ? entry.name.slice(0, -usual.length)
      : (mixed ??= mixedSuffixRemover(results, announced))(entry)
}

function mixedSuffixRemover(results: LogEntry[], announced: Set<string>): (entry: LogEntry) => string {
  /** For each function, the suffix that all its results have. */
  const shared = new Map<string, string | undefined>()
  const everywhere = new Set<string | undefined>()
  // A function's own name cannot hold a hyphen, so there a suffix is certain.
  const certain = new Set<string | undefined>()
  for (const result of results) {
    const [key, written] = [functionOf(result), suffixOf(result.name)]
    const suffix = announced.has(result.name) ? undefined : written
    shared.set(key, !shared.has(key) || shared.get(key) === suffix ? suffix : undefined)
    everywhere.add(suffix)
    if (!result.name.includes('/')) certain.add(written)
  }

  return (entry) => {
    const { name } = entry
    const [key, suffix] = [functionOf(entry), suffixOf(name)]
    if (!suffix || announced.has(name) || (shared.has(key) && shared.get(key) !== suffix)) return name
    const isCoreCount = !name.includes('/') || certain.has(suffix) || (everywhere.size === 1 && everywhere.has(suffix))
    return isCoreCount ? name.slice(0, -suffix.length) : name
  }
}
