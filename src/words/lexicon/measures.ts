// Words that say what is measured, and which way is better.
import { vocabulary } from '../vocabulary.ts'

/** Measures of how right a result is, of which more is better. */
export const HIGHER_SCORES = vocabulary(`
  accuracy acc recall precision f1 fscore score auc auroc auprc bleu chrf meteor rouge rouge1 rouge2 rougel ndcg
  mrr psnr ssim iou miou r2 mcc coverage reward faithfulness top1 top5 map50 ap50 ap75 dice kappa spearman pearson
  specificity sensitivity relevancy bleu4 elo winrate em ap tpr bertscore cider pesq stoi snr`)
export const LOWER_SCORES = vocabulary(`
  perplexity ppl loss wer cer rmse mse mae mape fid lpips error errors err diff failures failed timeouts
  mismatches nll logloss bpb bpc rmsle smape kl kld ece brier fpr fnr eer`)
export const HIGHER_SPEEDS = vocabulary(`
  throughput bandwidth speedup rps qps tps fps iops flops gflops tflops goodput kops mops mpps ktps kqps tpmc ipc
  mfu hfu mbu tput thrpt thpt bw busbw algbw tops mlups gups rtfx`)
export const TIMES = vocabulary(`
  time times timing timings latency latencies duration durations elapsed runtime wall walltime cputime rtt ttfb
  ttft tpot itl lag delay took makespan runtimes e2el tbt rtf fcp lcp inp tti`)
const MEMORY_NAMES = vocabulary('memory mem ram vram')
export const ALLOCATIONS = vocabulary('alloc allocs allocations allocated')
export const RESOURCES = vocabulary('rss maxrss heap cycles energy joules cost', MEMORY_NAMES)
/** Quantities that are counted, and so have no noise. */
export const EXACT_COUNTS = vocabulary('instructions size gas', ALLOCATIONS)
/** Words that, with a unit of bytes, make a metric a file's size. */
export const FILE_KINDS = vocabulary('bundle binary file minified gzip gzipped brotli compressed wasm')
/** Words for memory in use. That is measured and not counted, even under a name such as `heap_size`. */
export const MEASURED_MEMORY = vocabulary('rss maxrss peak heap resident', MEMORY_NAMES)
export const STORAGE = vocabulary('swap device disk', MEMORY_NAMES)
/** Phrases, each with the known word that replaces it before a name is looked up: `pass rate` is a `score`. */
export const PHRASES: [RegExp, string][] = [
  [/\b(?:pass|success|win|solved?|resolved?|accept|acceptance) (?:rate|ratio|at|k|\d+)\b/g, 'score'],
  [/\b(?:exact match|m ap\d*|(?:map|hits?) (?:at )?\d+|cos(?:ine)? sim(?:ilarity)?|correct (?:pct|%))(?!\S)/g, 'score'],
  [
    /\b(?:fail|failure|miss|hallucination|false positive|false negative) (?:rate|ratio)\b|\bfail(?:ure)? count\b|\bfalse (?:posi|nega)tives?$/g,
    'error',
  ],
  [/\b(?:instructions per cycle|hit (?:rate|ratio)|per (?:joule|watt|dollar))\b/g, 'throughput'],
  [/\br (?:at )?\d+$/g, 'recall'],
  [/^t (?!stat|test|value|score|\d)\w+$/g, 'time'],
  // Alone, `lat` may be a latitude.
  [/\b(?:(?:avg|mean|median|p\d+) lat|lat (?:avg|mean|median|p\d+))\b/g, 'latency'],
  [/\b(?:write|read|space) amp(?:lification)?\b/g, 'cost'],
  // Phrases that look like a cost or a speed but are neither, and so are removed.
  [/\b(?:\w+ efficiency|gas price\b.*|loss scale|total flops|flops [bgm]$)\b/g, ''],
]
/** Words that may accompany a measure's name without naming a case: `peak memory used`. */
export const MEASURE_QUALIFIERS = vocabulary(`
  peak used usage per op ops iter call request requests req response execution cpu user system real clock rate`)
/** The words after a preposition do not say what is measured: `time_to_accuracy` is a time. */
export const PREPOSITIONS = vocabulary('to at per of for vs')

// Throughput (higher is better)      lower=better      Perplexity ↓
export const STATES_DIRECTION =
  /\b(?:(higher|bigger|more)|lower|smaller|less)(?:[ _-]is[ _-]| ?= ?| )(?:better|faster)|(↑)|↓/i
/** Parts of a word or a name that states a direction: `higher_is_better`, `minimize`. */
export const SAYS_HIGHER = /high|bigger|larger|greater|more|max|up/i
export const SAYS_LOWER = /low|smaller|less|min|down/i

// Timings

export const LATENCIES = vocabulary('latency ttft')
/** Quantities whose high percentile is not a latency: `p99_queue_depth`. */
export const NOT_LATENCIES = vocabulary(`
  rate speed count request req op token len length cpu gpu util utilization usage load power temp temperature
  depth batch similarity confidence quality efficiency ratio`)
/** Words for time that is spent around the work, and not on it. */
export const OVERHEADS = vocabulary('setup teardown warmup queue wait sleep idle gap overhead cleanup')
export const WALL_CLOCKS = vocabulary('wall walltime clock real')
export const PROCESSOR_TIMES = vocabulary('cpu cputime user sys system')
/** Matches the name of a time that covers all of a file's cases. */
export const WHOLE_RUN_TIME = /total|wall|elapsed|duration/i
/** Words for the timing that another timing is measured against. */
export const REFERENCES = vocabulary('ref reference baseline')
/** Libraries that a kernel is commonly timed against. */
export const LIBRARIES = vocabulary('pytorch torch eager numpy scipy cublas cudnn mkl blas openblas')

// Rates, sizes and counts

/** Prompt processing and text generation, as LLM benchmarks abbreviate them. */
export const TOKEN_RATES = vocabulary('pp tg')
export const PROMPTS = vocabulary('prompt prefill pp input')
/** Words that, beside one of `PROMPTS`, name the prompt's length: `prompt_tokens`. */
export const PROMPT_AMOUNTS = vocabulary('token n count')
/** Names of a number that is a count if it is whole, and otherwise a rate. */
export const COUNTED_PER_SECOND = vocabulary('ops requests reqs operations queries transactions')
/** Words for memory at some moment other than its peak. */
export const SNAPSHOTS = vocabulary('idle last before after start end initial final min minimum')
/** Words for bytes that were transferred, as opposed to held in memory. */
export const TRAFFIC = vocabulary('io sent received transferred transfer read written processed rx tx')
/** Matches the name of a size that was measured, unlike a machine's `memory_gb` or a model's `intermediate_size`. */
export const MEASURED_SIZE = /peak|rss|heap|alloc|used|usage|bundle|binary|gzip|bytes/i
/** Matches the name of a number that was measured, however round the number is. */
export const MEASURED_NAME =
  /time|latenc|throughput|elapsed|accuracy|recall|f1|auc|ndcg|score|loss|per.?s|rps|qps|tps|mean|median|avg|p\d\d/i

// Errors of a calculation

export const NUMERICAL_ERRORS = vocabulary('diff difference abs absolute rel relative ulp residual')
export const RELATIVE = vocabulary('rel relative rtol')
/** Words that make an `error` a score and not a rounding error: `error_rate`. */
export const SCORED_ERRORS = vocabulary(`
  rate count num n pct percent % mean squared top1 top5 train val validation test`)
export const TOLERANCES = vocabulary('tolerance tol atol rtol')
