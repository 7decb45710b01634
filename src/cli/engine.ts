// V8's defaults suit a program that runs for hours. Ours runs for a second or two, and by default a third of its CPU time
// goes to optimising code that is about to finish. A library must leave its host's engine alone, so only programs call this.
import { setFlagsFromString } from 'node:v8'

/** The flags are no stable interface, so each is set only on the releases of Node that it was measured on. */
const FLAGS: [flag: string, oldestNode: number, newestNode: number][] = [
  ['--max-inlined-bytecode-size=40', 20, 24],
  ['--no-turbo-loop-peeling', 20, 24],
  ['--semi-space-growth-factor=16', 20, 24],
  ['--interrupt-budget=200000', 20, 20],
]

/** Call it once the code is loaded: a changed flag makes Node compile its own modules afresh. */
export function tuneForShortRun(): void {
  const node = parseInt(process.versions.node)
  for (const [flag, oldest, newest] of FLAGS) if (node >= oldest && node <= newest) setFlagsFromString(flag)
}
