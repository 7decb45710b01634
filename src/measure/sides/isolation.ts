// Finds out whether one side takes its code from the other side's checkout, by hiding that checkout.
import { DeltagateError } from '../../model/error.ts'
import { type Checkout, Crash, crashOr } from './checkout.ts'
import type { Hide } from './hide.ts'

export const INSTALL_INTO_CHECKOUT =
  'Install and build in `setup`, into the checkout itself, and run that: `python -m venv .venv && .venv/bin/pip install .`, ' +
  '`npm ci`, `go build -o tool`, or `make install PREFIX="$PWD/out"`.'

/**
 * Does a side's work with the other side's checkout hidden, and returns the result if it scores at least `expected`.
 * Otherwise the work is repeated with the checkout visible. If that scores more, and a second hidden try scores less
 * again, the side takes its code from the other checkout, which is an error. The second try uses the last of the `ways`
 * to hide, in case the command objects to the first way itself.
 */
export async function isolated<T>(
  checkout: Checkout,
  ways: Hide[],
  work: (through: string[]) => Promise<T>,
  { scoreOf, expected }: { scoreOf: (result: T) => number; expected: number },
): Promise<T> {
  const reaches = (result: T | Crash, score: number): result is T =>
    !(result instanceof Crash) && scoreOf(result) >= score
  const first = await crashOr(ways[0]?.(work) ?? work([]))
  if (reaches(first, ways.length > 0 ? expected : -Infinity)) return first
  const inReach = await work([])
  if (ways.length === 0 || reaches(first, scoreOf(inReach))) return inReach
  if (reaches(await crashOr(ways.at(-1)!(work)), scoreOf(inReach))) return inReach
  throw new DeltagateError(
    `Both sides might measure the same code: ${checkout.name} runs in full only while the other side's checkout is in reach. ` +
      INSTALL_INTO_CHECKOUT,
  )
}
