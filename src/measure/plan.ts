// What to run and for how long, as the action's inputs and the command's flags both say it.
import * as z from 'zod'
import { HARNESS_NAMES } from '../model/harness-names.ts'
import { shellWord } from '../words/shell.ts'

const DEFAULT_TIME_LIMIT = '15m'
export const MOST_ROUNDS = 1000
const MS_PER_UNIT: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000 }
/** The longest delay that `setTimeout` accepts. */
const LONGEST_MS = 2 ** 31 - 1

export const planSchema = z.object({
  run: z.string().min(1, 'give the command that measures once'),
  setup: z.string().optional(),
  path: z.string().optional(),
  harness: z.enum(['auto', 'none', ...HARNESS_NAMES]).default('auto'),
  pairing: z.enum(['auto', 'turns', 'together']).default('auto'),
  rounds: z
    .string()
    .refine(
      (text) => text === 'auto' || (/^[1-9]\d*$/.test(text) && Number(text) <= MOST_ROUNDS),
      `write auto, or a whole number from 1 to ${MOST_ROUNDS}`,
    )
    .default('auto'),
  // 15m
  'time-limit': z
    .string()
    .refine(
      (text) => /^\d+(?:\.\d+)? ?[smh]$/.test(text) && parseFloat(text) > 0,
      'write a time such as 90s, 15m or 1h',
    )
    .default(DEFAULT_TIME_LIMIT),
  profile: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['true', 'false']))
    .default('true'),
})

export type Plan = z.infer<typeof planSchema>

export function timeLimitMs({ 'time-limit': limit }: Plan): number {
  return Math.min(parseFloat(limit) * MS_PER_UNIT[limit.at(-1)!]!, LONGEST_MS)
}

export function mostRounds({ rounds }: Plan, usual: number): number {
  return rounds === 'auto' ? usual : Number(rounds)
}

/**
 * The `deltagate run` line for a plan, for bash. `flags` go before those of the plan that are no default. The commands
 * may hold secrets, so the reader gets placeholders for them.
 */
export function commandLine({ run, setup, profile, ...options }: Plan, flags: string[]): string {
  const usual: Record<string, unknown> = planSchema.parse({ run })
  const own = Object.entries(options).filter(([flag, value]) => value !== usual[flag])
  const placeholders = [...(setup ? ["--setup '<setup>'"] : []), "'<run>'"]
  const switches = profile === 'false' ? ['--no-profile'] : []
  return ['deltagate run', ...flags, ...flagsOf(Object.fromEntries(own)), ...switches, ...placeholders].join(' ')
}

export function flagsOf(values: Record<string, string | undefined>): string[] {
  return Object.entries(values).flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, shellWord(value)]))
}
