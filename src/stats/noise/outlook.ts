import { clamp } from '../series.ts'
import { PRECEDENT_SHARE } from './constants.ts'

/** What noise may do on one side. Positions are on the common scale, turned to grow towards that side. */
export interface Outlook {
  /** Where the noise is measured from. */
  anchor: number
  /** Where the baseline run already stood, which is not the pull request's doing. */
  baseline: number
  scale: number
  /** The margin past which it grows only slowly. */
  knee: number
}

/**
 * The line that a change must pass: `bar` scales beyond the anchor, and beyond the baseline too. The farther out the
 * baseline is, the more likely it is a new level, and the more of that margin is counted from it.
 */
export function lineOf({ anchor, baseline, scale, knee }: Outlook, bar: number): number {
  const margin = bend(bar * scale, knee)
  return Math.max(anchor + margin, baseline + clamp(baseline - anchor, PRECEDENT_SHARE * margin, margin))
}

/** Multiples of a large scale soon come to hundreds of times slower, which no noise is. */
function bend(margin: number, knee: number): number {
  return margin > knee ? knee * (1 + Math.log(margin / knee)) : margin
}
