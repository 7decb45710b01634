// Lists the harnesses that we drive, finds the one that a command calls, and builds `DELTAGATE_FILTER` for other
// commands.
import { DeltagateError } from '../model/error.ts'
import type { Settings } from '../model/settings.ts'
import { formatsNamed } from '../read/formats/index.ts'
import { anyOf, plainWords, splitAssignments } from './command-line.ts'
import { criterion } from './criterion.ts'
import { go } from './go.ts'
import { googleBenchmark } from './google-benchmark.ts'
import type { Harness } from './harness.ts'
import { hyperfine } from './hyperfine.ts'
import { pytestBenchmark } from './pytest-benchmark.ts'
import { vitest } from './vitest.ts'

const HARNESSES = [go, googleBenchmark, criterion, pytestBenchmark, vitest, hyperfine]

/** `DELTAGATE_FILTER` when every case is wanted. */
export const EVERY_CASE = '.'
/** Longer than this, a filter may not fit on a command line. */
const LONGEST_FILTER = 8000

/**
 * The builders of filters, by format, for the tools that we do not drive and that select cases by other names than our
 * ids.
 */
const OTHER_FILTERS: Record<string, (ids: string[]) => string> = {
  // org.example.Sorts.quick/size=10/avgt
  jmh: (ids) => `^(${anyOf(ids.map((id) => id.split('/')[0]!))})$`,
  // sorts/quick/10, which divan calls sorts::quick::10
  divan: (ids) => `^(${anyOf(ids.map((id) => id.replaceAll('/', '::')))})$`,
}

/** The harness to drive, if any. `harness` is `auto`, `none` or a name. */
export function harnessFor(
  { run, path, harness }: { run: string; path?: string; harness: string },
  { read, format }: Settings,
  env: NodeJS.ProcessEnv,
): Harness | undefined {
  if (harness === 'none') return undefined
  const all = plainWords(run, { ...env, DELTAGATE_FILTER: EVERY_CASE })
  const words = all && splitAssignments(all).words
  if (harness !== 'auto') {
    if (words?.length) return HARNESSES.find(({ name }) => name === harness)
    const cure = 'Move what prepares it to `setup`, and use `working-directory` in place of `cd`.'
    throw new DeltagateError(
      `With \`harness: ${harness}\`, \`run\` must be one command with no pipe or redirection. ${cure}`,
    )
  }
  const found = words && HARNESSES.find((each) => each.recognises(words))
  // With a `read:` mapping or another `format`, the results may hold more than the harness's own, which driving would
  // miss.
  const isReadAsUsual = read.length === 0 && formatsNamed(format).some(({ name }) => found?.formats.includes(name))
  return isReadAsUsual && (path === undefined || found!.writesTo(path, words!)) ? found : undefined
}

/** `DELTAGATE_FILTER` for some cases of results in this format. It may select more. */
export function filterFor(ids: string[], format: string): string {
  const harness = HARNESSES.find(({ formats }) => formats.includes(format))
  const filter = harness ? harness.filter(ids) : (OTHER_FILTERS[format] ?? anyOf)(ids)
  return filter && filter.length <= LONGEST_FILTER ? filter : EVERY_CASE
}
