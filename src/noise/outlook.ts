import { BASELINE_SHARE } from './constants.ts'

/** What noise may do on one side. Positions are on the common scale, turned to grow towards that side. */
export interface Outlook {
  /** Where the noise is measured from. */
  anchor: number
  /** Where the base branch already stood, which is not the pull request's doing. */
  precedent: number
  scale: number
}

/** The line that a change must pass: `bar` scales beyond the anchor, and well past the precedent too. */
export function lineOf({ anchor, precedent, scale }: Outlook, bar: number): number {
  return Math.max(anchor + bar * scale, precedent + BASELINE_SHARE * bar * scale)
}
