// All that a paired measurement wrote, after the change's first run. It can be stored, and judged again without measuring.
import * as z from 'zod'
import { Rounds } from '../compare/rounds.ts'
import type { Runs } from '../compare/index.ts'
import { DeltagateError } from '../model/error.ts'
import type { Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { validate } from '../model/validate.ts'
import type { ResultFile } from '../read/syntax/source.ts'
import { MOST_ROUNDS, type Side } from './plan.ts'

const MANIFEST = 'rounds.json'

const manifestSchema = z.object({
  deltagate: z.literal(1),
  commit: z.string().regex(/^[\da-f]{40,64}$/),
  ref: z.string().optional(),
  mostRounds: z.int().min(1).max(MOST_ROUNDS),
  rounds: z.int().min(0).max(MOST_ROUNDS),
  warnings: z.array(z.string()),
  notes: z.array(z.string()),
})

export interface Recording extends Omit<z.infer<typeof manifestSchema>, 'deltagate' | 'rounds'> {
  /** The baseline's run alone. Empty if it cannot run the benchmark; a warning then says why. */
  baseline: ResultFile[]
  /** The change's second run alone. */
  again: ResultFile[]
  rounds: Record<Side, ResultFile[]>[]
}

/** Reads and joins the legs of one suite. A run that is no matrix is one leg. */
export interface LegReader {
  readBaseline(leg: string, files: ResultFile[]): Run
  read(leg: string, files: ResultFile[]): Run
  join(legs: { name: string; run: Run }[]): Run
  /** Asked for after the baseline, which may add to it. */
  current(): Run
}

/** What to judge, from the recording of each leg. All legs share one false-alarm rate. */
export function replay(recordings: Map<string, Recording>, reader: LegReader, settings: Settings): Runs {
  const legs = [...recordings].filter(([, { baseline }]) => baseline.length > 0)
  if (legs.length === 0) return { current: reader.current() }
  const joined = (
    filesOf: (recording: Recording) => ResultFile[] | undefined,
    how: 'read' | 'readBaseline' = 'read',
  ): Run =>
    reader.join(
      legs.flatMap(([name, recording]) => {
        const files = filesOf(recording)
        return files ? { name, run: reader[how](name, files) } : []
      }),
    )
  const mostOf = (size: (recording: Recording) => number): number => Math.max(...legs.map(([, each]) => size(each)))

  const measured = joined((each) => each.baseline, 'readBaseline')
  const lacking = [...recordings].flatMap(([name, each]) => (each.baseline.length > 0 ? [] : `${name} did not run.`))
  const baseline = { ...measured, commit: legs[0]![1].commit, incomplete: [...(measured.incomplete ?? []), ...lacking] }
  const rounds = new Rounds(
    { baseline, current: reader.current() },
    mostOf((each) => each.mostRounds),
    settings,
  )
  rounds.retry(joined((each) => each.again))
  for (let i = 0; i < mostOf((each) => each.rounds.length); i++) {
    rounds.add({
      baseline: joined((each) => each.rounds[i]?.baseline),
      current: joined((each) => each.rounds[i]?.current),
    })
  }
  return rounds.finish()
}

export function toFiles({ baseline, again, rounds, ...about }: Recording): ResultFile[] {
  const under = (folder: string, files: ResultFile[]): ResultFile[] =>
    files.map(({ path, bytes }) => ({ path: `${folder}/${path}`, bytes }))
  return [
    { path: MANIFEST, bytes: Buffer.from(JSON.stringify({ deltagate: 1, ...about, rounds: rounds.length })) },
    ...under('baseline', baseline),
    ...under('again', again),
    ...rounds.flatMap((round, i) => [
      ...under(`${i + 1}/baseline`, round.baseline),
      ...under(`${i + 1}/current`, round.current),
    ]),
  ]
}

/** `source` names the files in errors. */
export function fromFiles(files: ResultFile[], source: string): Recording {
  const under = (folder: string): ResultFile[] =>
    files
      .filter(({ path }) => path.startsWith(`${folder}/`))
      .map(({ path, bytes }) => ({ path: path.slice(folder.length + 1), bytes }))
  const { rounds, ...about } = validate(manifestSchema, manifestIn(files, source), `${MANIFEST} in ${source}`)
  return {
    ...about,
    baseline: under('baseline'),
    again: under('again'),
    rounds: Array.from({ length: rounds }, (_, i) => ({
      baseline: under(`${i + 1}/baseline`),
      current: under(`${i + 1}/current`),
    })),
  }
}

function manifestIn(files: ResultFile[], source: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(files.find(({ path }) => path === MANIFEST)?.bytes))
  } catch {
    throw new DeltagateError(`${source} has no ${MANIFEST} that can be read. Run the benchmark again.`)
  }
}
