import { posix } from 'node:path'
import * as z from 'zod'
import { validate } from '../../../model/validate.ts'
import type { FileResults } from '../../observations.ts'
import { openSource, type ResultFile } from '../../syntax/source.ts'
import { checkUnread } from '../../unread.ts'
import { metric, samplesOr } from '../cases.ts'
import { withThroughput } from './criterion.ts'
import { figure, figureOf, figures, type FolderFormat, hasKeys, remark } from '../format.ts'

const estimate = z.object({ point_estimate: figure }).nullish()
const estimatesSchema = z.object({ median: estimate, std_dev: estimate, Median: estimate, StdDev: estimate })
const benchmarkSchema = z
  .object({ full_id: remark, throughput: z.record(z.string(), z.unknown()).catch({}) })
  .optional()
// Early versions wrote the two lists as a pair.
const sampleSchema = z
  .preprocess(
    (value) => (Array.isArray(value) ? { iters: value[0], times: value[1] } : value),
    z.object({ iters: figures, times: figures }),
  )
  .optional()

const CRITERION_FILE = /(?:^|\/)(?:(?:estimates|benchmark|sample|tukey)\.json|raw\.csv)$/
const REPORT_FILE = /(?:^|\/)report\/(?:both\/|change\/)?[^/]+\.(?:svg|html)$/

/** A benchmark's folder has `new/`, and beside it `base/`, `change/` and saved baselines, which are not this run. */
const benchmarkFolderOf = (path: string): string => posix.dirname(posix.dirname(path))

export const criterionDir: FolderFormat = {
  name: 'criterion-dir',
  aliases: ['criterion', 'cargo'],
  syntax: 'folder',
  read(files) {
    const candidates = new Map(files.filter(({ path }) => CRITERION_FILE.test(path)).map((file) => [file.path, file]))
    const latest = new Map<string, ResultFile>()
    for (const file of candidates.values()) {
      const run = posix.basename(posix.dirname(file.path))
      if (posix.basename(file.path) !== 'estimates.json' || run === 'change') continue
      if ((run === 'new' || !latest.has(benchmarkFolderOf(file.path))) && isEstimates(jsonOf(file)))
        latest.set(benchmarkFolderOf(file.path), file)
    }
    const isOwned = ({ path }: ResultFile): boolean =>
      REPORT_FILE.test(path) || (candidates.has(path) && latest.has(benchmarkFolderOf(path)))
    return {
      found: Array.from(latest.values(), (file) => ({ path: file.path, results: readBenchmark(file, candidates) })),
      owned: latest.size > 0 ? files.filter(isOwned) : [],
    }
  },
}

function isEstimates(data: unknown): boolean {
  return hasKeys(data, 'median_abs_dev') || hasKeys(data, 'MedianAbsDev')
}

function readBenchmark(file: ResultFile, files: Map<string, ResultFile>): FileResults {
  const sibling = <T>(name: string, schema: z.ZodType<T>): T => {
    const path = posix.join(posix.dirname(file.path), name)
    return validate(schema, files.has(path) ? jsonOf(files.get(path)!) : undefined, path)
  }
  const { median, std_dev, Median, StdDev } = sibling('estimates.json', estimatesSchema)
  const { iters = [], times = [] } = sibling('sample.json', sampleSchema) ?? {}
  const folder = benchmarkFolderOf(file.path).replace(/^(?:.*\/)?criterion\/|^\.$/, '')
  const benchmark = sibling('benchmark.json', benchmarkSchema)
  const id = benchmark?.full_id || folder || 'benchmark'
  const samples = samplesOr(
    times.map((time, i) => time / iters[i]!),
    (median ?? Median)?.point_estimate,
  )
  const time = metric('time', samples, { unit: 'ns', spread: (std_dev ?? StdDev)?.point_estimate })
  // { "Bytes": 4096 }, { "BytesDecimal": 4096 }, { "Elements": 10 }
  const [thing, amount] = Object.entries(benchmark?.throughput ?? {})[0] ?? []
  return { observations: [{ id, metrics: withThroughput(time, figureOf(amount), thing?.replace('Decimal', '')) }] }
}

function jsonOf(file: ResultFile): unknown {
  const source = openSource(file)
  if (source) checkUnread(source, false)
  return source?.table?.data
}
