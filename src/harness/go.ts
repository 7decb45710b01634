// Drives `go test -bench`. A test binary lists its functions, but their sub-benchmarks are known only once they have
// run.
import { join } from 'node:path'
import { dirname } from 'node:path/posix'
import { readPprof } from '../profile/formats/pprof.ts'
import type { Frame, Samples } from '../profile/samples.ts'
import { goBench } from '../read/formats/benchmarks/go-bench.ts'
import { goTestJson } from '../read/formats/tests/go-test-json.ts'
import { type CapturedCall, captureCalls, FUNCTION_ALIGNMENT, RUNNER } from './capture.ts'
import { anyOf, flagValue, escapeRegExp, programName } from './command-line.ts'
import {
  BrokenBuild,
  type Effort,
  type Harness,
  profileAt,
  type Program,
  type HarnessResults,
  resultsOf,
  runIn,
  type Shell,
  type Target,
  timeOfLine,
} from './harness.ts'
import { renew } from './renew.ts'

/** Go splits a `-bench` pattern into alternatives at `|`, and each of those into levels at `/`, outside brackets. */
const ALTERNATIVE = /(?:\\.|\[.*?\]|\(.*?\)|[^|])+/g
const FIRST_LEVEL = /^(?:\\.|\[.*?\]|\(.*?\)|[^/])*/
/** Flags that would make every process write a file, some into a folder that no longer exists. */
const WRITES_FILES = /^-test\.(?:\w+profile|trace|gocoverdir|testlogfile|outputdir)=/
const WITHOUT_COLLECTOR = { GOGC: 'off', GOMEMLIMIT: '1GiB' }
const MS_PER_UNIT: Record<string, number> = { ns: 1e-6, us: 1e-3, µs: 1e-3, ms: 1, s: 1000, m: 60_000 }

interface Package extends CapturedCall {
  /** The import path. */
  name: string
}

