import * as z from 'zod'
import { causesSchema, profileSchema } from './profile.ts'
import { areaSchema, caseKey, directionSchema, sourceSchema } from './run.ts'

/** The `case` of a row about the whole suite. */
export const WHOLE_SUITE = '*'

const value = z.union([z.number(), z.string()])

/**
 * The reasons why something that gates was not checked, the most serious first. docs/internals/verdicts.md explains
 * each.
 */
export const GAPS = [
  'variant-missing',
  'case-missing',
  'metric-missing',
  'no-value',
  'failing',
  'no-baseline',
  'incomparable',
  'other-hardware',
  'unknown-direction',
  'shown-only',
  'other-benchmark',
  'shared-core',
  'not-reached',
  'undecided',
  'known-failure',
  'new',
] as const
const gapSchema = z.enum(GAPS).describe('Why something that gates was not checked.')

const rowSchema = z.object({
  case: z.string().describe('The id, or * for a slowdown of the whole suite.'),
  variant: z.string().optional(),
  metric: z.string().describe('Statuses and outputs use the metrics status and output.'),
  area: areaSchema,
  outcome: z.enum(['regressed', 'suspect', 'improved', 'unchanged', 'incomparable', 'added', 'removed']),
  reason: z.string().describe('Why, in plain words.'),
  blocking: z.boolean().describe('Regressed in an area named by fail-on.'),
  unit: z.string().optional(),
  better: directionSchema.optional(),
  baseline: value.optional(),
  current: value.optional(),
  changePercent: z.number().optional().describe('(current - baseline) / |baseline| * 100, whichever way is better.'),
  expected: z.number().optional().describe('The value that an unchanged case should have had in this run.'),
  limit: z
    .number()
    .optional()
    .describe(
      'The value past which the row fails. A paired row that has not failed has to be shown to stay within it.',
    ),
  evidence: z
    .enum(['exact', 'paired', 'history', 'samples', 'single-run', 'threshold', 'budget', 'tolerance'])
    .optional()
    .describe('What set the limit.'),
  informational: z.literal(true).optional().describe('Shown and never gates: a secondary metric, or gate: false.'),
  missing: z.literal(true).optional().describe('Ran in the baseline, and is now gone or skipped.'),
  unchecked: gapSchema.optional(),
  partOfSuite: z.literal(true).optional().describe("Explained by its variant's * row."),
  beyondAccepted: z.literal(true).optional().describe('It is new, or clearly worse, since the accept label was added.'),
  baselineRunsBack: z.int().optional().describe('The baseline run lacks it, so a run this much older stands in.'),
  baselineCommit: z.string().optional().describe('The commit of that older run.'),
  history: z.array(z.number().nullable()).optional().describe("One value for each entry of the report's history."),
  statusHistory: z
    .array(z.string().nullable())
    .optional()
    .describe("Of a case that fails: its status in each entry of the report's history."),
  baselineSamples: z.array(z.number()).optional().describe('Present when there are several.'),
  currentSamples: z.array(z.number()).optional().describe('Present when there are several.'),
  remeasured: z.array(z.number()).optional().describe('Its value in each further measurement.'),
  paired: z
    .object({ lowPercent: z.number(), highPercent: z.number(), roundPercents: z.array(z.number()) })
    .optional()
    .describe('Of a paired measurement: the 95% interval of changePercent, and the change in each round.'),
  source: sourceSchema.optional(),
  causes: causesSchema.optional(),
  profile: profileSchema.optional().describe('Of a timing that regressed and was profiled on both sides.'),
})

const runInfoSchema = z.object({ commit: z.string().optional(), time: z.string().optional() })

const driftSchema = z.object({
  case: z.string(),
  variant: z.string().optional(),
  metric: z.string(),
  unit: z.string().optional(),
  better: directionSchema,
  from: z.number(),
  to: z.number(),
  changePercent: z.number(),
  runs: z.int().describe('How many base-branch runs it built up over.'),
})

