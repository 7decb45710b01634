// Steps that share a `name` replace each other's comment, check and carried history. That is meant only when they judge
// the same results, as a label's step or a second measurement's does.
import type { Inputs } from './inputs.ts'
import type { Results } from './results.ts'
import type { Step } from './step.ts'

/** Names the results under judgement, in the same words for every step that judges them. */
export function describeResults({ run }: Step, { artifact }: Inputs, { storedBy }: Results): string {
  return `\`${artifact.text}\` from ${(storedBy ?? run).workflow}`
}

export function nameClashWarning({ name }: Step, replaced: string): string {
  return (
    `Another step is also named \`${name}\` and judges other results, so this one replaced its ${replaced}. ` +
    'Give each step its own `name`, or compare all legs of a matrix in one later job, with a glob as `artifact`.'
  )
}
