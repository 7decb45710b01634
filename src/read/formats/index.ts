import { DeltagateError } from '../../model/error.ts'
import { closestTo, quote } from '../../model/validate.ts'
import type { ReadFile } from '../observations.ts'
import type { TextFile } from '../syntax/source.ts'
import { asv } from './benchmarks/asv.ts'
import { benchmarkIpsJson, benchmarkIpsText } from './benchmarks/benchmark-ips.ts'
import { benchmarkDotNet } from './benchmarks/benchmarkdotnet.ts'
import { benchmarkJs } from './benchmarks/benchmarkjs.ts'
import { benchmarkLuau } from './benchmarks/benchmarkluau.ts'
import { bmf } from './benchmarks/bmf.ts'
import { cargoBench } from './benchmarks/cargo-bench.ts'
import { cargoCriterion } from './benchmarks/cargo-criterion.ts'
import { catch2Console } from './benchmarks/catch2-console.ts'
import { catch2Xml } from './benchmarks/catch2-xml.ts'
import { criterionDir } from './benchmarks/criterion-dir.ts'
import { criterionText } from './benchmarks/criterion-text.ts'
import { customJson } from './benchmarks/custom-json.ts'
import { dart } from './benchmarks/dart.ts'
import { denoBench } from './benchmarks/deno-bench.ts'
import { divan } from './benchmarks/divan.ts'
import { gnuTime } from './benchmarks/gnu-time.ts'
import { goBench } from './benchmarks/go-bench.ts'
import { googleBenchmark } from './benchmarks/google-benchmark.ts'
import { gungraunJson, gungraunText } from './benchmarks/gungraun.ts'
import { haskellCriterion } from './benchmarks/haskell-criterion.ts'
import { hyperfine } from './benchmarks/hyperfine.ts'
import { jmh } from './benchmarks/jmh.ts'
import { julia } from './benchmarks/julia.ts'
import { mitata } from './benchmarks/mitata.ts'
import { nanobench } from './benchmarks/nanobench.ts'
import { nvbench } from './benchmarks/nvbench.ts'
import { perfStatCsv, perfStatJson } from './benchmarks/perf-stat.ts'
import { pyperf } from './benchmarks/pyperf.ts'
import { pytestBenchmark } from './benchmarks/pytest-benchmark.ts'
import { tinybench } from './benchmarks/tinybench.ts'
import { vitestBench } from './benchmarks/vitest-bench.ts'
import type { Format } from './format.ts'
import { autocannon } from './load/autocannon.ts'
import { jmeter } from './load/jmeter.ts'
import { k6 } from './load/k6.ts'
import { lighthouse } from './load/lighthouse.ts'
import { locust } from './load/locust.ts'
import { oha } from './load/oha.ts'
import { sizeLimit } from './load/size-limit.ts'
import { vegeta } from './load/vegeta.ts'
import { wrk } from './load/wrk.ts'
import { kernelBench } from './models/kernelbench.ts'
import { llamaBench } from './models/llama-bench.ts'
import { lmEval } from './models/lm-eval.ts'
import { vllmServing } from './models/vllm-serving.ts'
import { ctrf } from './tests/ctrf.ts'
import { goTestJson } from './tests/go-test-json.ts'
import { jest } from './tests/jest.ts'
import { junit } from './tests/junit.ts'
import { libtestJson } from './tests/libtest-json.ts'
import { mocha } from './tests/mocha.ts'
import { nunit } from './tests/nunit.ts'
import { tap } from './tests/tap.ts'
import { trx } from './tests/trx.ts'

/**
 * Every format. No two may recognise the same file, except for console output.
 * If a change reads the same files into other ids or values, raise `READER_REVISION` in ../revision.ts.
 */
const FORMATS: Format[] = [
  asv,
  autocannon,
  benchmarkDotNet,
  benchmarkIpsJson,
  benchmarkIpsText,
  benchmarkJs,
  benchmarkLuau,
  bmf,
  cargoBench,
  cargoCriterion,
  catch2Console,
  catch2Xml,
  criterionDir,
  criterionText,
  ctrf,
  customJson,
  dart,
  denoBench,
  divan,
  gnuTime,
  goBench,
  googleBenchmark,
  goTestJson,
  gungraunJson,
  gungraunText,
  haskellCriterion,
  hyperfine,
  jest,
  jmeter,
  jmh,
  julia,
  junit,
  k6,
  kernelBench,
  libtestJson,
  lighthouse,
  llamaBench,
  lmEval,
  locust,
  mitata,
  mocha,
  nanobench,
  nunit,
  nvbench,
  oha,
  perfStatCsv,
  perfStatJson,
  pyperf,
  pytestBenchmark,
  sizeLimit,
  tap,
  tinybench,
  trx,
  vegeta,
  vitestBench,
  vllmServing,
  wrk,
]

const CLAIMING = FORMATS.filter((format) => format.claims)

export const NATIVE = 'native'

const namesOfFormat = ({ name, aliases = [] }: Format): string[] => [name, ...aliases]

/** The formats that the `format` setting allows: all of them when it is not set. */
export function formatsNamed(setting: string | undefined): Format[] {
  const wanted = setting?.toLowerCase()
  if (wanted === undefined) return FORMATS
  const named = FORMATS.filter((format) => namesOfFormat(format).some((name) => name.toLowerCase() === wanted))
  if (named.length > 0 || wanted === NATIVE) return named

  const near = closestTo(wanted, [NATIVE, ...FORMATS.flatMap(namesOfFormat)])
  const all = [...new Set([NATIVE, ...FORMATS.map(({ name }) => name)])].toSorted().join(', ')
  const cure = near ? `Did you mean "${near}"?` : `Use one of ${all}.`
  throw new DeltagateError(`Unknown format ${quote(setting)}. ${cure} Without the setting, the format is detected.`)
}

/** Whether the format of a file that was read says that `other` is its by-product. */
export function isClaimed(other: TextFile, read: ReadFile[]): boolean {
  return CLAIMING.some((format) => read.some((file) => file.format === format.name && format.claims!(file.path, other)))
}
