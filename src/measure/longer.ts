// The limits to advise when a measurement ended before it decided every case.
import { MOST_ROUNDS, mostRounds, type Plan, planSchema, timeLimitMs } from './plan.ts'

/** At least what `rounds: auto` allows any harness. */
const USUAL_ROUNDS = 100
const MS_PER_MINUTE = 60_000

/** Twice the plan's limits, or the usual ones if those are higher. `rounds` is absent if it cannot be raised. */
export function longerLimits(plan: Plan): { rounds?: string; 'time-limit': string } {
  const rounds = mostRounds(plan, USUAL_ROUNDS)
  const ms = Math.max(2 * timeLimitMs(plan), timeLimitMs(planSchema.parse({ run: plan.run })))
  return {
    rounds: rounds < MOST_ROUNDS ? String(Math.min(Math.max(2 * rounds, USUAL_ROUNDS), MOST_ROUNDS)) : undefined,
    'time-limit': `${Math.ceil(ms / MS_PER_MINUTE)}m`,
  }
}
