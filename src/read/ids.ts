// Ids must be the same on every machine, and different for different cases.
import { groupBy } from '../model/collections.ts'

// /home/runner/work/NAME/NAME/, D:\a\NAME\NAME\, /__w/NAME/NAME/, /opt/actions-runner/_work/NAME/NAME/
const WORKSPACE =
  /(?<![\w.~/\\-])(?:[A-Z]:)?(?:(?:[/\\][\w.-]{1,64}){0,6}[/\\](?:_?work|__w|a)[/\\]([\w.-]{1,100})[/\\]\1|\/github\/workspace)[/\\]/g
const HOME = /(?<![\w.~/\\-])(?:[A-Z]:)?[/\\](?:home|Users)[/\\][\w.-]{1,64}(?=[/\\])/g
// main.3f9a1c7e.js, index-BxK3a9Zq.css
const CONTENT_HASH =
  /[.-]([\da-f]{8,32}|[\w-]{8})(?=(?:\.[a-z]{2,6}){0,2}\.(?:[cm]?js|css|wasm|svg|png|jpe?g|webp|avif|woff2?|ttf)(?:\.\w{2,3})?$)/
// Hexadecimal, or with capitals and digits scattered as in no word.
const LOOKS_RANDOM = /^[\da-f]+$|[A-Z].*\d|\d.*[A-Z]|[A-Z]{2}|[A-Z].*[A-Z].*[A-Z]/

export function idOf(...parts: (string | number | undefined)[]): string {
  return parts.filter((part) => part !== undefined && part !== '').join('/')
}

/** The text with its paths relative to a runner's workspace or to the home folder. */
export function portable(text: string): string {
  return /[/\\]/.test(text) ? text.replace(WORKSPACE, '').replace(HOME, '~') : text
}

/**
 * A file's path as it would be on any machine and in any build: `portable`, and without a bundler's content hash. With
 * `isHashed`, text in the place of a hash is removed even if it does not look random.
 */
export function portableFile(path: string, isHashed = false): string {
  return portable(path).replace(CONTENT_HASH, (found, hash: string) =>
    isHashed || LOOKS_RANDOM.test(hash) ? '' : found,
  )
}

/**
 * Whether the paths carry content hashes: most of the text in the place of a hash looks random. The remaining texts are
 * then taken for hashes that happen to spell a word.
 */
export function areHashed(paths: string[]): boolean {
  const hashes = paths.flatMap((path) => CONTENT_HASH.exec(path)?.[1] ?? [])
  return hashes.filter((hash) => LOOKS_RANDOM.test(hash)).length > hashes.length / 2
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
}

/** Numbers the later uses of an id, for tools in which a repeated name is another case: `name`, `name #2`. */
export function numberRepeats<T extends { id: string }>(cases: T[], kindOf?: (item: T) => string): T[] {
  const numbered = numberer()
  return cases.map((item) => {
    const id = numbered(item.id, kindOf?.(item))
    return id === item.id ? item : { ...item, id }
  })
}

/** A case with its settings. A setting goes into the id only if another case has the same id and a different value. */
export type Configured<T> = T & { settings: Record<string, unknown> }

/** Adds `/setting=value` to equal ids, for each setting in which they differ. */
export function tellApart<T extends { id: string }>(cases: Configured<T>[]): T[] {
  const varied = new Map<string, string[]>()
  for (const [id, namesakes] of groupBy(cases, (item) => item.id)) {
    if (namesakes.length > 1) varied.set(id, differingKeys(namesakes.map(({ settings }) => settings)))
  }
  return cases.map(({ settings, ...item }) => {
    const keys = varied.get(item.id)?.filter((key) => settingText(settings[key]))
    const id = keys && idOf(item.id, ...keys.map((key) => `${key}=${settingText(settings[key])}`))
    return (id === undefined ? item : { ...item, id }) as unknown as T
  })
}

function differingKeys(settings: Record<string, unknown>[]): string[] {
  const keys = [...new Set(settings.flatMap(Object.keys))].toSorted()
  return keys.filter((key) => settings.some((other) => settingText(other[key]) !== settingText(settings[0]![key])))
}

function settingText(value: unknown): string {
  return typeof value === 'string' ? value : (JSON.stringify(value) ?? '')
}

/** Gives a function that numbers the second and later uses of a name within one scope: `name`, `name #2`. */
export function numberer(separator = ' #'): (name: string, scope?: string) => string {
  const uses = new Map<string, number>()
  return (name, scope = '') => {
    const key = scope ? `${scope}\0${name}` : name
    const use = (uses.get(key) ?? 0) + 1
    uses.set(key, use)
    return use === 1 ? name : `${name}${separator}${use}`
  }
}
