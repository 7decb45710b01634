// Drives `cargo bench`, if every benchmark is criterion's.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { criterionDir } from '../read/formats/benchmarks/criterion-dir.ts'
import { criterionText } from '../read/formats/benchmarks/criterion-text.ts'
import { type CapturedCall, captureCalls, FUNCTION_ALIGNMENT, RUNNER } from './capture.ts'
import { anyOf, flagValue, escapeRegExp, programName } from './command-line.ts'
import {
  BrokenBuild,
  type Execution,
  type Harness,
  resultsOf,
  runIn,
  type Shell,
  type Target,
  timeOfLine,
} from './harness.ts'
import { underPerf } from './perf.ts'
import { renew } from './renew.ts'

// parse/small: benchmark          Before 0.4: parse/small: bench
const LISTED = /^(.+): bench(?:mark)?$/gm
const TIME_FLAGS = ['--warm-up-time', '--measurement-time', '--sample-size']
const FEWEST_SAMPLES = 10
const TIME_IN_CODE = /Criterion::default\(\)[^;]*\.measurement_time\(/
// The line tables let a profile name inlined functions and their files. They do not change the code.
const ALIGNER = `#!/bin/sh
case "$*" in *align-all-functions*) exec "$@" ;; esac
case "$*" in *debuginfo=[12lf]*) ;; *) set -- "$@" -Cdebuginfo=1 ;; esac
exec "$@" -Cstrip=none -Cllvm-args=-align-all-functions=${Math.log2(FUNCTION_ALIGNMENT)}
`
const filterOf = (ids: string[]): string => `^(${anyOf(ids)})$`

export const criterion: Harness = {
  name: 'criterion',
  formats: [criterionText.name, criterionDir.name],
  roundMs: 30,
  recognises: ([program, ...rest]) =>
    programName(program) === 'cargo' && rest.find((word) => !word.startsWith('+')) === 'bench',
  writesTo: (path) => path.includes('criterion'),
  filter: filterOf,
  isBenchmarkFile: ({ path }) => /(?:^|\/)benches\/.*(?<!Cargo\.toml)$/.test(path),
  defines: ({ path, text }, { symbol, group }) =>
    text.includes(symbol) || path.includes(`/${programName(group).replace(/-\w+$/, '')}.rs`),

  async build(words, shell) {
    const host = /^host: (.+)/m.exec((await shell.execute(['rustc', '-vV'])).stdout.toString())?.[1]
    if (!host || words.some((word) => /^--target(?:=|$)/.test(word))) return undefined
    const runner = `CARGO_TARGET_${host.toUpperCase().replace(/\W/g, '_')}_RUNNER`
    const calls = await captureCalls(words, { [runner]: RUNNER }, aligning(shell), shell)
    const home = shell.newFolder()
    const targets: Target[] = []
    let startMs = 0
    for (const call of calls) {
      const program = readFileSync(call.program)
      const isCriterion = program.includes('CRITERION_HOME')
      // Cargo also runs each library under libtest, mostly with no benchmark in it. If a program uses any other
      // harness, driving would lose its benchmarks, so the command is not driven.
      if (!isCriterion && !program.includes('RUST_TEST_THREADS')) return undefined
      const listing = await execute(call, [...call.args, '--list'], home, shell)
      if (listing.failure) throw new BrokenBuild(listing.failure)
      const names = Array.from(listing.stdout.toString().matchAll(LISTED), ([, name]) => name!)
      if (!isCriterion && names.length > 0) return undefined
      targets.push(...names.map((name) => ({ id: name, name, symbol: name.split('/')[0]!, group: call.program })))
      startMs = Math.max(startMs, listing.ms)
    }
    if (targets.length === 0 || new Set(targets.map(({ id }) => id)).size < targets.length) return undefined

    // Before 0.5, criterion takes its times in whole seconds only.
    const first = calls.find(({ program }) => program === targets[0]!.group)!
    const takesFractions = !(await execute(first, ['--bench', '--list', '--warm-up-time=0.5'], home, shell, true))
      .failure
    const timed = new Set(calls.filter(setsItsTime))

    return {
      targets,
      tests: [],
      isTimeSet: !takesFractions || timed.size > 0,
      startMs,
      async run(some, { ms }, runner) {
        const call = calls.find(({ program }) => program === some[0]!.group)!
        const [warmUp, measurement] = takesFractions ? [ms / 3000, ms / 1000] : [1, 1]
        const ours = timed.has(call) ? [] : [warmUp, measurement, FEWEST_SAMPLES]
        const times = TIME_FLAGS.flatMap((flag, i) => {
          const value = flagValue(call.args, flag) ?? ours[i]
          return value === undefined ? [] : `${flag}=${value}`
        })
        const flags = ['--bench', '--noplot', '--nresamples=100', ...times]
        renew(resolve(call.cwd, call.program))
        const execution = await execute(call, [...flags, filterOf(some.map(({ name }) => name))], home, runner)
        return resultsOf(
          runIn([{ path: 'stdout', bytes: execution.stdout }], criterionText.name),
          execution,
          ({ id }) => ({
            target: some.find(({ name }) => name === id),
            endedAt: timeOfLine(execution, new RegExp(`^${escapeRegExp(id)}\\s+time:`, 'm')),
          }),
        )
      },
      profile({ group, name }, { ms }, runner) {
        const call = calls.find(({ program }) => program === group)!
        const flags = ['--bench', '--noplot', `--profile-time=${Math.ceil(ms / 1000)}`, filterOf([name])]
        return underPerf(runner, (traced) => execute(call, flags, home, traced))
      },
    }
  },
}

/**
 * The variables that align the functions of the workspace's own crates, through a rustc wrapper. RUSTFLAGS would
 * replace the project's flags and rebuild every dependency. Cargo hashes the wrapper's name into symbols, so both sides
 * use one name.
 */
function aligning(shell: Shell): NodeJS.ProcessEnv {
  if (shell.env.RUSTC_WORKSPACE_WRAPPER) return {}
  const [folder, name] = [shell.newFolder(), 'deltagate-align']
  writeFileSync(join(folder, name), ALIGNER, { mode: 0o755 })
  return { RUSTC_WORKSPACE_WRAPPER: name, PATH: `${shell.env.PATH}${delimiter}${folder}` }
}

/**
 * Whether the user set the measurement time, by a flag or in the code's configuration for all groups. Our flags would
 * override that, so they must be left out. A time that the code sets for one group wins over our flags anyway.
 */
function setsItsTime({ program, args, cwd }: CapturedCall): boolean {
  // Cargo lists the sources beside the program, from the workspace's root.
  const list = `${program.replace(/\.exe$/, '')}.d`
  const sources = existsSync(list) ? (readFileSync(list, 'utf8').match(/^\S+\.rs(?=:$)/gm) ?? []) : []
  const paths = sources.flatMap((source) => [
    resolve(cwd, source),
    resolve(cwd, source.replace(/^.*(?=benches\/)/, '')),
  ])
  const setsIt = (path: string): boolean => existsSync(path) && TIME_IN_CODE.test(readFileSync(path, 'utf8'))
  return flagValue(args, '--measurement-time') !== undefined || paths.some(setsIt)
}

/**
 * Runs a program with an empty CRITERION_HOME, so that it has no earlier run to compare with and leaves the user's
 * alone.
 */
function execute(
  { program, cwd, env }: CapturedCall,
  args: string[],
  home: string,
  shell: Shell,
  mayFail = false,
): Promise<Execution> {
  rmSync(home, { recursive: true, force: true })
  return shell.execute([program, ...args], { cwd, env: { ...env, CRITERION_HOME: home }, mayFail })
}
