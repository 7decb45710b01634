// Finds the source of a profile's frames in one side's checkout.
import { readFileSync, realpathSync } from 'node:fs'
import { isAbsolute, join, relative } from 'node:path'
import { withSlashes } from '../../files/file-set.ts'
import { escapeRegExp } from '../../harness/command-line.ts'
import type { Harness } from '../../harness/harness.ts'
import type { Locator, ProjectFile } from '../../profile/case-stacks.ts'
import type { Frame } from '../../profile/samples.ts'
import { type EditedLine, SourceText } from '../../profile/source.ts'
import { remembered } from '../../words/remembered.ts'
import { Git } from './git.ts'
import { isFile, isWithin } from './named-files.ts'

const DEPENDENCY = /(?:^|\/)(?:node_modules|site-packages|vendor|third[-_]?party|_deps|\.cargo|\.venv|pkg\/mod)\//i
const OF_LIBRARY = /^(?:[<[_]|(?:std|core|alloc|criterion|benchmark)::)/
/** Each search reads the whole repository, so only this many symbols are looked for. */
const MOST_SEARCHES = 100
const COMPILED_SOURCES = ['c', 'cc', 'cpp', 'cxx', 'h', 'hh', 'hpp', 'rs', 'go'].map((ending) => `*.${ending}`)

/** A `Locator` for the checkout at `root`. `editsOf` gives the edited lines of a file, by its path from `root`. */
export function locatorFor(root: string, harness: Harness, editsOf: (path: string) => EditedLine[]): Locator {
  const realRoot = realpathSync(root)
  const fileAt = remembered((path): ProjectFile | undefined => {
    if (DEPENDENCY.test(path) || !isFile(join(root, path))) return undefined
    const text = readFileSync(join(root, path), 'utf8')
    return {
      path,
      text: new SourceText(text),
      isBenchmark: harness.isBenchmarkFile({ path, text }),
      edits: editsOf(path),
    }
  })
  const pathOf = (file: string): string | undefined => {
    const base = isAbsolute(file) ? [root, realRoot].find((each) => isWithin(file, each)) : undefined
    return base && withSlashes(relative(base, file))
  }
  let searches = 0
  const search = (symbol: string): ReturnType<typeof definitionOf> =>
    OF_LIBRARY.test(symbol) || ++searches > MOST_SEARCHES ? undefined : definitionOf(symbol, new Git(root))
  const locate = ({ name, file, line, start, binary }: Frame): ReturnType<Locator> => {
    const isBuiltHere = binary !== undefined && pathOf(binary) !== undefined
    const found = file ? { path: pathOf(file), start } : isBuiltHere ? search(name) : undefined
    const projectFile = found?.path === undefined ? undefined : fileAt(found.path)
    return (
      projectFile && {
        file: projectFile,
        start: found!.start ?? (line ? projectFile.text.startOf(name, line) : undefined),
      }
    )
  }
  const known = new Map<string, ReturnType<Locator>>()
  return (frame) => {
    const key = JSON.stringify(frame)
    return (known.has(key) ? known : known.set(key, locate(frame))).get(key)
  }
}

/**
 * Finds a function's definition by its name, for a program built without a line table. Undefined unless exactly one
 * file of the repository defines it.
 */
function definitionOf(symbol: string, git: Git): { path: string; start: number } | undefined {
  const [name = '', scope] = symbol.split('::').reverse()
  if (!/^~?\w+$/.test(name)) return undefined
  const lines = git.ask(['grep', '-I', '-n', '-z', '-w', '-F', '-e', name, '--', ...COMPILED_SOURCES]) ?? ''
  // A definition has a type, `fn` or a scope before its name, and is no statement.
  const defines = new RegExp(
    String.raw`^(?!\s*(?:return|else|//|\*))[^=(]*(?:[\w>*&] +[*&]?|::)${escapeRegExp(name)} *(?:<.*>)?\((?!.*;\s*$(?<!\}\s*;?\s*))`,
  )
  const found = lines
    .split('\n')
    .map((line) => line.split('\0'))
    .filter(([path = '', , text = '']) => !DEPENDENCY.test(path) && defines.test(text))
  const scoped = found.filter(([, , text]) => text!.includes(`${scope}::${name}`))
  const [first, ...others] = scoped.length > 0 ? scoped : found
  return first && others.every(([path]) => path === first[0]) ? { path: first[0]!, start: Number(first[1]) } : undefined
}
