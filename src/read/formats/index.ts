import { DeltagateError } from '../../model/error.ts'
import { closestTo, quote } from '../../model/validate.ts'
import { benchmarkDotNet } from './benchmarkdotnet.ts'
import { benchmarkJs } from './benchmarkjs.ts'
import { benchmarkLuau } from './benchmarkluau.ts'
import { bmf } from './bmf.ts'
import { cargoBench } from './cargo-bench.ts'
import { cargoCriterion } from './cargo-criterion.ts'
import { catch2Console } from './catch2-console.ts'
import { catch2Xml } from './catch2-xml.ts'
import { criterionDir } from './criterion-dir.ts'
import { criterionText } from './criterion-text.ts'
import { ctrf } from './ctrf.ts'
import { customJson } from './custom-json.ts'
import type { Format } from './format.ts'
import { goBench } from './go-bench.ts'
import { goTestJson } from './go-test-json.ts'
import { googleBenchmark } from './google-benchmark.ts'
import { hyperfine } from './hyperfine.ts'
import { jmeter } from './jmeter.ts'
import { jmh } from './jmh.ts'
import { julia } from './julia.ts'
import { junit } from './junit.ts'
import { k6 } from './k6.ts'
import { kernelBench } from './kernelbench.ts'
import { llamaBench } from './llama-bench.ts'
import { lmEval } from './lm-eval.ts'
import { pyperf } from './pyperf.ts'
import { pytestBenchmark } from './pytest-benchmark.ts'
import { vitestBench } from './vitest-bench.ts'
import { vllmServing } from './vllm-serving.ts'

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
