// github-action-benchmark's data.js, or the same as plain JSON. It is parsed, and never evaluated.
import * as z from 'zod'
import { DeltagateError, messageOf } from '../../model/error.ts'
import { keyOfCase, type Run } from '../../model/run.ts'
import { isoTime } from '../../model/time.ts'
import { closestTo, quote, validate } from '../../model/validate.ts'
import { count } from '../../words/numbers.ts'
import { benchSchema, casesOf } from './benches.ts'

const DATA_ASSIGNMENT = /^\s*window\.BENCHMARK_DATA\s*=/
/** The latest moment that a date can hold. */
const END_OF_TIME = 8.64e15

const entrySchema = z.object({
  commit: z.object({ id: z.string(), url: z.string().catch('') }),
  date: z.number().min(0).max(END_OF_TIME),
  tool: z.string().optional().catch(undefined),
  benches: z.array(benchSchema),
})
const fileSchema = z.object({
  repoUrl: z
    .url({ protocol: /^https?$/ })
    .optional()
    .catch(undefined),
  entries: z.record(z.string(), z.array(z.unknown())),
})

/** Whether a file that starts with this text is such data. */
export function isBenchmarkData(start: string): boolean {
  return (
    DATA_ASSIGNMENT.test(start) ||
    /^\s*\{\s*(?:"(?:lastUpdate|repoUrl)"[^]*"entries"|"entries"[^]*"commit")\s*:/.test(start)
  )
}

export interface BenchmarkData {
  /** The names of the chosen suites, as one text. */
  suites: string
  /** The repository whose commits were measured. */
  repositoryUrl: string | undefined
  /** Oldest first. Each has its commit and time. */
  runs: Run[]
  notes: string[]
}

/**
 * Reads the suites that `choice` names, one on each line. A line may add the variant that the suite stands for: `Linux
 * -> bench-linux`.
 */
export function readBenchmarkData(text: string, path: string, choice: string | undefined): BenchmarkData {
  const { entries, repoUrl } = validate(fileSchema, parseData(text, path), path)
  const chosen = chooseSuites(Object.keys(entries), choice, path)
  const all = chosen
    .flatMap(({ suite, variant }) =>
      validate(z.array(entrySchema), entries[suite], path, ['entries', suite]).map((entry) => ({ ...entry, variant })),
    )
    .sort((a, b) => a.date - b.date)
  // github-action-benchmark loses a name that is on a line of its own. Such results are left out, since only their
  // positions tell them apart, and positions shift.
  const nameless = all.flatMap(({ benches }) => benches.filter(({ name }) => !name)).length
  const ofBaseBranch = all
    .map((entry) => ({ ...entry, benches: entry.benches.filter(({ name }) => name) }))
    .filter(({ commit, benches }) => !commit.url.includes('/pull/') && benches.length > 0)
  const runs = ofBaseBranch.map(({ commit, date, tool, benches, variant }): Run => {
    const { cases, imported } = casesOf(benches, tool)
    const placed = variant ? cases.map((item) => ({ ...item, variant })) : cases
    return { deltagate: 1, commit: commit.id, time: isoTime(date), imported, cases: placed }
  })
  const suites = chosen.map(({ suite }) => suite).join(', ')
  if (runs.length === 0)
    throw new DeltagateError(`${path} has no base-branch run in ${quote(suites)}. Choose another suite.`)
  const leftOut = [
    ...(ofBaseBranch.length < all.length
      ? [`${count(all.length - ofBaseBranch.length, 'run')} of pull requests, or with no results`]
      : []),
    ...(nameless > 0 ? [`${count(nameless, 'result')} without a name`] : []),
  ]
  const notes = leftOut.map((what) => `${path}: left out ${what}.`)
  return { suites, repositoryUrl: repoUrl?.replace(/\/$/, ''), runs: joinJobs(runs), notes }
}

function parseData(text: string, path: string): unknown {
  try {
    return JSON.parse(text.replace(DATA_ASSIGNMENT, '').trimEnd().replace(/;$/, ''))
  } catch (error) {
    const cure = 'It is never run as a script. Use the file as github-action-benchmark wrote it.'
    throw new DeltagateError(`${path} is cut off, or holds more than JSON (${messageOf(error)}). ${cure}`)
  }
}

function chooseSuites(
  names: string[],
  choice: string | undefined,
  path: string,
): { suite: string; variant?: string }[] {
  const listed = names.map((name) => JSON.stringify(name)).join(', ') || 'none'
  const lines =
    choice
      ?.split('\n')
      .map((line) => line.trim())
      .filter(Boolean) ?? []
  if (lines.length === 0) {
    if (names.length === 1) return [{ suite: names[0]! }]
    throw new DeltagateError(
      `${path} has ${count(names.length, 'suite')}: ${listed}. Choose one with \`import-suite\`, or --suite.`,
    )
  }
  return lines.map((line) => {
    const [suite = '', variant] = names.includes(line) ? [line] : line.split(' -> ')
    if (names.includes(suite)) return { suite, variant }
    const near = closestTo(suite, names)
    throw new DeltagateError(
      `${path} has no suite ${quote(suite)}. ${near ? `Did you mean ${quote(near)}?` : `It has ${listed}.`}`,
    )
  })
}

/**
 * Joins the jobs that measured different cases of one commit into one run. A job that measured the same cases again is
 * another run.
 */
function joinJobs(runs: Run[]): Run[] {
  const latest = new Map<string | undefined, Run>()
  return runs.filter((run) => {
    const earlier = latest.get(run.commit)
    const known = new Set(earlier?.cases.map(keyOfCase))
    const joins = earlier !== undefined && !run.cases.some((item) => known.has(keyOfCase(item)))
    if (joins) earlier.cases = earlier.cases.concat(run.cases)
    else latest.set(run.commit, run)
    return !joins
  })
}
