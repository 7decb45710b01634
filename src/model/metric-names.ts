// What a metric's name and unit say about it, for metrics that do not say it themselves.
import type { Area, Metric } from './run.ts'
import { type Direction, parseUnit } from './units.ts'

const vocabulary = (words: string): Set<string> => new Set(words.split(' '))

const HIGHER_SCORES = vocabulary('accuracy acc recall precision f1 score auc bleu rouge ndcg mrr psnr ssim coverage')
const LOWER_SCORES = vocabulary('perplexity ppl loss wer cer rmse mse mae error errors diff failures')
const HIGHER_SPEEDS = vocabulary('throughput bandwidth speedup rps qps tps fps flops gflops tflops goodput')
const LOWER_SPEEDS = vocabulary('time latency duration elapsed runtime ttft tpot itl memory mem rss heap cycles')
const EXACT_COUNTS = vocabulary('alloc allocs allocations allocated instructions size gas')
const MEASURED_MEMORY = vocabulary('rss peak heap resident memory mem vram')

/** The lower-case words of a name written in snake, kebab, dotted or camel case. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\d%]+/u)
    .filter(Boolean)
}

const mentions = (words: string[], known: Set<string>): boolean => words.some((word) => known.has(word))
const isPassRate = (words: string[]): boolean => /\b(?:pass|success) (?:rate|ratio|at|\d)/.test(words.join(' '))

/** Which way is better: by the unit if it tells, else by the name. */
export function directionOf(name: string, unit: string | undefined): Direction | undefined {
  const byUnit = unit === undefined ? undefined : parseUnit(unit).better
  if (byUnit) return byUnit
  const words = wordsOf(name)
  if (mentions(words, LOWER_SCORES)) return 'lower'
  if (mentions(words, HIGHER_SPEEDS) || mentions(words, HIGHER_SCORES) || isPassRate(words)) return 'higher'
  return mentions(words, LOWER_SPEEDS) || mentions(words, EXACT_COUNTS) ? 'lower' : undefined
}

/** Whether the metric measures how right a result is, rather than what it cost. */
export function isScore(name: string, unit: string | undefined): boolean {
  if (unit !== undefined && parseUnit(unit).better) return false
  const words = wordsOf(name)
  return mentions(words, HIGHER_SCORES) || mentions(words, LOWER_SCORES) || isPassRate(words)
}

/** Whether the metric is counted (allocations, instructions, file sizes) rather than measured. `unit` is a base unit. */
export function isExactCount(name: string, unit: string | undefined): boolean {
  if (unit === 's' || unit?.startsWith('s/') || unit?.endsWith('/s')) return false
  const words = wordsOf(`${name} ${unit ?? ''}`)
  return !mentions(words, MEASURED_MEMORY) && (mentions(words, EXACT_COUNTS) || name === 'B/op')
}

/** Numerical errors and scores are correctness; everything else is speed. */
export function areaOf(metric: Metric): Area {
  return metric.area ?? (metric.tolerance !== undefined || isScore(metric.name, metric.unit) ? 'correctness' : 'speed')
}
