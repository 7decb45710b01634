// The files in which the change differs from the baseline, and the benchmarks among them.
import { cpSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Harness, SourceFile } from '../../harness/harness.ts'
import type { Git } from './git.ts'
import { isFile } from './named-files.ts'

export class Edits {
  /** The edited files, relative to the root and with forward slashes. */
  readonly paths: string[]
  readonly #tree: Git
  readonly #base: Git
  #benchmarks: BenchmarkFile[] | undefined
  #lent: BenchmarkFile[] = []

  /**
   * `base` must be checked out and untouched. `uncommitted` lists the working tree's changes before anything ran in it.
   */
  constructor(tree: Git, base: Git, uncommitted: string[]) {
    const committed = base.list(['diff', '--name-only', '--no-renames', '-z', 'HEAD', tree.commitOf('HEAD')!])
    const isSame = (path: string): boolean => {
      const [was, now] = [base, tree].map(({ root }) => join(root, path)) as [string, string]
      return isFile(was) && isFile(now) && readFileSync(was).equals(readFileSync(now))
    }
    const undone = new Set(uncommitted.filter(isSame))
    this.paths = [...new Set([...committed, ...uncommitted])].filter((path) => !undone.has(path))
    this.#tree = tree
    this.#base = base
  }

  benchmarks(harness: Harness): BenchmarkFile[] {
    return (this.#benchmarks ??= this.paths.flatMap((path) => {
      const [was, now] = [this.#base, this.#tree].map(({ root }) => readStart(join(root, path)))
      const text = [was, now].join('\n')
      if ((was ?? now) === undefined || !harness.isBenchmarkFile({ path, text })) return []
      return { path, text, diff: was !== undefined && now !== undefined ? this.diffOf(path, '-W') : '' }
    }))
  }

  /** The change to one file, with no lines of context unless `flags` ask for some. */
  diffOf(path: string, ...flags: string[]): string {
    if (!this.paths.includes(path)) return ''
    const files = [this.#base, this.#tree].map(({ root }) =>
      isFile(join(root, path)) ? join(root, path) : '/dev/null',
    )
    // Git exits with 1 when the files differ, and `ask` then returns nothing, so the output goes to a file.
    const output = join(this.#base.root, '.git', 'edit.diff')
    this.#base.ask([
      'diff',
      '--no-index',
      '--no-ext-diff',
      '--no-color',
      ...flags,
      '-U0',
      `--output=${output}`,
      ...files,
    ])
    return readStart(output) ?? ''
  }

  /** The files for which the baseline has been given the change's version. */
  get lent(): BenchmarkFile[] {
    return this.#lent
  }

  /**
   * Gives the baseline the change's version of these files, and restores its own version of any that were lent before.
   */
  lend(files: BenchmarkFile[]): void {
    for (const { path } of [...this.#lent, ...files]) rmSync(join(this.#base.root, path), { force: true })
    for (const { path } of this.#lent.filter((file) => !files.includes(file)))
      this.#base.ask(['checkout-index', '--', path])
    for (const { path } of files.filter((file) => isFile(join(this.#tree.root, file.path))))
      cpSync(join(this.#tree.root, path), join(this.#base.root, path))
    this.#lent = files
  }
}

export interface BenchmarkFile extends SourceFile {
  /** The edit, with the whole of each function that it touches as context. The inherited `text` holds both versions. */
  diff: string
}

/**
 * Whether the edit may alter an existing benchmark: it changes or removes a line, or adds one inside the function that
 * `symbol` names. With no `symbol`, any function that was already there counts.
 */
export function altersExistingCode({ diff }: BenchmarkFile, symbol = ''): boolean {
  const lines = diff.slice(Math.max(0, diff.indexOf('\n@@'))).split('\n')
  return lines.some((line) => line.startsWith('-') || (/^ +\S|^ \t/.test(line) && line.includes(symbol)))
}

/** The start of a file, which is enough to tell what kind of file it is. Undefined if there is no such file. */
function readStart(path: string): string | undefined {
  return isFile(path) ? readFileSync(path).toString('utf8', 0, 5_000_000) : undefined
}
