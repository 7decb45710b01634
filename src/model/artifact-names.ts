import picomatch from 'picomatch'

const OWN_PREFIX = 'deltagate.'
const GLOB_SYNTAX = /[*?[{]/
/** The characters that GitHub refuses in an artifact's name, and those that would make the name a glob. */
const UNSAFE = /[":<>|*?\\/\r\n[{%]/g

/** The kinds of artifact that the action itself uploads. A `history` artifact holds only a branch's recent runs. */
export type OwnKind = 'history' | 'timeline' | 'baseline' | 'rounds' | 'merge' | 'label' | 'report' | 'trend'

export function ownArtifactName(kind: OwnKind, step: string): string {
  return `${OWN_PREFIX}${kind}.${safeName(step)}`
}

/** Percent-encodes the unsafe characters, so that any text can be in an artifact's name and stays distinct. */
export function safeName(text: string): string {
  return text.replace(UNSAFE, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, '0')}`)
}

export function isOwnArtifact(name: string): boolean {
  return name.startsWith(OWN_PREFIX)
}

/** An artifact's name, or a glob of names. A glob never matches the action's own artifacts. */
export class ArtifactPattern {
  readonly text: string
  readonly isGlob: boolean
  readonly #matchesGlob: (name: string) => boolean
  readonly #prefix: string
  readonly #suffix: string

  constructor(text: string) {
    this.text = text
    this.isGlob = GLOB_SYNTAX.test(text)
    // Matrix jobs put parentheses in names, where picomatch would see a group.
    this.#matchesGlob = picomatch(text.replace(/[()]/g, '\\$&'), { dot: true })
    this.#prefix = text.split(GLOB_SYNTAX)[0]!
    this.#suffix = text.split(/[*?\]}]/).at(-1)!
  }

  matches(name: string): boolean {
    return name === this.text || (this.isGlob && !isOwnArtifact(name) && this.#matchesGlob(name))
  }

  /**
   * Converts a name that matches this pattern to its counterpart under `other`, keeping what the wildcard matched. From
   * `nightly-*` to `bench-*`, `nightly-linux` becomes `bench-linux`.
   */
  translate(name: string, other: ArtifactPattern): string {
    if (!other.isGlob) return other.text
    if (!this.isGlob) return name
    return other.#prefix + name.slice(this.#prefix.length, name.length - this.#suffix.length) + other.#suffix
  }
}
