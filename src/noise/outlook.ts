import { BASELINE_SHARE } from './constants.ts'

/** Where noise ends on one side of an expected value, in distances that grow towards that side. */
export interface Outlook {
  /** Where the noise is measured from. */
  anchor: number
  /** Where the baseline run stood. */
  precedent: number
  scale: number
}

/** The line that a change must pass. It is also well past the baseline, whose faults are not the pull request's. */
export function lineOf({ anchor, precedent, scale }: Outlook, bar: number): number {
  return Math.max(anchor + bar * scale, precedent + BASELINE_SHARE * bar * scale)
}
