// Caches the search for shifts. A push adds one run to a timeline, which leaves all but its last blocks of runs as they
// were. So the timeline keeps the shifts found in each block, under a digest of everything that the search read, and a
// block is searched only once.
// oxlint-disable-next-line import/no-nodejs-modules -- a digest is a pure function
import { createHash } from 'node:crypto'
import * as z from 'zod'
import { type RunBlock, type Shifts, shiftsIn } from '../../stats/trend/shifts.ts'

/**
 * The revision of the search. Raise it when the same values would give other shifts. test/history/searches.test.js
 * fails until then.
 */
export const FINDER_REVISION = 1

const placeSchema = z.object({ run: z.int(), earliest: z.int(), latest: z.int() })
const shiftsSchema = z.object({
  metrics: z.array(
    placeSchema.extend({
      metric: z.int(),
      before: z.number(),
      after: z.number(),
      machine: z.number(),
      mayBeHardware: z.boolean(),
    }),
  ),
  suite: z.array(placeSchema.extend({ move: z.number(), cause: z.enum(['code', 'hardware', 'unknown']) })),
})

/** The stored searches. They can be made again, so invalid searches are dropped and do not spoil the file. */
export const searchesSchema = z.record(z.string(), shiftsSchema).catch({})

export class Searches {
  /** The searches that were asked for, to be stored for next time. */
  readonly used: Record<string, Shifts> = {}
  readonly #stored: Record<string, Shifts>

  constructor(stored: Record<string, Shifts>) {
    this.#stored = stored
  }

  readonly shiftsIn = (block: RunBlock, critical: number): Shifts => {
    const { history, hardware, runners, cases, worse, timing } = block
    const hash = createHash('sha1').update(JSON.stringify([FINDER_REVISION, critical, hardware.history, runners]))
    for (const numbers of [cases, worse, timing, ...history]) hash.update(numbers)
    const digest = hash.digest('hex')
    return (this.used[digest] = this.#stored[digest] ?? shiftsIn(block, critical))
  }
}
