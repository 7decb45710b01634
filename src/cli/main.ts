#!/usr/bin/env node
import { Command, CommanderError, Option } from 'commander'
import manifest from '../../package.json' with { type: 'json' }
import { DeltagateError, messageOf } from '../model/error.ts'
import { HARNESS_NAMES } from '../model/harness-names.ts'
import type { CompareOptions, Destination, Options, ReportFormat } from './commands.ts'
import type { FetchOptions } from './fetch.ts'
import { say } from './output.ts'
import type { BisectOptions, RunOptions } from './run.ts'

const EXIT = { pass: 0, regression: 1, error: 2 }

const FOOTER = `
A path is a file or a folder. A timeline, or github-action-benchmark's data.js, stands for all its runs.
Reports go to standard output, all else to standard error.
Exit status: 0 nothing gates, 1 regression, 2 error.

Examples:
  deltagate compare main.txt branch.txt --threshold 5%
  deltagate compare arms.json --arms A,B
  deltagate run 'go test -bench . -benchmem ./...'
  deltagate run --setup make --pairing together './bench "$DELTAGATE_FILTER"'
  deltagate bisect --good v1.2.0 'go test -bench Parse ./...'
  deltagate inspect results/
  deltagate fetch --output runs && deltagate backtest runs/*
  deltagate trend data.js --report html --output trend.html
  deltagate trend runs/* --since v1.2.0`

/** Runs the command line and returns its exit status. Each command loads only its own code, as loading is most of a small job. */
async function main(argv: string[]): Promise<number> {
  let status = EXIT.pass
  const program = new Command('deltagate')
    .description('Tells whether a change made anything slower or wrong.')
    .version(manifest.version)
    .addHelpText('afterAll', FOOTER)
    .showHelpAfterError('Run deltagate --help for usage.')
    .exitOverride()

  const compare = program
    .command('compare')
    .description('judge a run against its baseline, or two arms of one file against each other')
    .argument('<baseline>', 'the results before the change, or one file that holds both sides')
    .argument('[current]', 'the results after the change')
    .option('--history <path>', 'a base-branch run before the baseline; repeat it, oldest first', collect)
    .option('--remeasured <path>', 'a second measurement of the change, judged with the first', collect)
    .option('--arms <A,B>', 'the arms to compare, the baseline first')
    .action(async (first: string, second: string | undefined, options: CompareOptions) => {
      const { compareCommand } = await import('./commands.ts')
      if (compareCommand(first, second, options) === 'fail') status = EXIT.regression
    })
  const run = program
    .command('run')
    .description('measure the working tree and a base commit in rounds, and judge the change')
    .option('--base <ref>', 'the commit to compare with (default: the merge-base with the default branch)')
    .action(async (command: string, options: RunOptions) => {
      const { runCommand } = await import('./run.ts')
      if ((await runCommand(command, options, reports)) === 'fail') status = EXIT.regression
    })
  const bisect = program
    .command('bisect')
    .description('find the commit that made a benchmark slower, and the function that it slowed')
    .requiredOption('--good <ref>', 'a commit from before the slowdown')
    .option('--bad <ref>', 'a commit that has it', 'HEAD')
    .option('--case <glob>', 'the ids of the cases to look at; repeat it for more (default: all)', collect)
    .action(async (command: string, options: BisectOptions) => {
      const { bisectCommand } = await import('./run.ts')
      if (await bisectCommand(command, options, reports)) status = EXIT.regression
    })
  for (const command of [run, bisect]) addMeasuringOptions(command)
  const inspect = program
    .command('inspect')
    .description('show what was read, and the mapping that reads it')
    .argument('<path>', 'the results')
    .action(async (path: string, options: Options) => (await import('./commands.ts')).inspectCommand(path, options))
  const backtest = program
    .command('backtest')
    .description('replay history against the settings, and suggest better ones')
    .argument('<run...>', 'base-branch runs, oldest first')
    .action(async (paths: string[], options: Options) => (await import('./history.ts')).backtestCommand(paths, options))
  const trend = program
    .command('trend')
    .description('find lasting changes in history, and chart every metric')
    .argument('<run...>', 'base-branch runs, oldest first')
    .option('--threshold <percent>', 'changes smaller than this are not listed (default: 2%)')
    .option('--since <commit-or-date>', 'compare the latest runs with those at a commit, tag, branch or YYYY-MM-DD')
    .action(async (paths: string[], options: Options) => (await import('./history.ts')).trendCommand(paths, options))
  program
    .command('fetch')
    .description("download a branch's timeline as native runs, with GH_TOKEN or GITHUB_TOKEN")
    .option('--repo <owner/name>', 'the repository (default: the git remote)')
    .option('--name <name>', "the step's name", 'deltagate')
    .option('--branch <branch>', "the base branch (default: the repository's default)")
    .option('--workflow <file>', 'the workflow, if several have a step of this name (default: the latest to run)')
    .option('--output <folder>', 'where to write the runs', 'runs')
    .action(async (options: FetchOptions) => (await import('./fetch.ts')).fetchCommand(options))

  for (const command of [compare, inspect, backtest, trend]) {
    command.option('--suite <name>', "the suite to read, if github-action-benchmark's data has several")
  }
  for (const command of [backtest, trend]) {
    command.option('--repo <owner/name>', "the repository that commits link to (default: data.js's, or the git remote)")
  }
  addFileOptions(trend, ['text', 'markdown', 'json', 'html'])
  for (const command of [compare, run, bisect, backtest]) {
    command
      .option('--threshold <percent>', 'changes smaller than this never fail, such as 5%')
      .option('--false-alarm-rate <percent>', 'the share of harmless changes that noise may fail (default: 2%)')
      .option('--fail-on <areas>', 'speed, correctness, both with a comma (the default), or none')
    addFileOptions(command, ['text', 'markdown', 'json', 'html'])
  }
  const reports = collectReports([run, bisect])
  addFileOptions(inspect, ['text', 'json'])

  try {
    await program.parseAsync(argv)
    return status
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.pass : EXIT.error
    const ours = error instanceof DeltagateError ? '' : 'this is a fault in deltagate, please report it: '
    for (const line of `error: ${ours}${messageOf(error)}`.split('\n')) say(line)
    return EXIT.error
  }
}

