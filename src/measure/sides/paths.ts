// Rewrites a checkout's path in the commands and variables that go in, and in the results that come out.
import { isAbsolute, join } from 'node:path'
import { escapeRegExp } from '../../harness/command-line.ts'
import { portable } from '../../read/ids.ts'

/** Variables that name one folder for all builds. If both sides used it, the later build would replace the earlier. */
const BUILD_FOLDERS = ['CARGO_TARGET_DIR', 'CARGO_BUILD_TARGET_DIR', 'CARGO_BUILD_BUILD_DIR', 'UV_PROJECT_ENVIRONMENT']
/** Either slash, also as JSON escapes it. */
const SLASH = String.raw`(?:\\?/|\\{1,2})`
const ENDS_NAME = String.raw`(?![\w-]|\.\w)`

/** Matches the folder however it is written: Windows has `D:\a\x`, git `D:/a/x` and bash `/d/a/x`. */
function patternOf(folder: string): string {
  const [first = '', ...names] = folder.split(/[/\\]/)
  const [, drive] = /^([a-z]):$/i.exec(first) ?? []
  const letter = drive && `[${drive.toLowerCase()}${drive.toUpperCase()}]`
  // A flag such as `-I` may come right before the folder, but the start of a longer path may not.
  const start = String.raw`(?<=^|[^\w.~/\\-]|(?:^|[\s='"])-[A-Za-z]|\\[nt]|file://)`
  return start + [letter ? `(?:${letter}:|/${letter})` : escapeRegExp(first), ...names.map(escapeRegExp)].join(SLASH)
}

/** The text with each path under `from` replaced by the same path under `to`. */
export function redirectPaths(text: string, from: string, to: string): string {
  return text.replace(new RegExp(patternOf(from) + ENDS_NAME, 'g'), (found) =>
    found.includes('\\') ? to : to.replaceAll('\\', '/'),
  )
}

/**
 * Gives a function that makes the paths under `root` relative, even those in which `portable` has put `~` for the home
 * folder.
 */
export function relativeTo(root: string): (text: string) => string {
  const forms = new Set([root, portable(`${root}/`).slice(0, -1)].filter(Boolean))
  const pattern = new RegExp(
    `(?:${Array.from(forms, patternOf).join('|')})(?:(${SLASH})(?=[^"\\\\\\s])|${ENDS_NAME})`,
    'g',
  )
  return (text) => text.replace(pattern, (_, slash?: string) => (slash ? '' : '.'))
}

/**
 * The environment for a second checkout: paths under `tree` lead to `root`, and shared build folders go under
 * `scratch`.
 */
export function environmentFor(root: string, tree: string, env: NodeJS.ProcessEnv, scratch: string): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).map(([name, value = '']) => {
      const redirected = redirectPaths(value, tree, root)
      const isShared = BUILD_FOLDERS.includes(name) && redirected === value && isAbsolute(value)
      return [name, isShared ? join(scratch, name) : redirected]
    }),
  )
}
