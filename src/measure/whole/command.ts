// Runs the user's command unchanged, once, in a checkout, and reads what it wrote.
import { statSync } from 'node:fs'
import { fails } from '../../compare/values.ts'
import { findFiles, loadFileSet } from '../../files/file-set.ts'
import type { Harness } from '../../harness/harness.ts'
import { DeltagateError } from '../../model/error.ts'
import type { Run } from '../../model/run.ts'
import type { Settings } from '../../model/settings.ts'
import { quote } from '../../model/validate.ts'
import { Reader } from '../../read/reader.ts'
import type { ResultFile } from '../../read/syntax/source.ts'
import { type ShellOptions, type Checkout, OutOfTime } from '../sides/checkout.ts'
import { shellWord } from '../../words/shell.ts'
import { withoutOutput } from '../sides/secrets.ts'
import type { ShellResult } from '../process/shell.ts'

/** One run of the command. */
export interface CommandResults {
  /** The result files. Undefined if the command failed, since they may then quote its output, which stays in the log. */
  files: ResultFile[] | undefined
  run: Run
  outcome: ShellResult
}

export class Command {
  readonly #settings: Settings
  /** The harness that the command calls, if known. It can make the command write results without a `path`. */
  readonly #harness: Harness | undefined
  readonly #lastFiles = new Map<Checkout, Map<string, Uint8Array>>()
  /** Made from the first results, which are the change's, so that the ids of all later results line up with them. */
  #reader: Reader | undefined

  constructor(settings: Settings, harness: Harness | undefined) {
    this.#settings = settings
    this.#harness = harness
  }

  /** Undefined before the first results. */
  get reader(): Reader | undefined {
    return this.#reader
  }

  /** Throws `Crash` or `OutOfTime`. */
  async run(checkout: Checkout, call: ShellOptions): Promise<CommandResults> {
    const { script, env, path } = await this.#scriptFor(checkout)
    const before = new Set(path === undefined ? [] : findFiles(path, checkout.cwd).paths.map(stampOf))
    const outcome = await checkout.shell(script, { ...call, env, readsStdout: path === undefined })
    if (outcome.wasStopped) throw new OutOfTime(checkout, outcome)
    if (path === undefined) return this.read(checkout, [{ path: 'stdout', bytes: outcome.stdout }], outcome)

    const { root, paths } = findFiles(path, checkout.cwd)
    const files = loadFileSet({ root, paths: paths.filter((file) => !before.has(stampOf(file))) })
    if (files.length === 0) {
      const stale = paths.length > 0 ? ', and what an earlier run left there is not read again' : ''
      checkout.log(outcome.output)
      throw checkout.crash(outcome.failure ?? `wrote no file under the \`path\` ${quote(checkout.clean(path))}${stale}`)
    }
    this.#refuseAppended(checkout, files)
    return this.read(checkout, files, outcome)
  }

  /** Reads what a command wrote. A command that fails has crashed, unless its results show a failing case. */
  read(checkout: Checkout, written: ResultFile[], outcome: ShellResult): CommandResults {
    const files = written.map(({ path, bytes }) => ({ path, bytes: cleaned(bytes, checkout) }))
    const { failure } = outcome
    let reader: Reader, run: Run
    try {
      reader = this.#reader ?? new Reader([{ files }], this.#settings)
      if (!this.#reader) run = reader.current.run
      else run = (checkout.side === 'baseline' ? reader.readBaseline({ files }) : reader.read({ files })).run
    } catch (error) {
      if (!(error instanceof DeltagateError)) throw error
      if (!failure) checkout.log(`${outcome.output}\n${error.message}`)
      throw checkout.crash(failure ?? 'gave no results that can be read')
    }
    if (failure && !run.cases.some(({ status }) => fails(status))) throw checkout.crash(failure)
    this.#reader = reader
    const hasFailed = failure !== undefined || Boolean(run.incomplete?.length)
    if (hasFailed && !failure) checkout.log([outcome.output, ...run.incomplete!].join('\n'))
    return hasFailed ? { files: undefined, run: withoutOutput(run), outcome } : { files, run, outcome }
  }

  async #scriptFor(checkout: Checkout): Promise<{ script: string; env?: NodeJS.ProcessEnv; path: string | undefined }> {
    const { run, path } = checkout.plan
    if (path !== undefined || !this.#harness?.reporting) return { script: run, path }
    const [{ env, words }, folder] = [await checkout.words(), checkout.newFolder()]
    return { script: this.#harness.reporting(words, folder, checkout.cwd).map(shellWord).join(' '), env, path: folder }
  }

  /**
   * Throws if the command appends to a result file, since each round would then count the earlier rounds' samples
   * again.
   */
  #refuseAppended(checkout: Checkout, files: ResultFile[]): void {
    for (const { path, bytes } of files) {
      const last = this.#lastFiles.get(checkout)?.get(path)
      if (!last?.length || last.length >= bytes.length || Buffer.compare(last, bytes.subarray(0, last.length))) continue
      throw new DeltagateError(
        `\`run\` adds to ${quote(path)}, which then holds earlier results. Have it replace the file.`,
      )
    }
    this.#lastFiles.set(checkout, new Map(files.map(({ path, bytes }) => [path, bytes])))
  }
}

/** A stamp that changes whenever the file is written, even with the same bytes. */
function stampOf(path: string): string {
  return `${statSync(path, { bigint: true }).ctimeNs} ${path}`
}

/**
 * The bytes without the checkout's path and secrets. Bytes with nothing to remove stay intact, whatever their encoding.
 */
function cleaned(bytes: Uint8Array, checkout: Checkout): Uint8Array {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString()
  const clean = checkout.clean(text)
  return clean === text ? bytes : Buffer.from(clean)
}
