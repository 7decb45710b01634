// The two ways to run one round: in turns, or together on one core.
import { readFileSync } from 'node:fs'
import type { Call, Checkout, Measurement } from './checkout.ts'
import { shell, works } from './shell.ts'

/** It ends by itself if this process is killed outright. */
const BUSY_LOOP = 'while kill -0 $PPID; do :; done'

/** Gives a measurement for each checkout, in their order. */
export type Pairing = (order: [Checkout, Checkout], call: Call) => Promise<[Measurement, Measurement]>

export const inTurns: Pairing = async ([first, second], call) => [await first.measure(call), await second.measure(call)]

/** Two processes on one core are swapped every few milliseconds, so they meet the same machine. Linux only. */
export function together(): Pairing | undefined {
  if (process.platform !== 'linux') return undefined
  // Cpus_allowed_list:	0-3
  const core = /^Cpus_allowed_list:.*?(\d+)$/m.exec(readFileSync('/proc/self/status', 'utf8'))?.[1] ?? '0'
  const through = ['taskset', '--cpu-list', core]
  if (!works([...through, 'true'])) return undefined

  return async (order, call) => {
    const sides = order.map((checkout) => checkout.measure({ ...call, through }))
    const ended = Promise.allSettled(sides)
    await Promise.race(sides).catch(() => undefined)
    // The side that is left would have the core to itself, and its last case would look twice as fast.
    const stop = new AbortController()
    const busy = shell(BUSY_LOOP, { cwd: '/', env: process.env, through, signal: stop.signal })
    await ended
    stop.abort()
    await busy
    return [await sides[0]!, await sides[1]!]
  }
}
