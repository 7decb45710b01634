// After the rounds: profiles the worst slowdowns on both sides, in turns, until their causes are plain or the time is up.
// Nothing here can change a verdict.
import { type Side, SIDES } from '../../compare/rounds.ts'
import { type Harness, NoProfile, type Target } from '../../harness/harness.ts'
import { messageOf } from '../../model/error.ts'
import { LONGEST_NAME } from '../../model/profile.ts'
import type { Row } from '../../model/report.ts'
import { quote } from '../../model/validate.ts'
import { callTreeOf } from '../../profile/call-tree.ts'
import { caseStacksOf, type Locator } from '../../profile/case-stacks.ts'
import { explain, type Explanation } from '../../profile/causes.ts'
import type { ProfiledSide, ProfiledSides } from '../../profile/growth.ts'
import { countOf } from '../../profile/samples.ts'
import { editedLinesOf } from '../../profile/source.ts'
import { clip } from '../../render/printable.ts'
import type { Host } from '../host.ts'
import type { CaseProfile, Recording } from '../recording.ts'
import { OutOfTime } from '../sides/checkout.ts'
import type { Edits } from '../sides/edits.ts'
import { locatorFor } from '../sides/project-files.ts'
import type { Driver } from './driver.ts'

const MOST_CASES = 3
const MOST_MS = 60_000
/** A pass profiles each side once, for this long. */
const PASS_MS = 1500
const MOST_PASSES = 6

export interface ProfilingSetting {
  harness: Harness
  drivers: Record<Side, Driver>
  /** What runs a case on each side. */
  targetsOf: (id: string) => Partial<Record<Side, Target>>
  edits: Edits
  host: Host
  /** What the time limit has left. */
  leftMs: number
}

/** `rows` is a report's, worst first. A case that cannot be profiled gets a note. */
export async function profileWorst(
  rows: Row[],
  setting: ProfilingSetting,
): Promise<Pick<Recording, 'profiles' | 'notes'>> {
  const { harness, drivers, edits, host, leftMs } = setting
  const end = performance.now() + Math.min(leftMs, MOST_MS)
  const worst = rows
    .filter(({ metric, outcome, evidence, baseline, current }) => {
      return metric === 'time' && outcome === 'regressed' && evidence === 'paired' && Number(current) > Number(baseline)
    })
    .slice(0, MOST_CASES)
  const locators = {
    baseline: locatorFor(drivers.baseline.checkout.root, harness, () => []),
    current: locatorFor(drivers.current.checkout.root, harness, (path) => editedLinesOf(edits.diffOf(path))),
  }
  const profiles: CaseProfile[] = []
  const failures = new Map<string, string[]>()
  for (const [index, row] of worst.entries()) {
    host.progress(`Profiling ${row.case}`)
    const shareMs = (end - performance.now()) / (worst.length - index)
    try {
      profiles.push(await profileCase(row, setting, locators, shareMs))
    } catch (error) {
      const why = reasonOf(error, leftMs)
      failures.set(why, [...(failures.get(why) ?? []), row.case])
    }
  }
  const notes = Array.from(failures, ([why, ids]) => `There is no profile of ${ids.map(quote).join(', ')}: ${why}.`)
  return { profiles, notes: notes.map(drivers.current.checkout.clean) }
}

function reasonOf(error: unknown, leftMs: number): string {
  if (error instanceof NoProfile) return error.message
  if (!(error instanceof OutOfTime))
    return `the profiler's output could not be read (${clip(messageOf(error), LONGEST_NAME)})`
  return leftMs < MOST_MS
    ? 'the `time-limit` left no time for it'
    : 'it takes too long for the minute that profiling has'
}

async function profileCase(
  row: Row,
  { drivers, targetsOf }: ProfilingSetting,
  locators: Record<Side, Locator>,
  shareMs: number,
): Promise<CaseProfile> {
  const started = performance.now()
  const signal = AbortSignal.timeout(Math.max(0, Math.floor(shareMs)))
  const sideOf = (side: Side): ProfiledSide => ({ seconds: Number(row[side]), stacks: [], busy: 0 })
  const sides: ProfiledSides = { baseline: sideOf('baseline'), current: sideOf('current') }
  const sample = async (side: Side): Promise<void> => {
    const effort = { ms: PASS_MS, iterationMs: 1000 * sides[side].seconds }
    const samples = await drivers[side].profile(targetsOf(row.case)[side]!, effort, { signal })
    sides[side].stacks = sides[side].stacks.concat(caseStacksOf(samples, locators[side]))
    sides[side].busy = Math.max(sides[side].busy, samples.busy)
  }

  let found: Explanation | undefined
  for (let pass = 1; pass <= MOST_PASSES; pass++) {
    try {
      for (const side of SIDES) await sample(side)
    } catch (error) {
      if (found) break
      throw error
    }
    // Other load on the machine can make one pass look like waiting.
    const earlier = found?.answer
    found = explain(sides)
    if (found.answer !== 'waiting' && sides.current.stacks.length === 0)
      throw new NoProfile("the profiler saw none of the project's own functions")
    const hasTime = ((performance.now() - started) * (pass + 1)) / pass < shareMs
    if (!hasTime || (found.isSettled && (found.answer === 'causes' || found.answer === earlier))) break
  }
  return caseProfileOf(row.case, found!, sides, drivers.current.checkout.clean)
}

function caseProfileOf(
  id: string,
  found: Explanation,
  sides: ProfiledSides,
  clean: (text: string) => string,
): CaseProfile {
  const named = <Item extends { function: string }>(item: Item): Item => ({
    ...item,
    function: clip(clean(item.function), LONGEST_NAME),
  })
  const samplesOf = (side: Side): number => Math.round(countOf(sides[side].stacks))
  return {
    case: id,
    causes: found.causes.map(named),
    profile: {
      answer: found.answer,
      samples: { baseline: samplesOf('baseline'), current: samplesOf('current') },
      calls: callTreeOf(sides, id).map(named),
    },
  }
}
