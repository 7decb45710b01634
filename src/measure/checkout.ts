// One side's folder, in which the user's commands run and leave their results.
import { statSync } from 'node:fs'
import { stripVTControlCharacters } from 'node:util'
import { findFiles, loadFileSet } from '../files/file-set.ts'
import { DeltagateError } from '../model/error.ts'
import { quote } from '../model/validate.ts'
import type { ResultFile } from '../read/syntax/source.ts'
import { EVERY_CASE } from './filter.ts'
import { type Plan, type Side, timeLimitMs } from './plan.ts'
import { type Launch, type Outcome, shell } from './shell.ts'

const TAIL = { lines: 15, characters: 1200 }

/** A command ran and gave no sound results. */
export class Crash extends DeltagateError {}

/** Returns a crash, and lets any other error through. */
export async function crashOr<T>(work: Promise<T>): Promise<T | Crash> {
  try {
    return await work
  } catch (error) {
    if (error instanceof Crash) return error
    throw error
  }
}

/** The time limit ended a command. */
export class OutOfTime extends DeltagateError {}

export interface Call extends Pick<Launch, 'signal'> {
  /** 0 for a run alone. */
  round?: number
  filter?: string
  through?: string[]
}

export interface Measurement extends Pick<Outcome, 'failure' | 'output'> {
  /** Only those that this call wrote. */
  files: ResultFile[]
}

export class Checkout {
  readonly side: Side
  /** As messages name it. */
  readonly name: string
  readonly #plan: Plan
  readonly #launch: Pick<Launch, 'cwd' | 'env'>
  #lastFiles = new Map<string, Uint8Array>()

  constructor(side: Side, plan: Plan, launch: Pick<Launch, 'cwd' | 'env'>) {
    this.side = side
    this.name = side === 'baseline' ? 'the baseline' : 'the change'
    this.#plan = plan
    this.#launch = launch
  }

  /** Returns the output. It has a time limit of its own, as long as that for measuring. */
  async setUp(): Promise<string> {
    const signal = AbortSignal.timeout(timeLimitMs(this.#plan))
    const { failure, output } = await this.#shell('setup', { signal })
    if (failure) throw this.crash(failure, output, 'setup')
    return output
  }

  async measure(call: Call): Promise<Measurement> {
    const { path } = this.#plan
    if (path === undefined) {
      const { failure, output, stdout } = await this.#shell('run', call)
      return { failure, output, files: [{ path: 'stdout', bytes: stdout }] }
    }
    const { cwd } = this.#launch
    const before = new Set(findFiles(path, cwd).paths.map(stampOf))
    const { failure, output } = await this.#shell('run', call)
    const { root, paths } = findFiles(path, cwd)
    const files = loadFileSet({ root, paths: paths.filter((file) => !before.has(stampOf(file))) })
    if (files.length === 0) {
      const stale = paths.length > 0 ? ', and what an earlier run left there is not read again' : ''
      throw this.crash(failure ?? `wrote no file under the \`path\` ${quote(path)}${stale}`, output)
    }
    this.#refuseAppended(files)
    return { failure, output, files }
  }

  crash(what: string, output: string, command: 'setup' | 'run' = 'run'): Crash {
    return new Crash(`On ${this.name}, \`${command}\` ${what}.${endOf(output)}`)
  }

  async #shell(
    command: 'setup' | 'run',
    { round = 0, filter = EVERY_CASE, through = [], signal }: Call,
  ): Promise<Outcome> {
    const { cwd, env: inherited } = this.#launch
    const env = { ...inherited, DELTAGATE_SIDE: this.side, DELTAGATE_ROUND: String(round), DELTAGATE_FILTER: filter }
    const outcome = await shell(this.#plan[command]!, { cwd, env, through, signal })
    if (!outcome.wasStopped) return outcome
    throw new OutOfTime(
      `On ${this.name}, \`${command}\` was still running at the \`time-limit\` of ${this.#plan['time-limit']}. ` +
        `Raise that, unless it hangs.${endOf(outcome.output)}`,
    )
  }

  /** Earlier rounds' samples would be counted again in each later one. */
  #refuseAppended(files: ResultFile[]): void {
    for (const { path, bytes } of files) {
      const last = this.#lastFiles.get(path)
      if (!last?.length || last.length >= bytes.length || Buffer.compare(last, bytes.subarray(0, last.length))) continue
      throw new DeltagateError(
        `\`run\` adds to ${quote(path)}, which then holds earlier results. Have it replace the file.`,
      )
    }
    this.#lastFiles = new Map(files.map(({ path, bytes }) => [path, bytes]))
  }
}

/** It changes whenever the file is written, even with the same bytes. */
function stampOf(path: string): string {
  return `${statSync(path, { bigint: true }).ctimeNs} ${path}`
}

function endOf(output: string): string {
  const lines = stripVTControlCharacters(output).trim().split(/\r?\n/).slice(-TAIL.lines)
  return output.trim() ? ` The end of its output:\n${lines.join('\n').slice(-TAIL.characters)}` : ''
}
