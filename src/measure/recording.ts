// A recording is everything that a paired measurement found. Every verdict comes from replaying a recording, so a
// stored measurement is judged exactly as a fresh one is.
import * as z from 'zod'
import type { Runs } from '../compare/index.ts'
import { renamed } from '../compare/renames.ts'
import { CAVEATS, type CaseRounds, KINDS, type Measurement, Rounds, type Side } from '../compare/rounds.ts'
import { DeltagateError } from '../model/error.ts'
import { causesSchema, profileSchema } from '../model/profile.ts'
import { keyOfCase, listOf, type Run, runSchema } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { validate } from '../model/validate.ts'
import type { ResultFile } from '../read/syntax/source.ts'
import { MOST_ROUNDS } from './plan.ts'

const MANIFEST = 'rounds.json'

const commonFields = {
  commit: z.string().regex(/^[\da-f]{40,64}$/),
  ref: z.string().optional(),
  mostRounds: z.int().min(1).max(MOST_ROUNDS),
  warnings: z.array(z.string()),
  notes: z.array(z.string()),
}
const measurementSchema = z.object({
  kind: z.enum(KINDS),
  ms: z.number().optional(),
  isWhole: z.boolean().optional(),
  caveats: z.record(z.string(), z.enum(CAVEATS)).optional(),
  baseline: runSchema.optional(),
  current: runSchema.optional(),
})
const caseProfileSchema = z.object({ case: z.string(), causes: causesSchema, profile: profileSchema })
const storedSchema = z.discriminatedUnion('deltagate', [
  z.object({ deltagate: z.literal(1), ...commonFields, rounds: z.int().min(0).max(MOST_ROUNDS) }),
  z.object({
    deltagate: z.literal(2),
    ...commonFields,
    identical: z.literal(true).optional(),
    measurements: z.array(measurementSchema),
    // Profiles never change a verdict, so rounds whose profiles do not fit are still judged.
    profiles: z.array(caseProfileSchema).optional().catch(undefined),
  }),
])

export type CaseProfile = z.infer<typeof caseProfileSchema>

export interface Recording {
  /** The base commit. */
  commit?: string
  ref?: string
  mostRounds: number
  /** The two sides had the same files. */
  identical?: true
  warnings: string[]
  notes: string[]
  /** If the base commit cannot run the benchmark, no measurement has a baseline, and a warning says why. */
  measurements: Measurement[]
  /** The profiles of the worst slowdowns. */
  profiles?: CaseProfile[]
}

export function hasBaseline({ measurements }: Recording): boolean {
  return measurements.some(({ baseline }) => baseline)
}

/** Turns the recording of each leg into the runs to compare. `place` gives a leg's cases their variant or shard. */
export function replay(
  recordings: Map<string, Recording>,
  settings: Settings,
  place: (leg: string, run: Run) => Run = (_, run) => run,
): Runs {
  const cases = new Map<string, CaseRounds>()
  const legs = Array.from(recordings, ([leg, { mostRounds, measurements, profiles = [] }]) => {
    const rounds = new Rounds(mostRounds)
    for (const { baseline, current, ...measurement } of measurements) {
      rounds.add({
        ...measurement,
        baseline: baseline && renamed(place(leg, baseline), settings.renames),
        current: current && place(leg, current),
      })
    }
    for (const [key, each] of rounds.cases) cases.set(key, each)
    for (const { case: id, ...profiled } of profiles) {
      const own = rounds.cases.get(keyOfCase(place(leg, { deltagate: 1, cases: [{ id }] }).cases[0]!))
      if (own) own.profiled = profiled
    }
    return rounds
  })
  const pooled = (side: Side): Run | undefined => {
    const runs = legs.flatMap((rounds) => rounds.pooled(side) ?? [])
    const incomplete = runs.flatMap((run) => listOf(run.incomplete))
    return runs[0] && { ...runs[0], cases: runs.flatMap((run) => run.cases), incomplete }
  }
  const all = [...recordings.values()]
  const baseline = pooled('baseline')
  return {
    // A tool would name the working tree by its last commit, which may be the base itself.
    current: { deltagate: 1, cases: [], ...pooled('current'), ...(all[0]!.commit && { commit: undefined }) },
    baseline: baseline && { ...baseline, commit: all[0]!.commit ?? baseline.commit },
    rounds: cases,
    identical: all.every(({ identical }) => identical),
  }
}

export function toFile(recording: Recording): ResultFile {
  return { path: MANIFEST, bytes: Buffer.from(JSON.stringify({ deltagate: 2, ...recording })) }
}

/** Reads the benchmark's own result files, which version 1 of the stored rounds holds. */
export interface LegReader {
  readBaseline(files: ResultFile[]): Run
  read(files: ResultFile[]): Run
  /**
   * The change's first run. Call this after `readBaseline`, because reading the baseline can widen an inferred mapping.
   */
  first(): Run
}

/** Opens stored rounds of either version. `source` names the files in errors. */
export function fromFiles(files: ResultFile[], source: string, reader: LegReader): Recording {
  const stored = validate(storedSchema, manifestIn(files, source), `${MANIFEST} in ${source}`)
  return stored.deltagate === 2 ? stored : { ...stored, measurements: ofVersion1(files, stored.rounds, reader) }
}

/** Version 1 has the folders `baseline/` and `again/` for the runs alone, and `1/baseline/`, `1/current/` and so on. */
function ofVersion1(files: ResultFile[], rounds: number, reader: LegReader): Measurement[] {
  const under = (folder: string): ResultFile[] =>
    files
      .filter(({ path }) => path.startsWith(`${folder}/`))
      .map(({ path, bytes }) => ({ path: path.slice(folder.length + 1), bytes }))
  if (under('baseline').length === 0) return []
  const baseline = reader.readBaseline(under('baseline'))
  return [
    { kind: 'alone', isWhole: true, current: reader.first() },
    { kind: 'alone', isWhole: true, baseline, current: reader.read(under('again')) },
    ...Array.from({ length: rounds }, (_, i): Measurement => ({
      kind: 'turns',
      baseline: reader.read(under(`${i + 1}/baseline`)),
      current: reader.read(under(`${i + 1}/current`)),
    })),
  ]
}

function manifestIn(files: ResultFile[], source: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(files.find(({ path }) => path === MANIFEST)?.bytes))
  } catch {
    throw new DeltagateError(`${source} has no ${MANIFEST} that can be read. Run the benchmark again.`)
  }
}
