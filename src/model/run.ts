import * as z from 'zod'
import { DeltagateError } from './error.ts'
import { quote } from './validate.ts'

export const directionSchema = z.enum(['lower', 'higher'])
export const areaSchema = z.enum(['speed', 'correctness'])
export const sourceSchema = z.strictObject({ file: z.string(), line: z.int().positive().optional() })
export const environmentSchema = z
  .record(z.string(), z.json())
  .describe('The hardware: timings are compared with care when a key that both sides have differs.')

const fingerprint = z.union([z.string(), z.number()])

/** The keys that keep a metric from gating, in a native run and in a mapping. */
export const gatingFields = {
  gate: z.boolean().optional().describe('false: shown, and gates only if a rule says so.'),
  watch: z.boolean().optional().describe('true: though it does not gate, there is no tick if it gets twice as bad.'),
}

const metricSchema = z.strictObject({
  name: z.string().min(1),
  samples: z.array(z.number()).describe("The metric's value is their median. None: it was NaN, infinite or null."),
  unit: z.string().optional().describe('Converted on reading to s, B or per second.'),
  better: directionSchema.optional().describe('Follows from the unit or the name when it can.'),
  spread: z.number().nonnegative().optional().describe("The harness's own plus-or-minus, in the metric's unit."),
  mean: z.number().optional().describe('Where samples holds only a median: the mean, for history that has means.'),
  area: areaSchema.optional().describe('Follows from the name: scores and numerical errors are correctness.'),
  tolerance: z.number().nonnegative().optional().describe('Makes the metric a numerical error, allowed up to this.'),
  reference: z
    .union([z.number(), z.array(z.number())])
    .optional()
    .describe("The same work timed with a fixed implementation in the same run, in the metric's unit."),
  work: fingerprint.optional().describe('What must be equal for two values to be comparable.'),
  exact: z.boolean().optional().describe('Counted rather than measured. Follows from the name and unit.'),
  zeroIfAbsent: z
    .boolean()
    .optional()
    .describe('The tool omits it at zero, so an older run of the case without it had 0.'),
  ...gatingFields,
})

export const caseSchema = z.strictObject({
  id: z.string().min(1),
  variant: z.string().optional().describe('The matrix leg. Only equal variants are compared.'),
  shard: z.string().optional().describe('The machine that ran this part of the suite. Not part of the identity.'),
  status: z.enum(['pass', 'fail', 'skip', 'flaky']).optional().describe('flaky: its repetitions disagree.'),
  message: z.string().optional().describe('Why it failed or was skipped.'),
  source: sourceSchema.optional(),
  output: z
    .union([fingerprint, z.array(fingerprint)])
    .optional()
    .describe('Any fingerprint of what the case produced, or one for each repetition.'),
  gateOutput: z.boolean().optional().describe('false: a changed output is shown, and gates only if a rule says so.'),
  work: fingerprint.optional().describe('What must be equal for its output and metrics to be comparable.'),
  environment: environmentSchema.optional().describe("Replaces the run's environment for this case."),
  metrics: z.array(metricSchema).optional(),
})

export const runSchema = z.strictObject({
  $schema: z.string().optional(),
  deltagate: z.literal(1).describe('The version of this format.'),
  commit: z.string().optional(),
  time: z.string().optional().describe('When it was measured, in ISO 8601.'),
  environment: environmentSchema.optional(),
  runner: z
    .string()
    .optional()
    .describe('The processor of the job that reported it. Another one explains only a change of the whole suite.'),
  imported: z
    .enum(['means', 'values'])
    .optional()
    .describe('Another tool recorded it, as means or as they were printed. A step from these to ours is no change.'),
  incomplete: z
    .array(z.string())
    .optional()
    .describe(
      'Why results may be lacking, such as a crash or a file that could not be read. Any entry withholds the tick.',
    ),
  cases: z.array(caseSchema),
})

/** One execution of a suite, in the native format. */
export type Run = z.infer<typeof runSchema>
export type Case = z.infer<typeof caseSchema>
export type Metric = z.infer<typeof metricSchema>
export type Status = NonNullable<Case['status']>
export type Area = z.infer<typeof areaSchema>
export type Environment = z.infer<typeof environmentSchema>

/** The key that identifies a case across runs. */
export function caseKey(id: string, variant: string | undefined): string {
  return variant ? `${variant}\0${id}` : id
}

export function keyOfCase({ id, variant }: Pick<Case, 'id' | 'variant'>): string {
  return caseKey(id, variant)
}

/** A field that holds one value or several, as a list. */
export function listOf<T>(value: T | T[] | undefined): T[] {
  if (value === undefined) return []
  return Array.isArray(value) ? value : [value]
}

const DERIVED_WORK_ERROR = 0.002

/**
 * Whether two measurements did the same amount of work, and so can be compared. Work that only one side records is
 * assumed equal. An amount that is not whole was derived from rounded figures, so it need only be nearly equal.
 */
export function sameWork({ work: a }: Pick<Case, 'work'>, { work: b }: Pick<Case, 'work'>): boolean {
  if (a === undefined || b === undefined || String(a) === String(b)) return true
  if (typeof a !== 'number' || typeof b !== 'number' || (Number.isInteger(a) && Number.isInteger(b))) return false
  return Math.abs(a - b) <= DERIVED_WORK_ERROR * Math.abs(a)
}

/** The first key that both environments record with different values. Unknown hardware is not different hardware. */
export function differingKey(a: Environment | undefined, b: Environment | undefined): string | undefined {
  if (!a || !b || a === b) return undefined
  for (const key in a) if (Object.hasOwn(b, key) && differ(a[key], b[key])) return key
  return undefined
}

function differ(a: unknown, b: unknown): boolean {
  if (a === null || b === null || a === undefined || b === undefined) return false
  if (typeof a !== 'object' || typeof b !== 'object') return a !== b
  if (Array.isArray(a) || Array.isArray(b)) return JSON.stringify(a) !== JSON.stringify(b)
  return differingKey(a as Environment, b as Environment) !== undefined
}

/** The results of one job of a matrix. */
export interface Leg {
  name: string
  run: Run
}

/** Merges the legs of a matrix into one run. Each leg becomes a variant or, with `shards`, a part of one suite. */
export function mergeLegs(legs: readonly Leg[], shards: boolean): Run {
  const owners = new Map<string, string>()
  const cases = legs.flatMap(({ name, run }) =>
    run.cases.map((item) => {
      const placed: Case = shards
        ? { ...item, shard: name }
        : { ...item, variant: item.variant ? `${name}/${item.variant}` : name }
      if (run.environment) placed.environment ??= run.environment
      const key = caseKey(placed.id, placed.variant)
      if (owners.has(key)) {
        const cure = 'Run each case in one shard only, or turn shards off to compare each artifact with its namesake.'
        throw new DeltagateError(`${quote(item.id)} is in both ${quote(owners.get(key))} and ${quote(name)}. ${cure}`)
      }
      owners.set(key, name)
      return placed
    }),
  )
  const incomplete = legs.flatMap(({ name, run }) => (run.incomplete ?? []).map((why) => `${name}: ${why}`))
  const { commit, time } = legs[0]?.run ?? {}
  return { deltagate: 1, commit, time, cases, ...(incomplete.length > 0 && { incomplete }) }
}
