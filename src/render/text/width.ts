import { eastAsianWidth } from 'get-east-asian-width'

const EMOJI_STYLE = '\ufe0f'
const JOINER = '\u200d'
/** Combining marks, invisible formatting, skin tones, and the vowels and finals of decomposed Hangul. */
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\u{1f3fb}-\u{1f3ff}\u1160-\u11ff]/u

/** The terminal columns that a line fills. */
export function widthOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length
  let total = 0
  let last = 0
  let joins = false
  for (const character of text) {
    if (character === EMOJI_STYLE && last === 1) {
      total += 1
      last = 2
    } else if (!joins && !ZERO_WIDTH.test(character)) {
      last = eastAsianWidth(character.codePointAt(0)!)
      total += last
    }
    joins = character === JOINER && last === 2
  }
  return total
}
