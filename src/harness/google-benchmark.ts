// Drives Google Benchmark, 1.7 and later. The user builds its program, in `setup`.
import { rmSync, statSync } from 'node:fs'
import { join, resolve, sep } from 'node:path'
import { loadStart } from '../files/load.ts'
import { googleBenchmark as format } from '../read/formats/benchmarks/google-benchmark.ts'
import { anyOf, flagValue, escapeRegExp } from './command-line.ts'
import { BrokenBuild, filesWrittenTo, type Harness, resultsOf, runIn, type Target, timeOfLine } from './harness.ts'
import { underPerf } from './perf.ts'
import { renew } from './renew.ts'

const filterOf = (ids: string[]): string => `^(${anyOf(ids.map((id) => id.replace(/ #\d+$/, '')))})$`
const writing = (file: string): string[] => [`--benchmark_out=${file}`, '--benchmark_out_format=json']

export const googleBenchmark: Harness = {
  name: 'google-benchmark',
  formats: [format.name],
  roundMs: 20,
  isBuiltBySetup: true,
  // A script may do more than pass its flags on, so it is driven only if the `harness` input says so.
  recognises: ([program = '', ...args]) =>
    !/\.(?:sh|py)$/.test(program) && args.length > 0 && args.every((word) => word.startsWith('--benchmark_')),
  writesTo: (_, words) => flagValue(words, '--benchmark_out') !== undefined,
  filter: filterOf,
  reporting: (words, folder) => [...words, ...writing(join(folder, 'benchmarks.json'))],
  isBenchmarkFile: ({ path, text }) => /\.(?:c|cc|cpp|cxx|h|hpp)$/.test(path) && /benchmark::State\b/.test(text),
  defines: ({ text }, { symbol }) => text.includes(symbol),

  // Our flags go after the user's, since the last use of a flag wins.
  async build(words, shell) {
    const listing = await shell.execute([...words, '--benchmark_list_tests=true', '--benchmark_format=console'])
    if (listing.failure) throw new BrokenBuild(listing.failure)
    const names = new Set(listing.stdout.toString().split(/\r?\n/).filter(Boolean))
    const targets = Array.from(names, (name): Target => ({ id: name, name, symbol: /\w*/.exec(name)![0], group: '' }))
    // A program that did not take the flag has run its benchmarks.
    if (targets.length === 0 || targets.some(({ name }) => /^(?:-{9}|\{$)/.test(name))) return undefined
    const isTimeSet = (flagValue(words, '--benchmark_min_time') ?? shell.env.BENCHMARK_MIN_TIME) !== undefined
    const file = join(shell.newFolder(), 'benchmarks.json')
    const program = resolve(shell.cwd, words[0]!)
    const isBuiltHere = program.startsWith(shell.cwd + sep) && isElf(program)
    const commandFor = (some: Target[], ms: number | undefined): string[] => [
      ...words,
      `--benchmark_filter=${filterOf(some.map(({ name }) => name))}`,
      // 1.7 refuses a unit, and later versions only warn without one.
      ...(ms === undefined ? [] : [`--benchmark_min_time=${ms / 1000}`]),
      '--benchmark_repetitions=1',
      '--benchmark_format=console',
      '--benchmark_color=false',
      ...writing(file),
    ]

    return {
      targets,
      tests: [],
      isTimeSet,
      startMs: listing.ms,
      async run(some, { ms }, runner) {
        rmSync(file, { force: true })
        if (isBuiltHere) renew(program)
        const execution = await runner.execute(commandFor(some, isTimeSet ? undefined : ms))
        return resultsOf(runIn(filesWrittenTo(file), format.name), execution, ({ id }) => {
          const name = id.replace(/ #\d+$/, '')
          return {
            target: some.find((target) => target.name === name),
            endedAt: timeOfLine(execution, new RegExp(`^${escapeRegExp(name)} `, 'm')),
          }
        })
      },
      profile: (target, { ms }, runner) => underPerf(runner, (traced) => traced.execute(commandFor([target], ms))),
    }
  },
}

/** Whether the file is a compiled program, and not a wrapper script. */
function isElf(path: string): boolean {
  const isFile = statSync(path, { throwIfNoEntry: false })?.isFile() ?? false
  return isFile && Buffer.from(loadStart(path)).toString('latin1', 1, 4) === 'ELF'
}
