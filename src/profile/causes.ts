// Finds the functions that explain a slowdown: the deepest of the project's own, and edited ones before others.
// docs/internals/causes.md works through an example.
import { groupBy } from '../model/collections.ts'
import { type Cause, MOST_CAUSES, type Profile } from '../model/profile.ts'
import { isOwn, type PlacedFrame } from './case-stacks.ts'
import { ELSEWHERE, type Growth, growthBy, growthOfDeepest, type ProfiledSides } from './growth.ts'
import { countOf } from './samples.ts'

/** In standard errors: what a function's growth needs to be considered, to be named, and to need no more samples. */
const Z = { considered: 2, named: 3.3, settled: 6 }
/** A function is named only for this share of the slowdown. With `MOST` of it, an edited one needs no other sign. */
const LEAST_PART = 0.25
const MOST = 0.5
/** A function with this share of the time on both sides is all that could have slowed, though its share cannot rise. */
const NEARLY_ALL = 0.85
/** An edited function ranks as one that explains this many times as much. */
const EDITED_WEIGHT = 2.5
/** A function that had less than this share of its present cost is new, or was inlined before. */
const NEW = 0.05
/** A case waits if the processor explains less than this share of its slowdown, and it is this much less busy or hardly at all. */
const WAITING = { explained: 1 / 3, lessBusy: 0.9, idle: 0.2 }
export const FEWEST_SAMPLES = 30

export interface Explanation extends Pick<Profile, 'answer'> {
  causes: Cause[]
  /** More samples would not change it. */
  isSettled: boolean
}

interface Suspect extends Growth {
  key: string
}

export function explain(sides: ProfiledSides): Explanation {
  if (isWaiting(sides)) return { answer: 'waiting', causes: [], isSettled: true }
  if ([sides.baseline, sides.current].some(({ stacks }) => countOf(stacks) < FEWEST_SAMPLES))
    return { answer: 'unclear', causes: [], isSettled: false }

  const functions = functionsOf(sides)
  const inclusive = growthBy(sides, (frames) => new Set(frames.filter(isOwn).map(({ key }) => key)))
  const own = growthOfDeepest(sides, isOwn)
  const hasGrown = (key: string): boolean =>
    inclusive.get(key)!.part >= LEAST_PART && inclusive.get(key)!.z >= Z.considered
  const deepestAmong = (keys: string[]): Suspect[] => {
    const growth = growthOfDeepest(sides, ({ key }) => keys.includes(key))
    return keys.flatMap((key) => (growth.has(key) ? netted({ key, ...growth.get(key)! }, inclusive, sides) : []))
  }
  const grown = [...functions.keys()].filter(hasGrown)
  const isEdited = (key: string): boolean => functions.get(key)!.edited === true
  const standsOut = ({ key, shareZ }: Suspect): boolean =>
    shareZ >= Z.named || (isNearlyAll(own.get(key)) && processorPart(sides) >= MOST)
  const rank = ({ key, part }: Suspect): number => part * (isEdited(key) ? EDITED_WEIGHT : 1)

  const named = [
    ...deepestAmong(grown.filter(isEdited)).filter(({ part, shareZ }) => part >= MOST || shareZ >= Z.considered),
    ...deepestAmong(grown).filter((suspect) => !isEdited(suspect.key) && standsOut(suspect)),
  ]
    .filter(({ part, z }) => part >= LEAST_PART && z >= Z.named)
    .sort((a, b) => rank(b) - rank(a))
  const causes = named.slice(0, MOST_CAUSES).map(({ key, part }) => {
    // Work that moved up from a callee adds to a function's own part, and not to the slowdown.
    return { ...functions.get(key)!, percent: Math.round(100 * Math.min(1, part, inclusive.get(key)!.part)) }
  })
  if (named[0]) return { answer: 'causes', causes, isSettled: named[0].z >= Z.settled }

  const outside = own.get(ELSEWHERE)
  if (outside && outside.part >= MOST && (outside.shareZ >= Z.named || isNearlyAll(outside)))
    return { answer: 'outside', causes, isSettled: outside.z >= Z.settled }
  const isEven = [...own.values()].every((growth) => couldExplain(growth, sides) < MOST)
  return { answer: isEven ? 'even' : 'unclear', causes, isSettled: isEven }
}

