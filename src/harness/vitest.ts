// Drives `vitest bench`. It has no flag for a benchmark's time, so a hook in its workers sets the time on tinybench.
import { existsSync, readFileSync, realpathSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import type { Case } from '../model/run.ts'
import { readV8 } from '../profile/formats/v8.ts'
import { vitestBench } from '../read/formats/benchmarks/vitest-bench.ts'
import { jest } from '../read/formats/tests/jest.ts'
import { anyOf, calls, flagValue, escapeRegExp, withoutFlags } from './command-line.ts'
import { Exchange } from './exchange.ts'
import {
  BrokenBuild,
  type Execution,
  type Harness,
  profileAt,
  resultsOf,
  runIn,
  type Shell,
  type Target,
} from './harness.ts'

const REPORT_FLAGS = ['--outputJson', '--compare', '--reporter', '--outputFile', '--outputFile.json']
/** Flags whose values can look like the name of a benchmark file. */
const FOLDER_FLAGS = ['--dir', '--root', '-r', '--project', '--exclude']
const FIRST_WITH_BENCHMARKS_IN_TESTS = 5

// The hook replaces only tinybench's defaults, so the user's own options stay. A fresh process compiles as it goes, so
// even a short run warms up first. Up to Vitest 4 each task is run by itself, and from 5 through its bench.
const HOOK = `import { appendFileSync, readFileSync } from 'node:fs'
const job = JSON.parse(readFileSync(process.env.DELTAGATE_JOB, 'utf8'))
const { Bench, Task } = await import(job.tinybench)
const usual = new Bench()
const counts = job.ms > 0 ? { iterations: 5, warmupIterations: 2 } : { iterations: 1, warmupIterations: 0 }
const ours = { time: job.ms, warmupTime: Math.min(job.ms, 200), ...counts }
const tune = (bench) => {
  for (const key in ours) if (bench && (bench[key] === usual[key] || job.ms === 0 || job.profile)) bench[key] = ours[key]
}
const wrap = (type, method, before, after) => {
  const original = type.prototype[method]
  type.prototype[method] = async function (...args) {
    await before?.(this)
    const result = await original.apply(this, args)
    await after?.(this)
    return result
  }
}
wrap(Bench, 'run', tune)
wrap(Task, 'warmup', (task) => tune(task.bench))
wrap(Task, 'run', undefined, ({ name }) => appendFileSync(job.notes, JSON.stringify({ name, endedAt: Date.now() }) + '\\n'))
if (job.profile) {
  const { start, stop } = await import('./profiler.mjs')
  wrap(Task, 'run', start, () => stop(job.profile))
}
`

// Vite compiles each module, so a function's place is looked up in the source map at the end of its script.
const PROFILER = String.raw`import { writeFileSync } from 'node:fs'
import { Session } from 'node:inspector/promises'
import { SourceMap } from 'node:module'
const session = new Session()
export async function start() {
  session.connect()
  await session.post('Profiler.enable')
  await session.post('Profiler.start')
}
export async function stop(file) {
  const { profile } = await session.post('Profiler.stop')
  await session.post('Debugger.enable')
  const maps = new Map()
  for (const { callFrame } of profile.nodes) {
    const { scriptId, url, lineNumber, columnNumber } = callFrame
    if (!url || url.startsWith('node:') || url.includes('/node_modules/')) continue
    if (!maps.has(scriptId)) maps.set(scriptId, await mapOf(scriptId).catch(() => undefined))
    callFrame.lineNumber = maps.get(scriptId)?.findEntry(lineNumber, columnNumber).originalLine ?? lineNumber
  }
  session.disconnect()
  writeFileSync(file, JSON.stringify(profile))
}
async function mapOf(scriptId) {
  const { scriptSource } = await session.post('Debugger.getScriptSource', { scriptId })
  const [, encoded] = [...scriptSource.matchAll(/^\/\/# sourceMappingURL=data:\S*?base64,([\w+/=]+)/gm)].at(-1)
  return new SourceMap(JSON.parse(Buffer.from(encoded, 'base64')))
}
`

interface TaskNote {
  name: string
  endedAt: number
}

/** The two layouts of Vitest's JSON, reduced to the file and the name that select a benchmark. */
interface VitestReport {
  files?: { filepath: string; groups: { fullName: string; benchmarks: { name: string }[] }[] }[]
  testResults?: { name: string; assertionResults: { ancestorTitles: string[]; title: string; status: string }[] }[]
}

export const vitest: Harness = {
  name: 'vitest',
  formats: [vitestBench.name, jest.name],
  roundMs: 100,
  recognises: (words) => calls(words, 'vitest') && words.includes('bench'),
  writesTo: (_, words) => flagValue(words, '--outputJson', '--outputFile', '--outputFile.json') !== undefined,
  // Vitest 5 selects the test that a benchmark is in, and earlier versions the benchmark itself.
  filter: (ids) => anyOf(ids.flatMap((id) => id.split('/').slice(id.includes(' > ') ? -1 : -2))),
  reporting: (words, folder, cwd) => reportingTo(words, join(folder, 'benchmarks.json'), installedIn(cwd)?.major),
  isBenchmarkFile: ({ path }) => /\.bench(?:mark)?\.[cm]?[jt]sx?$/.test(path),
  defines: ({ path }, { group }) => group.replaceAll('\\', '/').endsWith(`/${path}`),

  async build(words, shell) {
    const installed = installedIn(shell.cwd)
    if (!installed) return undefined
    const exchange = new Exchange<TaskNote>(shell.newFolder())
    writeFileSync(exchange.path('hook.mjs'), HOOK)
    writeFileSync(exchange.path('profiler.mjs'), PROFILER)
    const bench = (command: string[], job: { ms: number; profile?: string }, runner: Shell): Promise<Execution> => {
      const NODE_OPTIONS = `${runner.env.NODE_OPTIONS ?? ''} --import=${pathToFileURL(exchange.path('hook.mjs')).href}`
      const env = { ...exchange.begin({ ...job, tinybench: installed.tinybench }), NODE_OPTIONS }
      return runner.execute(reportingTo(command, exchange.path('results'), installed.major), { env })
    }

    // Vitest cannot list benchmarks, so each is run for one iteration.
    const listing = await bench(words, { ms: 0 }, shell)
    const [file] = exchange.results()
    const targets = file ? targetsIn(JSON.parse(Buffer.from(file.bytes).toString()) as VitestReport) : []
    const { incomplete } = runIn(exchange.results(), 'vitest-bench')
    if (listing.failure && (installed.major < FIRST_WITH_BENCHMARKS_IN_TESTS || !file || incomplete))
      throw new BrokenBuild(listing.failure)
    if (targets.length === 0 || exchange.notes().length === 0) return undefined
    const files = [...new Set(targets.map(({ group }) => group))]
    const isFileFilter = (word: string, i: number): boolean =>
      i > words.indexOf('bench') &&
      !FOLDER_FLAGS.includes(words[i - 1]!) &&
      files.some((path) => path.includes(word.replace(/^\.\//, '')))
    const unselected = withoutFlags(
      words.filter((word, i) => word.startsWith('-') || !isFileFilter(word, i)),
      '-t',
      '--testNamePattern',
    )

    return {
      targets,
      tests: [],
      isTimeSet: false,
      startMs: listing.ms / files.length,
      async run(some, { ms }, runner) {
        const pattern = some.map(({ name }) => name).join('|')
        const execution = await bench([...unselected, some[0]!.group, '-t', pattern], { ms }, runner)
        const notes = exchange.notes()
        const isOf = ({ id }: Case, target: Target): boolean =>
          id.replace(/ #\d+$/, '') === target.id || id.startsWith(`${target.id}/`)
        return resultsOf(runIn(exchange.results(), 'vitest-bench'), execution, (item) => ({
          target: some.find((target) => isOf(item, target)),
          endedAt: notes.find(({ name }) => item.id.endsWith(`/${name}`))?.endedAt,
        }))
      },
      async profile({ group, name }, { ms }, runner) {
        const profile = exchange.path('profile')
        const execution = await bench([...unselected, group, '-t', name], { ms, profile }, runner)
        return readV8(profileAt(profile, execution).toString())
      },
    }
  },
}

function reportingTo(words: string[], file: string, major = 0): string[] {
  const flags =
    major < FIRST_WITH_BENCHMARKS_IN_TESTS ? ['--outputJson', file] : ['--reporter=json', `--outputFile=${file}`]
  return [...withoutFlags(words, ...REPORT_FLAGS).filter((word) => word !== '--run'), '--run', ...flags]
}

function targetsIn({ files = [], testResults = [] }: VitestReport): Target[] {
  const targetOf = (id: string, group: string, names: string[]): Target => ({
    id,
    name: `^ ?${names.map(escapeRegExp).join('(?: > | )')}$`,
    symbol: names.at(-1)!,
    group,
  })
  const benchmarks = files.flatMap(({ filepath, groups }) =>
    groups.flatMap(({ fullName, benchmarks: own }) =>
      own.map(({ name }) => targetOf(`${fullName}/${name}`, filepath, [...fullName.split(' > ').slice(1), name])),
    ),
  )
  const tests = testResults.flatMap(({ name: path, assertionResults }) =>
    assertionResults
      .filter(({ status }) => status === 'passed' || status === 'failed')
      .map(({ ancestorTitles, title }) => {
        const names = [...ancestorTitles, title]
        return targetOf([basename(path), ...names].join('/'), path, names)
      }),
  )
  return [...benchmarks, ...tests]
}

/** The Vitest that a folder's commands would load, and the very tinybench that it loads. */
function installedIn(cwd: string): { major: number; tinybench: string } | undefined {
  const manifestOf = (name: string, from: string): string | undefined =>
    createRequire(from)
      .resolve.paths(name)
      ?.map((folder) => join(folder, name, 'package.json'))
      .find((path) => existsSync(path))
  const vitestManifest = manifestOf('vitest', join(cwd, 'package.json'))
  const tinybench = vitestManifest && manifestOf('tinybench', realpathSync(vitestManifest))
  if (!tinybench) return undefined
  const { version } = JSON.parse(readFileSync(vitestManifest, 'utf8')) as { version: string }
  return { major: parseInt(version), tinybench: pathToFileURL(join(realpathSync(tinybench), '../dist/index.js')).href }
}
