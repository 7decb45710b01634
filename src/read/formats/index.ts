import { DeltagateError } from '../../model/error.ts'
import { closestTo, quote } from '../../model/validate.ts'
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
import { ctrf } from './tests/ctrf.ts'
import { customJson } from './benchmarks/custom-json.ts'
import type { Format } from './format.ts'
import { goBench } from './benchmarks/go-bench.ts'
import { goTestJson } from './tests/go-test-json.ts'
import { googleBenchmark } from './benchmarks/google-benchmark.ts'
import { hyperfine } from './benchmarks/hyperfine.ts'
import { jmeter } from './load/jmeter.ts'
import { jmh } from './benchmarks/jmh.ts'
import { julia } from './benchmarks/julia.ts'
import { junit } from './tests/junit.ts'
import { k6 } from './load/k6.ts'
import { kernelBench } from './models/kernelbench.ts'
import { llamaBench } from './models/llama-bench.ts'
import { lmEval } from './models/lm-eval.ts'
import { pyperf } from './benchmarks/pyperf.ts'
import { pytestBenchmark } from './benchmarks/pytest-benchmark.ts'
import { vitestBench } from './benchmarks/vitest-bench.ts'
import { vllmServing } from './models/vllm-serving.ts'

/** No two may recognise the same file, except for console output. */
const FORMATS: Format[] = [
  benchmarkDotNet,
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
  goBench,
  goTestJson,
  googleBenchmark,
  hyperfine,
  jmeter,
  jmh,
  julia,
  junit,
  k6,
  kernelBench,
  llamaBench,
  lmEval,
  pyperf,
  pytestBenchmark,
  vitestBench,
  vllmServing,
]

export const NATIVE = 'native'

const namesOf = ({ name, aliases = [] }: Format): string[] => [name, ...aliases]

/** The formats that the `format` setting allows: all of them when it is not set. */
export function formatsNamed(setting: string | undefined): Format[] {
  const wanted = setting?.toLowerCase()
  if (wanted === undefined) return FORMATS
  const named = FORMATS.filter((format) => namesOf(format).some((name) => name.toLowerCase() === wanted))
  if (named.length > 0 || wanted === NATIVE) return named

  const near = closestTo(wanted, [NATIVE, ...FORMATS.flatMap(namesOf)])
  const all = [...new Set([NATIVE, ...FORMATS.map(({ name }) => name)])].toSorted().join(', ')
  const cure = near ? `Did you mean "${near}"?` : `Use one of ${all}.`
  throw new DeltagateError(`Unknown format ${quote(setting)}. ${cure} Without the setting, the format is detected.`)
}