const summarySchema = z.object({
  cases: z.int().describe('Cases in the current run.'),
  comparedCases: z.int().describe('Cases on both sides.'),
  regressions: z.int().describe('Rows that regressed, blocking or not.'),
  improvements: z.int().describe('Rows that improved.'),
  learnedFromRuns: z.int().describe('Base-branch runs that noise was learned from; 0 if it was not learned.'),
  sameMachine: z.boolean().optional().describe('Whether both sides were taken to come from one machine.'),
  detectablePercent: z
    .number()
    .optional()
    .describe('The slowdown at which the median gating timing would fail. A rate that halves is 100% slower here.'),
  limitedBy: z
    .enum(['noise', 'too-little-data', 'settings'])
    .optional()
    .describe("What sets that timing's limit: measured noise, the want of any measure of it, or a threshold."),
  coarse: z
    .object({ cases: z.int(), percent: z.number() })
    .optional()
    .describe('Cases that need a far larger slowdown to fail, and the least that any of them needs.'),
  slowdownPercent: z.number().optional().describe('Geometric mean over timings on both sides; negative is faster.'),
})

const accountSchema = z.object({
  checked: z.boolean().describe('Whatever gates and is not new was compared, finely enough. A tick needs this.'),
  compared: z.int().describe('Gating metrics, statuses and outputs that were compared.'),
  unchecked: z
    .array(z.object({ why: gapSchema, cases: z.int(), metrics: z.int() }))
    .describe('The rest, by the reason that their rows give in unchecked.'),
  incomplete: z.array(z.string()).describe('Why either side may lack results that no row shows.'),
  tooCoarse: z.boolean().describe('The typical timing would pass if it were 50% slower.'),
  identical: z.literal(true).optional().describe('Both sides were the same files, so no change was measured.'),
})

const possibleRenameSchema = rowSchema
  .pick({ variant: true, metric: true, unit: true, better: true, baseline: true, current: true, changePercent: true })
  .extend({ from: z.string(), to: z.string() })

export const reportSchema = z.object({
  deltagate: z.literal(1).describe('The version of this format.'),
  verdict: z.enum(['pass', 'fail', 'accepted', 'no-baseline', 'pending', 'error']),
  error: z.string().optional().describe('With the verdict error: the cause and the cure.'),
  remeasureAdvised: z.boolean().describe('A second measurement could settle a speed finding.'),
  warnings: z.array(z.string()).describe('What may need mending.'),
  notes: z.array(z.string()).describe('How the results were read and the baseline chosen.'),
  summary: summarySchema,
  account: accountSchema.describe('What was checked and what was not.'),
  current: runInfoSchema,
  baseline: runInfoSchema
    .extend({
      ref: z.string().optional().describe('The branch or tag that it came from.'),
      commitsBack: z.int().optional().describe('How far behind the wanted commit it is.'),
    })
    .optional(),
  history: z.array(runInfoSchema).describe('The base-branch runs, oldest first, ending with the baseline.'),
  missingVariants: z.array(z.string()).describe('Variants of the baseline that did not run.'),
  possibleRenames: z
    .array(possibleRenameSchema)
    .optional()
    .describe('A case that is gone and a like-named new one, with the worst change between them. They never gate.'),
  drift: z.array(driftSchema).describe('Lasting worsenings that built up on the base branch. They never gate.'),
  rows: z.array(rowSchema).describe('Every compared metric, worst first.'),
})

/** The result of one comparison. */
export type Report = z.infer<typeof reportSchema>
export type Row = z.infer<typeof rowSchema>
export type Drift = z.infer<typeof driftSchema>
export type Account = z.infer<typeof accountSchema>
export type Gap = z.infer<typeof gapSchema>
export type PossibleRename = z.infer<typeof possibleRenameSchema>
export type Verdict = Report['verdict']
export type Outcome = Row['outcome']

/** Whether the row is about the whole suite. A real case may be called `*` too, but its row has a value. */
export function isSuiteRow(row: Pick<Row, 'case' | 'baseline' | 'current'>): boolean {
  return row.case === WHOLE_SUITE && row.current === undefined && row.baseline === undefined
}

/** The key that identifies a row across reports. */
export function rowKey(row: Pick<Row, 'case' | 'variant' | 'metric'>): string {
  return `${caseKey(row.case, row.variant)}\0${row.metric}`
}

/** A report with no rows, for a comparison that could not or need not be made. */
export function emptyReport(verdict: Verdict): Report {
  return {
    deltagate: 1,
    verdict,
    remeasureAdvised: false,
    warnings: [],
    notes: [],
    summary: { cases: 0, comparedCases: 0, regressions: 0, improvements: 0, learnedFromRuns: 0 },
    account: { checked: false, compared: 0, unchecked: [], incomplete: [], tooCoarse: false },
    current: {},
    history: [],
    missingVariants: [],
    drift: [],
    rows: [],
  }
}
