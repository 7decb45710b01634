// What to run and for how long, as the action's inputs and the command's flags both say it.
import { createHash } from 'node:crypto'
import * as z from 'zod'

export const DEFAULT_ROUNDS = 30
const DEFAULT_TIME_LIMIT = '15m'
export const MOST_ROUNDS = 1000
const MS_PER_UNIT: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 }
/** A timer cannot wait much longer. */
const LONGEST_MS = 2 ** 31 - 1

export type Side = 'baseline' | 'current'

export const planSchema = z.object({
  run: z.string().min(1, 'give the command that measures once'),
  setup: z.string().optional(),
  path: z.string().optional(),
  pairing: z.enum(['turns', 'together']).default('turns'),
  rounds: z
    .string()
    .refine(
      (text) => /^[1-9]\d*$/.test(text) && Number(text) <= MOST_ROUNDS,
      `write a whole number from 1 to ${MOST_ROUNDS}`,
    )
    .default(String(DEFAULT_ROUNDS)),
  // 15m
  'time-limit': z
    .string()
    .refine(
      (text) => /^\d+(?:\.\d+)? ?[smh]$/.test(text) && parseFloat(text) > 0,
      'write a time such as 90s, 15m or 1h',
    )
    .default(DEFAULT_TIME_LIMIT),
})

export type Plan = z.infer<typeof planSchema>

export function timeLimitMs({ 'time-limit': limit }: Plan): number {
  return Math.min(parseFloat(limit) * MS_PER_UNIT[limit.at(-1)!]!, LONGEST_MS)
}

/** A fair coin, which the same seed and round always toss alike. */
export function firstSide(seed: number, round: number): Side {
  return createHash('sha256').update(`${seed} ${round}`).digest()[0]! % 2 === 0 ? 'baseline' : 'current'
}

/** The `deltagate run` line for a plan, for bash. `flags` go before those of the plan that are no default. */
export function commandLine({ run, ...options }: Plan, flags: string[]): string {
  const usual: Record<string, unknown> = planSchema.parse({ run })
  const own = Object.entries(options).filter(([flag, value]) => value !== usual[flag])
  return ['deltagate run', ...flags, ...flagsOf(Object.fromEntries(own)), shellWord(run)].join(' ')
}

export function flagsOf(values: Record<string, string | undefined>): string[] {
  return Object.entries(values).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, shellWord(value)]))
}

/** On one line, even if the text has several. */
export function shellWord(text: string): string {
  if (/^[\w%./:-]+$/.test(text)) return text
  if (!/['\n]/.test(text)) return `'${text}'`
  return `$'${text.replace(/['\\]/g, '\\$&').replaceAll('\n', '\\n')}'`
}
