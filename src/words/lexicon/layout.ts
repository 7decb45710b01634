// Words in a file's name, or in one of its keys, that say what the file or the key holds.
import { vocabulary } from '../vocabulary.ts'

/** Generic keys that hold records or numbers without saying which: `results`, `data`. */
export const CONTAINERS = vocabulary(`
  result data row record item entry case test sub subtest benchmark bench benches run measurement metric stat
  statistic value detail report output perf performance evaluation eval per by all list raw`)
export const BENCHMARKS = vocabulary('benchmark bench perf performance timing')
/** Words that announce results. Under such a key or file name, even round numbers count as measurements. */
export const RESULTS = vocabulary('result metric measurement eval evaluation score stat size', BENCHMARKS)
export const TESTS = vocabulary('test check spec')
export const SUMMARIES = vocabulary('summary total overall aggregate aggregated geomean')
export const TOTALS_ROW = /^\W*(?:(?:grand |sub)?totals?|sum|overall|average|(?:geo)?mean)\W*$/i
export const FILES = vocabulary('file filename bundle asset chunk')
export const HISTOGRAMS = vocabulary('histogram hist distribution bucket')
/** Words that mark settings even at the end of a longer name: `job options`. */
export const OPTIONS = vocabulary('config configuration setting option param parameter arg')
/** Keys of the settings that a run was given. */
export const SETTINGS = vocabulary(
  `cfg conf argument opt input hyperparameter hparam kwarg protocol methodology threshold budget limit target expected
  tolerance`,
  OPTIONS,
)
/** Keys of facts about a run that are not its results. */
export const METADATA = vocabulary(`
  meta metadata env environment system sys machine host hardware platform info context git commit version
  provenance identity dependency dependencies versions schema toolchain`)
/** Words that may accompany `METADATA` or `SETTINGS` in a heading: `Test environment`. */
export const RUN_QUALIFIERS = vocabulary('test benchmark run software information and')
/** The last word in the name of a file that holds no results. */
export const NOT_RESULT_FILES = vocabulary(`
  config configuration tsconfig setting package lock meta metadata param env environment`)

// Fields whose cells describe a metric

export const METRIC_NAMES = vocabulary('metric measure measurement stat statistic quantity counter')
export const METRIC_NAME_QUALIFIERS = vocabulary('type kind')
export const UNIT_NAMES = vocabulary('unit')

// The words that end the path to a fact about the hardware

export const CPU_KEY = /\b(?:cpu|processor|chip)(?: info)?(?: model| brand)?(?: name| raw| string)?$/
export const GPU_KEY = /\b(?:gpu(?: model)?(?: name)?|device name)$/
export const ARCH_KEY = /\b(?:arch|architecture|machine)$/
export const CORES_KEY = /\b(?:cpus|cores|ncpus?|nproc|(?:cpu|core) count)$/
export const ISA_KEY = /\b(?:isa|(?:cpu|simd) (?:features|flags))$/
