// How much more a part of a case costs after the change. A benchmark runs for a set time, so both sides have about as
// many samples, and a part's cost for each operation is its share of the samples times that side's measured time.
import type { CaseStack, PlacedFrame } from './case-stacks.ts'
import { countOf } from './samples.ts'

export interface ProfiledSide {
  /** The measured time of one operation. */
  seconds: number
  stacks: CaseStack[]
  /** Of the process that waited least. Other load on the machine can only lower it. */
  busy: number
}

export interface ProfiledSides {
  baseline: ProfiledSide
  current: ProfiledSide
}

export interface Growth {
  /** Its shares of each side's samples. */
  before: number
  after: number
  /** Its added cost as a share of the slowdown, and that cost in standard errors. */
  part: number
  z: number
  /** The rise of its share in standard errors: a test of two proportions. */
  shareZ: number
  /** The standard error of that rise. */
  shareError: number
}

/** The growth of each key. `keysOf` says which keys a sample counts for. */
export function growthBy(
  sides: ProfiledSides,
  keysOf: (frames: PlacedFrame[]) => Iterable<string>,
): Map<string, Growth> {
  const [before, after] = [sides.baseline, sides.current].map(({ stacks, seconds }) => {
    const counts = new Map<string, number>()
    for (const { frames, count } of stacks)
      for (const key of keysOf(frames)) counts.set(key, (counts.get(key) ?? 0) + count)
    const total = countOf(stacks)
    const shareOf = (key: string): { share: number; variance: number } => {
      const count = counts.get(key) ?? 0
      // Agresti and Caffo (2000): one more sample on each side of the split keeps a share of 0 or 1 uncertain.
      const adjusted = (count + 1) / (total + 2)
      return { share: count / total, variance: (adjusted * (1 - adjusted)) / (total + 2) }
    }
    return { keys: counts.keys(), seconds, shareOf }
  })
  const [was, now] = [before!.seconds, after!.seconds]
  return new Map(
    [...before!.keys, ...after!.keys].map((key) => {
      const [a, b] = [before!.shareOf(key), after!.shareOf(key)]
      const added = b.share * now - a.share * was
      const shareError = Math.sqrt(a.variance + b.variance)
      const z = added / Math.sqrt(a.variance * was ** 2 + b.variance * now ** 2)
      const shareZ = (b.share - a.share) / shareError
      return [key, { before: a.share, after: b.share, part: added / (now - was), z, shareZ, shareError }]
    }),
  )
}

/** The key of the samples that have none of the wanted frames. */
export const ELSEWHERE = ''

/** Counts each sample for its deepest wanted frame, with whatever that calls. */
export function growthOfDeepest(sides: ProfiledSides, isWanted: (frame: PlacedFrame) => boolean): Map<string, Growth> {
  return growthBy(sides, (frames) => [frames.findLast(isWanted)?.key ?? ELSEWHERE])
}