function isNearlyAll(growth: Growth | undefined): boolean {
  return growth !== undefined && Math.min(growth.before, growth.after) >= NEARLY_ALL
}

/** The most of the slowdown that a function could explain, beyond slowing as much as all the others. */
function couldExplain({ before, after, shareError }: Growth, { baseline, current }: ProfiledSides): number {
  const rise = after - before + Z.considered * shareError
  return (rise * current.seconds) / (1 - before) / (current.seconds - baseline.seconds)
}

/** The share of the slowdown that is spent on a processor. */
function processorPart({ baseline, current }: ProfiledSides): number {
  const added = (current.busy / baseline.busy) * current.seconds - baseline.seconds
  return added / (current.seconds - baseline.seconds)
}

function isWaiting(sides: ProfiledSides): boolean {
  const { baseline, current } = sides
  if (current.busy < WAITING.idle) return true
  return processorPart(sides) < WAITING.explained && current.busy < WAITING.lessBusy * Math.min(1, baseline.busy)
}

/** A new function may only have taken over work from its caller, or from one that is gone. That much of it is no growth. */
function netted(suspect: Suspect, inclusive: Map<string, Growth>, sides: ProfiledSides): Suspect {
  const isNew = (key: string): boolean => inclusive.get(key)!.before < NEW * inclusive.get(key)!.after
  const isGone = (key: string): boolean => inclusive.get(key)!.after < NEW * inclusive.get(key)!.before
  if (!isNew(suspect.key)) return suspect
  const lasts = (frame: PlacedFrame): boolean => isOwn(frame) && !isNew(frame.key) && !isGone(frame.key)
  const callers = new Set(
    sides.current.stacks.flatMap(({ frames }) => {
      const depth = frames.findIndex(({ key }) => key === suspect.key)
      return depth < 0 ? [] : (frames.slice(0, depth).findLast(lasts)?.key ?? ELSEWHERE)
    }),
  )
  const isOfCallers = (frames: PlacedFrame[]): boolean =>
    callers.has(frames.findLast(lasts)?.key ?? ELSEWHERE) || frames.some(({ key }) => key === suspect.key)
  const net = growthBy(sides, (frames) => (isOfCallers(frames) ? [suspect.key] : [])).get(suspect.key)!
  return net.part < suspect.part ? { ...suspect, part: net.part, z: net.z } : suspect
}

/** The project's functions that the change's samples show, each with the line to point at. */
function functionsOf({ current }: ProfiledSides): Map<string, Omit<Cause, 'percent'>> {
  const seen = current.stacks.flatMap(({ frames, count }) => frames.filter(isOwn).map((frame) => ({ frame, count })))
  return new Map(
    Array.from(
      groupBy(seen, ({ frame }) => frame.key),
      ([key, uses]) => {
        const { name, file, line: running } = uses[0]!.frame
        const { path, text, edits } = file!
        const starts = [...new Set(uses.flatMap(({ frame }) => frame.start ?? []))]
        const countAt = (line: number): number => countOf(uses.filter(({ frame }) => frame.line === line))
        const [edited] = starts
          .flatMap((start) => text.editsIn(start, edits))
          .map(({ line }) => ({ line, count: countAt(line) }))
          .sort((a, b) => b.count - a.count || a.line - b.line)
        const line = edited?.line ?? (starts.length > 0 ? Math.min(...starts) : (running ?? 1))
        return [key, { function: name, file: path, line, ...(edited && { edited: true as const }) }]
      },
    ),
  )
}
