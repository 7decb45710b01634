// Turns github-action-benchmark's results of one run into cases, with ids as close to deltagate's as its data allows.
import * as z from 'zod'
import type { Case, Metric, Run } from '../../model/run.ts'
import { customMetric } from '../../read/formats/benchmarks/custom-json.ts'
import { metric } from '../../read/formats/cases.ts'
import { figure, remark } from '../../read/formats/format.ts'
import { idOf, numberer } from '../../read/ids.ts'
import { normalizeCase } from '../../read/native.ts'

export const benchSchema = z.object({
  name: z.string(),
  value: figure,
  unit: remark,
  extra: remark,
})
type Bench = z.infer<typeof benchSchema>

/** One value of one case. Values with an equal id and metric are samples of that metric. */
type NamedValue = [id: string, metric: Metric]

/** The tools for which github-action-benchmark stores a mean, where deltagate takes a median. */
const STORES_MEANS = new Set(['pytest', 'jmh', 'benchmarkdotnet'])

const READERS = new Map<string, (benches: Bench[]) => NamedValue[]>([
  ['go', readGo],
  ['googlecpp', readGoogleBenchmark],
  ['jmh', (benches) => benches.map(readJmh)],
  ['pytest', (benches) => benches.map(({ name, value = NaN }) => [name, metric('time', 1 / value, { unit: 's' })])],
  ['julia', (benches) => benches.flatMap(readJulia)],
  // The extractor for this tool leaves a digit of the value in the unit, as in `5ms`.
  [
    'benchmarkluau',
    (benches) => numbered(benches.map((bench) => ({ ...bench, unit: bench.unit?.replace(/^\d+/, '') }))),
  ],
])

/**
 * What each of github-action-benchmark's extractors writes in `extra`. It identifies the tool of a run whose `tool` is
 * missing or unknown.
 */
const SIGNS: [tool: string, extra: RegExp][] = [
  ['go', /^\d+ times/],
  ['pytest', /^mean: .*\nrounds: /],
  ['jmh', /^iterations: .*\nforks: /],
  ['googlecpp', /^iterations: .*\ncpu: /],
  ['julia', /^gctime=/],
]

export function casesOf(benches: Bench[], named: string | undefined): Pick<Run, 'cases' | 'imported'> {
  const given = named?.toLowerCase() ?? ''
  const isKnown = READERS.has(given) || given.startsWith('custom')
  const tool = (isKnown ? undefined : SIGNS.find(([, sign]) => sign.test(benches[0]?.extra ?? ''))?.[0]) ?? given
  const cases = new Map<string, Required<Pick<Case, 'id' | 'metrics'>>>()
  for (const [id, measured] of READERS.get(tool)?.(benches) ?? numbered(benches, tool)) {
    const item = cases.get(id) ?? { id, metrics: [] }
    const samples = measured.samples.filter(Number.isFinite)
    const earlier = item.metrics.find(({ name }) => name === measured.name)
    if (!earlier) item.metrics.push({ ...measured, samples })
    else if (earlier.unit === measured.unit) earlier.samples.push(...samples)
    cases.set(id, item)
  }
  return { cases: Array.from(cases.values(), normalizeCase), imported: STORES_MEANS.has(tool) ? 'means' : 'values' }
}

/**
 * Reads results that need no special handling. A name that comes again in the same unit is another case, and gets a
 * number.
 */
function numbered(benches: Bench[], tool?: string): NamedValue[] {
  const unique = numberer()
  return benches.map((bench) => {
    const measured = customMetric(bench, tool)
    return [unique(bench.name, measured.name), measured]
  })
}

// BenchmarkGet (example.org/cache) - B/op
const GO_NAME = /^(.*?)(?: \((\S+)\))?$/

/**
 * Reads Go's results. Early versions of github-action-benchmark put every figure but the first in the unit. Later
 * versions also list each figure again, as `Name - B/op`.
 */
