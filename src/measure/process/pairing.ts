// The ways to run one round: in turns on all cores, in turns on one core, or together on one core.
import { readFileSync } from 'node:fs'
import type { Kind, Side } from '../../compare/rounds.ts'
import type { ShellOptions } from '../sides/checkout.ts'
import { works } from './shell.ts'

let pinning: { through: string[] | undefined } | undefined

/** Whether a command can be kept to one core, which needs Linux and taskset. */
export function canPin(): boolean {
  pinning ??= { through: process.platform === 'linux' ? pinned() : undefined }
  return pinning.through !== undefined
}

function pinned(): string[] | undefined {
  // Cpus_allowed_list:	0-3
  const core = /^Cpus_allowed_list:.*?(\d+)$/m.exec(readFileSync('/proc/self/status', 'utf8'))?.[1] ?? '0'
  const through = ['taskset', '--cpu-list', core]
  return works([...through, 'true']) ? through : undefined
}

/**
 * Runs one command on each side, in the way that `kind` says. `run` starts a side with the launch options it is given.
 */
export async function pair<T>(
  kind: Kind,
  first: Side,
  run: (side: Side, launch: Pick<ShellOptions, 'through' | 'holdCore'>) => Promise<T>,
): Promise<Record<Side, T>> {
  const order: Side[] = first === 'baseline' ? ['baseline', 'current'] : ['current', 'baseline']
  const through = (kind === 'pinned' || kind === 'together') && canPin() ? pinning!.through : []
  const results = kind === 'together' ? await together(order, (side, holdCore) => run(side, { through, holdCore })) : []
  if (kind !== 'together') for (const side of order) results.push(await run(side, { through }))
  return { baseline: results[order.indexOf('baseline')]!, current: results[order.indexOf('current')]! }
}

/**
 * Runs both sides at once on one core. The kernel swaps them every few milliseconds, so they meet the same conditions.
 * If the faster side just ended, the slower would have the core to itself and catch up. So the side that ends first
 * keeps its share of the core busy until both have ended.
 */
async function together<T>(
  order: Side[],
  run: (side: Side, holdCore: ShellOptions['holdCore']) => Promise<T>,
): Promise<T[]> {
  const end = new Map<Side, () => void>()
  const bothEnded = Promise.all(order.map((side) => new Promise<void>((resolve) => end.set(side, resolve))))
  const sides = order.map((side) => run(side, () => (end.get(side)!(), bothEnded)).finally(end.get(side)))
  await Promise.allSettled(sides)
  return Promise.all(sides)
}
