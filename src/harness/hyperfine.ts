// Drives hyperfine. Its cases are the commands among its arguments.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { hyperfine as format } from '../read/formats/benchmarks/hyperfine.ts'
import { portable } from '../read/ids.ts'
import { anyOf, flagValue, programName, takeFlag, withoutFlags } from './command-line.ts'
import { filesWrittenTo, type Harness, resultsOf, runIn, type Target } from './harness.ts'
import { underPerf } from './perf.ts'

const EXPORTS = ['json', 'csv', 'markdown', 'asciidoc', 'orgmode'].map((kind) => `--export-${kind}`)
const RUNS = [
  ['--runs', '-r'],
  ['--min-runs', '-m'],
  ['--max-runs', '-M'],
]
/** The flags that are given either once for all commands, or once for each command. */
const FOR_EACH = [['--command-name', '-n'], ['--prepare', '-p'], ['--conclude', '-C'], ['--output']]
/** The other flags that take values, and how many. */
const FOR_ALL: [names: string[], arity: number][] = [
  [['--parameter-scan', '-P'], 3],
  [['--parameter-list', '-L'], 2],
  ...[
    ...RUNS,
    ['--warmup', '-w'],
    ['--setup', '-s'],
    ['--cleanup', '-c'],
    ['--shell', '-S'],
    ['--parameter-step-size', '-D'],
    ['--time-unit', '-u'],
    ['--style'],
    ['--sort'],
    ['--input'],
  ].map((names): [string[], number] => [names, 1]),
]
const SWITCH = /^(?:-[Ni]+|--ignore-failure(?:=.*)?|--show-output)$/

export const hyperfine: Harness = {
  name: 'hyperfine',
  formats: [format.name],
  roundMs: 50,
  recognises: ([program]) => programName(program) === 'hyperfine',
  writesTo: (_, words) => flagValue(words, '--export-json', '--export-csv') !== undefined,
  filter: anyOf,
  reporting: (words, folder) => [
    ...withoutFlags(words, '--export-json'),
    '--export-json',
    join(folder, 'benchmarks.json'),
  ],
  // A file that a command names may be the benchmark or the code under test, so none counts as a benchmark file.
  isBenchmarkFile: () => false,
  defines: () => false,

  async build([program, ...args], shell) {
    const commands = commandsIn(withoutFlags(args, ...EXPORTS))
    if (!commands) return undefined
    const isTimeSet = flagValue(args, ...RUNS.flat()) !== undefined
    const file = join(shell.newFolder(), 'benchmarks.json')
    return {
      targets: commands.map(({ target }) => target),
      tests: [],
      isTimeSet,
      async run([target], { ms, iterationMs = ms }, runner) {
        rmSync(file, { force: true })
        const runs = isTimeSet ? [] : ['--runs', String(Math.ceil(ms / iterationMs))]
        const { words } = commands[Number(target!.group)]!
        const execution = await runner.execute([program!, ...runs, '--export-json', file, ...words])
        return resultsOf(runIn(filesWrittenTo(file), format.name), execution, () => ({ target }))
      },
      profile({ group }, { ms, iterationMs = ms }, runner) {
        const words = withoutFlags(commands[Number(group)]!.words, ...RUNS.flat())
        const runs = ['--runs', String(Math.ceil(ms / iterationMs))]
        return underPerf(runner, (traced) => traced.execute([program!, ...runs, ...words]))
      },
    }
  },
}

/** For each command, the arguments that run it alone. Undefined if they cannot be told apart. */
function commandsIn(args: string[]): { target: Target; words: string[] }[] | undefined {
  let rest = args
  const take = (names: string[], arity: number): string[][] => {
    const taken = takeFlag(rest, names, arity)
    rest = taken.rest
    return taken.uses.map((values) => [names[0]!, ...values])
  }
  const forAll = FOR_ALL.flatMap(([names, arity]) => take(names, arity).flat())
  const forEach = FOR_EACH.map((names) => take(names, 1))
  const switches = rest.filter((word) => SWITCH.test(word))
  const commands = rest.filter((word) => !SWITCH.test(word))
  if (commands.length === 0 || commands.some((word) => word.startsWith('-'))) return undefined
  const [names] = forEach
  const hasParameters = forAll.some((word) => word.startsWith('--parameter-'))
  const fits = (uses: string[][]): boolean => uses.length <= 1 || (uses.length === commands.length && !hasParameters)
  if (!forEach.every(fits) || (names!.length === 1 && commands.length > 1)) return undefined

  const all = commands.map((command, i) => {
    const name = names![i]?.[1] ?? command
    const forThisCommand = forEach.flatMap((uses) => uses[i] ?? uses[0] ?? [])
    const target = { id: portable(name), name, symbol: name, group: String(i) }
    return { target, words: [...switches, ...forAll, ...forThisCommand, command] }
  })
  return new Set(all.map(({ target }) => target.id)).size === all.length ? all : undefined
}