function addMeasuringOptions(command: Command): void {
  command
    .argument('<command>', 'the bash command that runs your benchmarks')
    .option('--setup <command>', "a bash command that installs and builds, run once in each side's checkout")
    .option(
      '--path <glob>',
      'where the command writes its results, if it does not print them; repeat it for more',
      collect,
    )
    .option(
      '--harness <name>',
      `the tool to drive one case at a time: auto (the default), none, ${HARNESS_NAMES.join(', ')}`,
    )
    .option('--pairing <mode>', 'auto (the default), turns, or together: both sides at once on one core')
    .option('--rounds <number>', 'the most rounds of each case (default: 100, or 30 if the harness is not driven)')
    .option('--time-limit <time>', 'the most time to spend measuring (default: 15m)')
    .option('--no-profile', 'do not profile the worst slowdowns to find their causes')
}

function addFileOptions(command: Command, reports: ReportFormat[]): void {
  command
    .option('--config <file>', 'settings as YAML (default: deltagate.yml, if present)')
    .option('--format <name>', 'the format of the result files (default: detected)')
    .addOption(new Option('--report <kind>', 'the kind of report').choices(reports).default('text'))
    .option('--output <file>', 'write the report here instead')
}

/** A measurement takes long, so one command can write several reports of it. Each `--output` belongs to the `--report` before it. */
function collectReports(commands: Command[]): Partial<Destination>[] {
  const reports: Partial<Destination>[] = [{}]
  const add = (key: keyof Destination) => (value: string) => {
    if (reports.at(-1)![key] !== undefined) reports.push({})
    Object.assign(reports.at(-1)!, { [key]: value })
  }
  for (const command of commands) {
    command.on('option:report', add('report')).on('option:output', add('output'))
    command.addHelpText('after', '\nFor several reports, repeat --report KIND --output FILE.')
  }
  return reports
}

function collect(path: string, earlier: string[] = []): string[] {
  return [...earlier, path]
}

// A reader that stops early, such as head, is not an error.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})
process.exitCode = await main(process.argv)
