// What a metric's name and unit say about it, for metrics that do not say it themselves.
import type { Area, Metric } from '../model/run.ts'
import { type Direction, parseUnit } from '../model/units.ts'

export const vocabulary = (words: string): Set<string> => new Set(words.trim().split(/\s+/))
export const mentions = (words: string[], known: Set<string>): boolean => words.some((word) => known.has(word))

const HIGHER_SCORES = vocabulary(`accuracy acc recall precision f1 fscore score auc auroc auprc bleu chrf meteor rouge
  rouge1 rouge2 rougel ndcg mrr psnr ssim iou miou r2 mcc coverage reward faithfulness top1 top5 map50 ap50 ap75 dice
  kappa spearman pearson specificity sensitivity relevancy bleu4 elo winrate em ap tpr bertscore cider pesq stoi snr`)
const LOWER_SCORES = vocabulary(`perplexity ppl loss wer cer rmse mse mae mape fid lpips error errors err diff failures
  failed timeouts mismatches nll logloss bpb bpc rmsle smape kl kld ece brier fpr fnr eer`)
const HIGHER_SPEEDS =
  vocabulary(`throughput bandwidth speedup rps qps tps fps iops flops gflops tflops goodput kops mops
  mpps ktps kqps tpmc ipc mfu hfu mbu tput thrpt thpt bw busbw algbw tops mlups gups rtfx`)
const TIMES =
  vocabulary(`time times timing timings latency latencies duration durations elapsed runtime wall walltime cputime
  rtt ttfb ttft tpot itl lag delay took makespan runtimes e2el tbt rtf`)
const RESOURCES = vocabulary('memory mem ram vram rss maxrss heap cycles energy joules cost')
const EXACT_COUNTS = vocabulary('alloc allocs allocations allocated instructions size gas')
/** With a unit of bytes, these make the metric a file's size. */
const FILES = vocabulary('bundle binary file minified gzip gzipped brotli compressed wasm')
const MEASURED_MEMORY = vocabulary('rss maxrss peak heap resident memory mem ram vram')
/** Phrases, and the known word that each stands for. */
const PHRASES: [RegExp, string][] = [
  [/\b(?:pass|success|win|solved?|resolved?|accept|acceptance) (?:rate|ratio|at|k|\d+)\b/g, 'score'],
  [/\b(?:exact match|m ap\d*|(?:map|hits?) (?:at )?\d+|cos(?:ine)? sim(?:ilarity)?|correct (?:pct|%))(?!\S)/g, 'score'],
  [
    /\b(?:fail|failure|miss|hallucination|false positive|false negative) (?:rate|ratio)\b|\bfail(?:ure)? count\b/g,
    'error',
  ],
  [/\b(?:instructions per cycle|hit (?:rate|ratio)|per (?:joule|watt|dollar))\b/g, 'throughput'],
  // Alone, `lat` may be a latitude.
  [/\b(?:(?:avg|mean|median|p\d+) lat|lat (?:avg|mean|median|p\d+))\b/g, 'latency'],
  [/\b(?:write|read|space) amp(?:lification)?\b/g, 'cost'],
  // These look like a cost or a speed, and are not.
  [/\b(?:\w+ efficiency|loss scale|total flops)\b/g, ''],
]
const PREPOSITIONS = vocabulary('to at per of for vs')

interface Meaning {
  better: Direction
  area: Area
}
const MEANINGS: [Set<string>, Meaning][] = [
  [HIGHER_SCORES, { better: 'higher', area: 'correctness' }],
  [LOWER_SCORES, { better: 'lower', area: 'correctness' }],
  [HIGHER_SPEEDS, { better: 'higher', area: 'speed' }],
  [TIMES, { better: 'lower', area: 'speed' }],
  [RESOURCES, { better: 'lower', area: 'speed' }],
  [EXACT_COUNTS, { better: 'lower', area: 'speed' }],
]

export const isTimeName = (name: string): boolean => mentions(wordsOf(name), TIMES)

/** The lower-case words of a name written in snake, kebab, dotted or camel case. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/[KMGT]iB|(?<![a-z])kB/g, (unit) => unit[0] + unit.slice(1).toLowerCase())
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\d%]+/u)
    .filter(Boolean)
}

/** The last known word before a preposition says what is measured: `score_time` and `time_to_accuracy` are times. */
function meaningOf(name: string): Meaning | undefined {
  const words = PHRASES.reduce((text, [phrase, word]) => text.replace(phrase, word), wordsOf(name).join(' ')).split(' ')
  let meaning: Meaning | undefined
  for (const word of words) {
    if (meaning && PREPOSITIONS.has(word)) break
    const found = MEANINGS.find(([known]) => known.has(word))?.[1]
    // The score in `loss_score` or `latency_score` is only a word for "value".
    if (found && !(meaning && word === 'score')) meaning = found
  }
  return meaning
}

/** Which way is better: by the unit if it tells, else by the name. */
export function directionOf(name: string, unit: string | undefined): Direction | undefined {
  return (unit === undefined ? undefined : parseUnit(unit).better) ?? meaningOf(name)?.better
}

/** Whether the metric measures how right a result is, rather than what it cost. */
export function isScore(name: string, unit: string | undefined): boolean {
  if (unit !== undefined && parseUnit(unit).better) return false
  return meaningOf(name)?.area === 'correctness'
}

/** Whether the metric is counted (allocations, instructions, file sizes) rather than measured. `unit` is a base unit. */
export function isExactCount(name: string, unit: string | undefined): boolean {
  if (unit === 's' || unit?.startsWith('s/') || unit?.endsWith('/s')) return false
  const words = wordsOf(`${name} ${unit ?? ''}`)
  if (mentions(words, MEASURED_MEMORY) || mentions(words, TIMES)) return false
  return (
    mentions(words, EXACT_COUNTS) ||
    (unit === 'B' && mentions(words, FILES)) ||
    /^(?:B|bytes)\W?(?:\/|_?per_?)op$/i.test(name)
  )
}

/** Numerical errors and scores are correctness; everything else is speed. */
export function areaOf(metric: Metric): Area {
  return metric.area ?? (metric.tolerance !== undefined || isScore(metric.name, metric.unit) ? 'correctness' : 'speed')
}
