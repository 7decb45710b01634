// What the profiles of both sides say about a slowdown. A stored profile may come from a fork and is not trusted, so
// every list and text has a size limit.
import * as z from 'zod'

export const MOST_CAUSES = 3
export const MOST_CALLS = 500
export const LONGEST_NAME = 200
export const LONGEST_PATH = 1000

const causeSchema = z.object({
  function: z.string().max(LONGEST_NAME),
  file: z.string().max(LONGEST_PATH).describe("From the repository's root."),
  line: z.int().min(1).describe('The edited line under which most time is spent, or else where the function starts.'),
  percent: z
    .number()
    .min(0)
    .max(100)
    .describe('Its share of the slowdown. That of an edited function includes what it calls.'),
  edited: z.literal(true).optional().describe('The change edits this function.'),
})

export const causesSchema = z
  .array(causeSchema)
  .max(MOST_CAUSES)
  .describe("The project's functions that explain the slowdown, the likeliest first.")

const callSchema = z.object({
  function: z.string().max(LONGEST_NAME),
  file: z
    .string()
    .max(LONGEST_PATH)
    .optional()
    .describe("From the repository's root. Absent for a library's function."),
  depth: z.int().min(0).max(MOST_CALLS).describe('Its caller is the nearest earlier entry with a smaller depth.'),
  baseline: z.number().min(0).describe('Seconds for each operation, with what it calls.'),
  current: z.number().min(0),
})

export const profileSchema = z.object({
  answer: z
    .enum(['causes', 'even', 'waiting', 'outside', 'unclear'])
    .describe(
      "Where the extra time is: in the causes, spread evenly, off the processor, outside the project's own code, or not known.",
    ),
  samples: z.object({ baseline: z.int().min(0), current: z.int().min(0) }),
  calls: z
    .array(callSchema)
    .max(MOST_CALLS)
    .describe('The call tree of both sides, depth first. The first entry is the whole case. Small calls are left out.'),
})

export type Cause = z.infer<typeof causeSchema>
export type CallCost = z.infer<typeof callSchema>
export type Profile = z.infer<typeof profileSchema>
