// Ids are not paths: they hold brackets, parentheses, `..` and line breaks, which path-glob libraries treat specially.

const TOKEN = /\\.|\*\*\/|\/\*\*$|\*+|\{[^{}]*,[^{}]*\}|./gs

/** Tests text against any of the globs. `*` and `?` stop at a slash unless `flat`; a lone `*` matches everything. */
export function globMatcher(globs: string[], flat: boolean): (text: string) => boolean {
  const pattern = new RegExp(`^(?:${globs.map((glob) => toPattern(glob, flat || glob === '*')).join('|')})$`, 's')
  return (text) => globs.includes(text) || pattern.test(text)
}

function toPattern(glob: string, flat: boolean): string {
  const character = flat ? '.' : '[^/]'
  return glob.replace(TOKEN, (token) => {
    if (token === '**/') return '(?:.*/)?'
    if (token === '/**') return '(?:/.*)?'
    if (token === '?') return character
    if (token.startsWith('*')) return token === '*' ? `${character}*` : '.*'
    if (token.startsWith('{') && token.length > 1) {
      const choices = token.slice(1, -1).split(',')
      return `(?:${choices.map((choice) => toPattern(choice, flat)).join('|')})`
    }
    return token.slice(-1).replace(/[\\^$.*+?()[\]{}|]/, '\\$&')
  })
}

/**
 * Whether the glob could match `id` or the id of one of its sub-benchmarks. For the id `Sort`, the globs `Sort/small`
 * and `So*` could, and `Sorted` could not.
 */
export function mayMatchUnder(glob: string, id: string): boolean {
  const [, written = '', wildcards] = /^((?:\\.|[^*?{])*)(.*)/s.exec(glob)!
  const start = written.replace(/\\(.)/gs, '$1')
  return (start.startsWith(id) && !/\w/.test(start.charAt(id.length))) || (wildcards !== '' && id.startsWith(start))
}

/** Escapes a name, to give a glob that matches only that name. */
export function globFor(name: string): string {
  return name.replace(/[*?{}\\]/g, '\\$&')
}