export const go: Harness = {
  name: 'go',
  formats: [goBench.name, goTestJson.name],
  roundMs: 20,
  timesSetUp: true,
  recognises: ([program, verb, ...rest]) =>
    programName(program) === 'go' &&
    verb === 'test' &&
    rest.some((word) => /^--?(?:test\.)?bench(?:=|$)/.test(word)) &&
    !rest.some((word) => /^--?(?:exec|fuzz|c|o)(?:=|$)/.test(word)),
  writesTo: () => false,
  isBenchmarkFile: ({ path }) => path.endsWith('_test.go') || /(?:^|\/)testdata\//.test(path),
  defines: ({ path, text }, { id, symbol }) =>
    text.includes(`func ${symbol}(`) && (dirname(path) === '.' || id.includes(`/${dirname(path).split('/').at(-1)}/`)),

  // An id may end in the `-4` of `-cpu`, which is no part of the name. Whole alternatives need Go 1.17.
  filter(ids) {
    const names = ids.map((id) => /(?:^|\/)(Benchmark.*)/.exec(id)?.[1])
    if (!names.every((name) => name !== undefined)) return undefined
    const [subs, functions] = [true, false].map((isSub) => names.filter((name) => name.includes('/') === isSub))
    const whole = functions!.length > 0 ? [`^(${anyOf(functions!.map((name) => name.replace(/-\d+$/, '')))})$`] : []
    const parts = subs!.map((name) => name.split('/').map(escapeRegExp).join('/').replace(/-\d+$/, '($&)?'))
    return [...whole, ...new Set(parts.map((part) => `^${part}$`))].join('|')
  },

  async build(words, shell) {
    const tool = programName(words[0]) === 'go' ? words[0]! : 'go'
    const flags = (await shell.execute([tool, 'env', 'GOFLAGS'])).stdout.toString().trim()
    const GOFLAGS = `${flags} "-exec=${RUNNER}"`
    // The linker has this flag since Go 1.25. The user's own -ldflags come later, and win.
    const aligning = { GOFLAGS: `-ldflags=-funcalign=${FUNCTION_ALIGNMENT} ${GOFLAGS}` }
    const calls = await captureCalls(words, { GOFLAGS }, aligning, shell)
    const packages = calls.map((call) => ({
      ...call,
      name: /(?:^|")ok\s+(?:\\t)?([^\s\\]+)/m.exec(call.after)?.[1] ?? '',
    }))
    const targets: Target[] = []
    for (const each of packages) targets.push(...(await functionsOf(each, shell)))
    return targets.length > 0 ? programOf(packages, targets) : undefined
  },
}

/**
 * The package's benchmark functions that the user's pattern selects. Each target's `name` is a pattern for the
 * function, followed by the user's pattern for its sub-benchmarks.
 */
async function functionsOf(pkg: Package, shell: Shell): Promise<Target[]> {
  const patterns = new Map<string, string[]>()
  for (const alternative of flagValue(pkg.args, '-test.bench')?.match(ALTERNATIVE) ?? []) {
    const [first] = FIRST_LEVEL.exec(alternative)!
    const { failure, stdout } = await shell.execute(commandOf(pkg, [`-test.list=${first || '.'}`]), { cwd: pkg.cwd })
    if (failure) throw new BrokenBuild(failure)
    for (const name of stdout.toString().match(/^Benchmark\S*$/gm) ?? []) {
      patterns.set(name, [...(patterns.get(name) ?? []), `^${name}$${alternative.slice(first.length)}`])
    }
  }
  return Array.from(patterns, ([symbol, own]) => {
    const id = `${pkg.name}/${symbol}`
    return { id, name: own.join('|'), symbol, group: id }
  })
}

function programOf(packages: Package[], targets: Target[]): Program {
  const runsTests = ({ args }: Package): boolean => flagValue(args, '-test.run') !== '^$'
  const packageOf = ({ group }: Target): Package => packages.find(({ name }) => name === dirname(group))!
  return {
    targets,
    tests: packages.filter(runsTests).map(({ name }) => ({ id: name, name: '', symbol: '', group: name })),
    isTimeSet: packages.some(({ args }) => flagValue(args, '-test.benchtime')),
    run(some, effort, shell) {
      const ofTests = packages.find(({ name }) => name === some[0]!.group)
      if (ofTests) return runTests(ofTests, some[0]!, shell)
      return runBenchmarks(packageOf(some[0]!), some, effort, shell)
    },
    profile: (target, effort, shell) => profile(packageOf(target), target, effort, shell),
  }
}

async function profile(pkg: Package, { name }: Target, { ms }: Effort, shell: Shell): Promise<Samples> {
  const file = join(shell.newFolder(), 'cpu.pprof')
  const flags = ['-test.run=^$', `-test.bench=${name}`, `-test.benchtime=${ms}ms`, '-test.count=1']
  const execution = await shell.execute(commandOf(pkg, [...flags, `-test.cpuprofile=${file}`]), { cwd: pkg.cwd })
  const { stacks, busy } = readPprof(profileAt(file, execution))
  return {
    stacks: stacks.map(({ frames, count }) => ({ frames: frames.map((frame) => untrimmed(frame, pkg)), count })),
    busy,
  }
}

/** Restores the path of a frame built with `-trimpath`, which puts the module's name in place of the module's folder. */
function untrimmed(frame: Frame, { name, cwd }: Package): Frame {
  const [names, folders] = [name.split('/'), cwd.split(/[/\\]/)]
  while (names.length > 1 && names.at(-1) === folders.at(-1)) for (const path of [names, folders]) path.pop()
  const prefix = `${names.join('/')}/`
  return frame.file?.startsWith(prefix)
    ? { ...frame, file: `${folders.join('/')}/${frame.file.slice(prefix.length)}` }
    : frame
}

async function runBenchmarks(pkg: Package, targets: Target[], effort: Effort, shell: Shell): Promise<HarnessResults> {
  const selection = `-test.bench=${targets.map(({ name }) => name).join('|')}`
  const benchtime = benchtimeOf(pkg, effort)
  // With -v each name is printed before it runs, so a name such as `size-8` is never taken for one with a core count.
  const flags = ['-test.run=^$', selection, `-test.benchtime=${benchtime}`, '-test.count=1', '-test.v=true']
  const env = effort.isCount ? WITHOUT_COLLECTOR : {}
  renew(pkg.copy)
  const execution = await shell.execute(commandOf(pkg, flags), { cwd: pkg.cwd, env })
  const announced = new Set(execution.stdout.toString().match(/^Benchmark\S*$/gm))
  return resultsOf(runOf(pkg, execution), execution, ({ id, metrics }) => {
    const printed = id.slice(pkg.name.length + 1)
    const name = announced.has(printed) ? printed : printed.replace(/-\d+$/, '')
    const levels = name.split('/').map((level) => `^${escapeRegExp(level)}$`)
    const line = new RegExp(`^${escapeRegExp(printed)}(?:-\\d+)? *\\t *(\\d*)`, 'm')
    // A benchmark may report a time of its own, such as that for each item of a batch.
    const byCount = msOf(benchtime) / Number(line.exec(execution.stdout.toString())?.[1] || NaN)
    const reported = 1000 * (metrics?.find((metric) => metric.name === 'time')?.samples[0] ?? 0)
    return {
      iterationMs: Math.max(reported, byCount || 0),
      target: announced.has(name) ? { ...targets[0]!, id: `${pkg.name}/${name}`, name: levels.join('/') } : targets[0],
      endedAt: timeOfLine(execution, line),
    }
  })
}

/** Runs a package's tests. Each result's target is its test function, so that a failing test can be run again alone. */
async function runTests(pkg: Package, target: Target, shell: Shell): Promise<HarnessResults> {
  const flags = ['-test.bench=', ...(target.name ? [`-test.run=^${target.name}$`] : [])]
  const execution = await shell.execute(commandOf(pkg, flags), { cwd: pkg.cwd })
  return resultsOf(runOf(pkg, execution), execution, ({ id }) => {
    const name = id.slice(pkg.name.length + 1).split('/')[0]!
    return { target: name ? { ...target, id: `${pkg.name}/${name}`, name } : target }
  })
}

function benchtimeOf({ args }: Package, { ms, iterationMs }: Effort): string {
  const userBenchtime = flagValue(args, '-test.benchtime')
  const wanted = userBenchtime ? msOf(userBenchtime) : ms
  return iterationMs && wanted ? `${Math.ceil(wanted / iterationMs)}x` : (userBenchtime ?? `${ms}ms`)
}

/** A `-benchtime` in milliseconds. NaN for a count such as `100x`. */
function msOf(benchtime: string): number {
  const [, amount, unit = ''] = /^([\d.]+)(\D+)$/.exec(benchtime) ?? []
  return Number(amount) * MS_PER_UNIT[unit]!
}

/**
 * The test binary's command, with `flags` after the user's flags so that they win, and before any other argument, where
 * Go stops reading flags.
 */
function commandOf({ copy, args }: Package, flags: string[]): string[] {
  const kept = args.filter((arg) => !WRITES_FILES.test(arg)).map((arg) => arg.replace('=test2json', '=true'))
  const end = kept.findLastIndex((arg) => /^-test\.\w+=/.test(arg)) + 1
  return [copy, ...kept.slice(0, end), ...flags, ...kept.slice(end)]
}

/** Reads a test binary's output, after adding the closing line with the package's name that `go test` would print. */
function runOf({ name }: Package, { stdout, failure }: HarnessResults['execution']): ReturnType<typeof runIn> {
  const bytes = Buffer.concat([stdout, Buffer.from(`\n${failure ? 'FAIL' : 'ok'}\t${name}\t0s\n`)])
  return runIn([{ path: 'stdout', bytes }], goBench.name)
}
