// Splits a name into words, and looks them up. Every list of words is in lexicon/, in a file for its subject.
// `has` and `only` also find a word's plural, so a list that they search needs only the singular.

/** A set of the space-separated, lower-case `words`, and of all words in the `included` vocabularies. */
export function vocabulary(words: string, ...included: Set<string>[]): Set<string> {
  return new Set([...words.trim().split(/\s+/), ...included.flatMap((known) => [...known])])
}

/** The lower-case words of a name written in snake, kebab, dotted or camel case. */
export function wordsOf(name: string): string[] {
  return name
    .replace(/[KMGT]iB|(?<![a-z])kB/g, (unit) => unit[0] + unit.slice(1).toLowerCase())
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\d%]+/u)
    .filter(Boolean)
}

/** Whether any of the words is in `known`, exactly as spelt. */
export function mentions(words: string[], known: Set<string>): boolean {
  return words.some((word) => known.has(word))
}

/** Whether any of the words, or its singular, is in `known`. */
export function has(words: string[], known: Set<string>): boolean {
  return words.some((word) => known.has(word) || known.has(singular(word)))
}

/** Whether there are words, and each is in one of the vocabularies. */
export function only(words: string[], ...known: Set<string>[]): boolean {
  return words.length > 0 && words.every((word) => known.some((vocabulary) => has([word], vocabulary)))
}

export function singular(word: string): string {
  return word.length > 3 ? word.replace(/ies$/, 'y').replace(/(?<![su])s$/, '') : word
}
