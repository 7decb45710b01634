// Ids must be the same on every machine, and different for different cases.

// /home/runner/work/NAME/NAME/, D:\a\NAME\NAME\, /__w/NAME/NAME/, /opt/actions-runner/_work/NAME/NAME/
const WORKSPACE =
  /(?<![\w.~/\\-])(?:[A-Z]:)?(?:(?:[/\\][\w.-]{1,64}){0,6}[/\\](?:_?work|__w|a)[/\\]([\w.-]{1,100})[/\\]\1|\/github\/workspace)[/\\]/g
const HOME = /(?<![\w.~/\\-])(?:[A-Z]:)?[/\\](?:home|Users)[/\\][\w.-]{1,64}(?=[/\\])/g
// main.3f9a1c7e.js, index-BxK3a9Zq.css
const CONTENT_HASH = /[.-]([\da-f]{8,32}|[\w-]{8})(?=(?:\.(?:chunk|bundle|min))?\.(?:[cm]?js|css|wasm)(?:\.\w{2,3})?$)/
// Hexadecimal, or with capitals and digits scattered as in no word.
const LOOKS_RANDOM = /^[\da-f]+$|[A-Z].*\d|\d.*[A-Z]|[A-Z]{2}|[A-Z].*[A-Z].*[A-Z]/

export function idOf(...parts: (string | number | undefined)[]): string {
  return parts.filter((part) => part !== undefined && part !== '').join('/')
}

/** The text with its paths relative to a runner's workspace or to the home folder. */
export function portable(text: string): string {
  return text.replace(WORKSPACE, '').replace(HOME, '~')
}

/** A path as any machine and any build would write it: `portable`, and without a bundler's content hash. */
export function portableFile(path: string): string {
  return portable(path).replace(CONTENT_HASH, (found, hash: string) => (LOOKS_RANDOM.test(hash) ? '' : found))
}

export function baseName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1)
}

/** Numbers the later uses of an id, for tools in which a repeated name is another case: `name`, `name #2`. */
export function numberRepeats<T extends { id: string }>(cases: T[], kindOf?: (item: T) => string): T[] {
  const numbered = numberer()
  return cases.map((item) => ({ ...item, id: numbered(item.id, kindOf?.(item)) }))
}

/** A case, and the settings that go into its id only if it has a namesake with other values. */
export type Configured<T> = T & { settings: Record<string, unknown> }

/** Adds `/setting=value` to equal ids, for each setting in which they differ. */
export function tellApart<T extends { id: string }>(cases: Configured<T>[]): T[] {
  const textOf = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''))
  const groups = new Map<string, { first: Record<string, unknown>; varied: Set<string> }>()
  for (const { id, settings } of cases) {
    const group = groups.get(id)
    if (!group) groups.set(id, { first: settings, varied: new Set() })
    for (const key of group ? Object.keys({ ...group.first, ...settings }) : [])
      if (textOf(group!.first[key]) !== textOf(settings[key])) group!.varied.add(key)
  }
  return cases.map(({ settings, ...item }) => {
    const keys = [...groups.get(item.id)!.varied].filter((key) => textOf(settings[key])).toSorted()
    return { ...item, id: idOf(item.id, ...keys.map((key) => `${key}=${textOf(settings[key])}`)) } as unknown as T
  })
}

/** Gives a function that numbers the second and later uses of a name within one scope: `name`, `name #2`. */
export function numberer(separator = ' #'): (name: string, scope?: string) => string {
  const uses = new Map<string, number>()
  return (name, scope = '') => {
    const key = `${scope}\0${name}`
    const use = (uses.get(key) ?? 0) + 1
    uses.set(key, use)
    return use === 1 ? name : `${name}${separator}${use}`
  }
}
