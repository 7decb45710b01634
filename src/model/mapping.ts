import * as z from 'zod'
import { areaSchema, directionSchema, gatingFields } from './run.ts'

const oneOrMore = <T extends z.ZodType>(item: T): z.ZodUnion<[T, z.ZodArray<T>]> =>
  z.union([item, z.array(item).min(1)])

const path = z
  .string()
  .min(1)
  .describe("A dotted path. ^ is the enclosing record, ~ a map's key, @ the record itself and $ the whole file.")
// YAML reads a bare ~ as null, and a bare column number as a number.
const pathOrKey = z.union([path, z.int().nonnegative(), z.null()])
const cellValues = oneOrMore(z.union([z.string(), z.number(), z.boolean(), z.null()]))

const selector = {
  field: oneOrMore(pathOrKey).describe('The field, or several of which the first with a value counts.'),
  after: z.string().min(1).optional().describe('Keeps what follows the first occurrence of this text.'),
  before: z.string().min(1).optional().describe('Keeps what precedes the first occurrence of this text.'),
  optional: z.boolean().optional().describe('true: no warning when records lack the field.'),
}
const selected = z.strictObject(selector)
const literal = z.strictObject({ text: z.string().min(1).describe('This text itself, not a field.') })
const perSide = z.strictObject({
  sides: z
    .tuple([path.nullable(), path])
    .describe("The baseline's field, or null if it has none, and the current side's."),
})
const field = z.union([path, z.int().nonnegative(), selected, perSide, literal])
const textOrField = z.union([z.string().min(1), selected])

const idPart = z.union([
  pathOrKey,
  z.strictObject({
    ...selector,
    label: z.string().min(1).optional().describe('Writes the part as label=value.'),
    portable: z.boolean().optional().describe("true: a path loses the runner's workspace and its content hash."),
    number: z.boolean().optional().describe('true: 100.0 is written 100.'),
  }),
  literal,
])

const condition = z.union([
  path,
  z.strictObject({
    ...selector,
    is: cellValues.optional().describe('Holds when the field has one of these values.'),
    not: cellValues.optional().describe('Holds when the field has none of these values.'),
  }),
])

const status = z.union([
  path,
  z.strictObject({
    ...selector,
    pass: cellValues.optional().describe('Values that mean a pass, beside the usual words.'),
    fail: cellValues.optional().describe('Values that mean a failure, beside the usual words.'),
    skip: cellValues.optional().describe('Values that mean the case did not run, beside the usual words.'),
  }),
  perSide,
])

const metric = z.strictObject({
  value: oneOrMore(field)
    .optional()
    .describe(
      "A number, with or without its unit, or a list of samples; several fields are samples too. Default: the metric's key.",
    ),
  name: textOrField.optional().describe("Replaces the key as the metric's name; { field } takes it from the record."),
  unit: textOrField.optional().describe('A unit, or { field }. Default: the unit in the cell, else in the name.'),
  better: z
    .union([directionSchema, selected])
    .optional()
    .describe('Follows from the unit or the name. Without it a metric never gates.'),
  spread: field.optional().describe("The harness's own plus-or-minus."),
  tolerance: z
    .union([z.number().nonnegative(), path, selected, perSide])
    .optional()
    .describe('Makes the metric a numerical error, allowed up to this number or field.'),
  reference: field.optional().describe('The same work timed with a fixed implementation in the same run.'),
  work: oneOrMore(field).optional().describe('What must be equal for two values of this metric to be comparable.'),
  area: areaSchema.optional().describe('Follows from the name: scores and numerical errors are correctness.'),
  exact: z.boolean().optional().describe('Counted rather than measured. Follows from the name and unit.'),
  ...gatingFields,
})

export const mappingSchema = z.strictObject({
  files: oneOrMore(z.string().min(1))
    .optional()
    .describe('Globs for the files to read. One without a slash matches in any folder. Default: every file.'),
  records: z
    .string()
    .startsWith('$', 'write a JSONPath, which starts with $, such as $.results[*]')
    .optional()
    .describe('A JSONPath to the records. Default: each row, or the whole file if it is one object.'),
  columns: z.boolean().optional().describe('true: records selects objects of parallel lists, read as rows.'),
  id: oneOrMore(idPart).optional().describe('The fields that name a case, joined with /. Default: one case, results.'),
  'same-id': z
    .enum(['repetitions', 'separate'])
    .optional()
    .describe('What records with equal ids are: repetitions (the default), or separate cases numbered in order.'),
  latest: path.optional().describe("The field with each record's date, in a log of runs. Only the latest run is read."),
  arm: z.union([pathOrKey, selected, literal]).optional().describe('The configuration that a record belongs to.'),
  sides: z
    .tuple([z.string().min(1), z.string().min(1)])
    .refine(([baseline, current]) => baseline !== current, 'name two different sides, the baseline first')
    .optional()
    .describe('The baseline and the current side: what {side} stands for in fields or, with arm, two arms.'),
  exclude: oneOrMore(condition).optional().describe('Leaves out a record when any of these holds.'),
  status: oneOrMore(status).optional().describe('A word or a boolean. Of several, the first that is no pass counts.'),
  error: oneOrMore(field).optional().describe('Fails the case when it holds a text, an object or a count above zero.'),
  message: field.optional().describe('Why the case failed or was skipped.'),
  source: z
    .strictObject({ file: field, line: field.optional() })
    .optional()
    .describe('Where the case is defined, for annotations.'),
  output: oneOrMore(field).optional().describe('Any fingerprint of what the case produced.'),
  'same-output': field.optional().describe('With sides: a boolean that says whether both produced the same output.'),
  'gate-output': z.boolean().optional().describe('false: a changed output is shown, and gates only if a rule says so.'),
  work: oneOrMore(field).optional().describe("What must be equal for a case's output and metrics to be comparable."),
  metrics: z
    .union([z.record(z.string().min(1), z.union([metric, path, z.null()])), z.array(path)])
    .optional()
    .describe("Each metric's name with its details or its field, or a list of fields."),
  rest: z
    .boolean()
    .optional()
    .describe('true: every other number and flag in a record is shown, and withholds the tick when it moves far.'),
  ignore: z
    .record(z.string().min(1), z.array(path))
    .optional()
    .describe('Fields that rest leaves out, in lists under any headings that say why.'),
  environment: z
    .union([z.array(path), z.record(z.string(), path), path])
    .optional()
    .describe('Fields with stable facts about the hardware. Timings do not gate while one differs.'),
  commit: field.optional().describe('The commit that was measured.'),
  time: field.optional().describe('When it was measured.'),
})

/** How to read a project's own JSON, JSON Lines, YAML or CSV. */
export type Mapping = z.infer<typeof mappingSchema>
export type MetricMapping = z.infer<typeof metric>
export type StatusMapping = z.infer<typeof status>
export type Condition = z.infer<typeof condition>
export type IdPart = z.infer<typeof idPart>
/** Any way to name a value of a record. */
export type Field = z.infer<typeof field> | null
