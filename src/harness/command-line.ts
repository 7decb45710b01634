// Takes a command line apart: whether it is one plain command, which program it calls, and its flags.
import { basename } from 'node:path'
import { parse } from 'shell-quote'

const ASSIGNMENT = /^[A-Za-z_]\w*=/
/**
 * Matches the words that may come before a program and only launch it: `uv run pytest`, `python -m pytest`,
 * `npx vitest`.
 */
const LAUNCHER = /^(?:python[\d.]*|uv|poetry|pdm|hatch|pipenv|pixi|node|npx|npm|pnpm|yarn|run|exec|-.*)$/

/** The words of one command with no pipe, list or redirection. Undefined for any other script. */
export function plainWords(script: string, env: NodeJS.ProcessEnv): string[] | undefined {
  // The parser takes a line break for a space.
  const oneLine = commandText(script).replaceAll('\n', ' ; ')
  try {
    const words = parse(oneLine, (name) => env[name] ?? '').flatMap((token) => {
      if (typeof token === 'string') return token
      if ('comment' in token) return token.comment.includes(' ; ') ? undefined : []
      return token.op === 'glob' ? token.pattern : undefined
    })
    return words.includes(undefined) ? undefined : (words as string[])
  } catch {
    return undefined
  }
}

/** The script without line continuations, comment lines, or blank lines at either end. */
export function commandText(script: string): string {
  return script
    .replace(/\\\r?\n/g, '')
    .replace(/^\s*#.*$/gm, '')
    .trim()
}

/** Splits the variables that a command sets, as in `CGO_ENABLED=0 go test`, from the command's own words. */
export function splitAssignments(all: string[]): { env: Record<string, string>; words: string[] } {
  const first = all.findIndex((word) => !ASSIGNMENT.test(word))
  const pairs = all.slice(0, Math.max(first, 0)).map((word) => word.split(/=(.*)/s, 2))
  return { env: Object.fromEntries(pairs), words: first < 0 ? [] : all.slice(first) }
}

export function programName(word = ''): string {
  return basename(word).replace(/\.(?:exe|cmd|[cm]?js)$/i, '')
}

/** Whether the command calls the program, itself or through a launcher. */
export function calls(words: string[], program: string): boolean {
  const names = words.map(programName)
  return names.find((name) => name === program || !LAUNCHER.test(name)) === program
}

/** Takes out every use of a flag, as `--name value`, `--name=value` or `-nvalue`. Each use has `arity` values. */
export function takeFlag(words: string[], names: string[], arity = 1): { uses: string[][]; rest: string[] } {
  const [uses, rest]: [string[][], string[]] = [[], []]
  for (let i = 0; i < words.length; i++) {
    const word = words[i]!
    const name = names.find((each) => word === each || word.startsWith(each.length === 2 ? each : `${each}=`))
    if (name === undefined) {
      rest.push(word)
      continue
    }
    const attached = word === name ? [] : [word.slice(name.length).replace(/^=/, '')]
    const following = Math.max(0, arity - attached.length)
    uses.push([...attached, ...words.slice(i + 1, i + 1 + following)])
    i += following
  }
  return { uses, rest }
}

/** The value of a flag's last use. */
export function flagValue(words: string[], ...names: string[]): string | undefined {
  return takeFlag(words, names).uses.at(-1)?.[0]
}

export function withoutFlags(words: string[], ...names: string[]): string[] {
  return takeFlag(words, names).rest
}

/**
 * Escapes text for a regular expression in any dialect. `]` and `}` stay: no dialect needs them escaped, and POSIX
 * refuses it.
 */
export function escapeRegExp(text: string): string {
  return text.replace(/[$()*+.?[\\^{|]/g, '\\$&')
}

/** A regular expression for any of these texts. */
export function anyOf(texts: string[]): string {
  return [...new Set(texts)].map(escapeRegExp).join('|')
}