function readGo(benches: Bench[]): NamedValue[] {
  const procsOf = ({ extra = '' }: Bench): string | undefined => /^(\d+) procs$/m.exec(extra)?.[1]
  const isRepeat = ({ name, unit }: Bench): boolean => name.endsWith(` - ${unit}`)
  const hasAll = ({ unit = '' }: Bench): boolean => /\s/.test(unit.trim())
  const listsAll = benches.some(hasAll)
  const lines = benches.filter((bench) => !listsAll || !isRepeat(bench))
  const nameOf = (bench: Bench): string =>
    isRepeat(bench) ? bench.name.slice(0, bench.name.lastIndexOf(' - ')) : bench.name
  const procs = new Map<string, Set<string | undefined>>()
  for (const line of lines) procs.set(nameOf(line), (procs.get(nameOf(line)) ?? new Set()).add(procsOf(line)))

  const unique = numberer()
  let last = { name: '', id: '' }
  return lines.flatMap((line) => {
    const [, bare, pkg] = GO_NAME.exec(nameOf(line))!
    // The suffix that was stored as a core count goes back into the name if it tells results apart.
    const name = idOf(pkg, procs.get(nameOf(line))!.size > 1 && procsOf(line) ? `${bare}-${procsOf(line)}` : bare)
    // `-count` repeats a name on the next line. A name that comes again later is from another package.
    if (name !== last.name) last = { name, id: unique(name) }
    const fields = [line.value, ...(line.unit ?? '').trim().split(/\s+/)]
    return fields.flatMap((unit, i): NamedValue[] => {
      if (i % 2 === 0 || typeof unit !== 'string') return []
      const shown = /^(?:ns|B|allocs)\/op$/.test(unit) ? {} : { gate: false }
      return [[last.id, metric(unit === 'ns/op' ? 'time' : unit || 'value', Number(fields[i - 1]), { unit, ...shown })]]
    })
  })
}

/**
 * Reads Google Benchmark's results. Repetitions become samples, and if only aggregates were stored, the median stands
 * in. A repeated benchmark is recognised by its row `NAME_stddev`.
 */
function readGoogleBenchmark(benches: Bench[]): NamedValue[] {
  const names = new Set(benches.map(({ name }) => name))
  const isRepeated = (name: string): boolean => names.has(`${name}_stddev`)
  return benches.flatMap(({ name, value, unit }): NamedValue[] => {
    const time = metric('time', value, { unit })
    const stem = Array.from(name.matchAll(/_|$/g), ({ index }) => name.slice(0, index)).findLast(isRepeated) ?? name
    if (stem === name) return /_(?:BigO|RMS)$/.test(name) ? [] : [[name, time]]
    const centre = names.has(`${stem}_median`) ? 'median' : 'mean'
    return name === `${stem}_${centre}` && !names.has(stem) ? [[stem, time]] : []
  })
}

// org.example.Cache.get ( {"size":"10"} )
const JMH_NAME = /^(\S+) \( \{(.*)\} \)$/
const JMH_PARAMETER = /"((?:[^"\\]|\\.)*)":"((?:[^"\\]|\\.)*)"/g

/** Reads one JMH result. The unit tells a throughput from a time, but not which mode measured the time. */
function readJmh({ name, value, unit }: Bench): NamedValue {
  const [, method = name, list = ''] = JMH_NAME.exec(name) ?? []
  const parameters = Array.from(list.matchAll(JMH_PARAMETER), ([, key, each]) =>
    `${key}=${each}`.replace(/\\(.)/g, '$1'),
  )
  const isRate = unit?.startsWith('ops/')
  const id = idOf(method, ...parameters.toSorted(), isRate ? 'thrpt' : undefined)
  return [id, metric(isRate ? 'throughput' : 'time', value, { unit })]
}

function readJulia({ name, value, unit, extra = '' }: Bench): NamedValue[] {
  const counts = Array.from(extra.matchAll(/^(memory|allocs)=(\d+)$/gm), ([, key, digits]): NamedValue => [
    name,
    metric(key!, Number(digits), key === 'memory' ? { unit: 'B' } : {}),
  ])
  return [[name, metric('time', value, { unit })], ...counts]
}
