// A baseline inside the results themselves: one arm is compared with another.
import { Packer } from '../history/packed.ts'
import { DeltagateError } from '../model/error.ts'
import type { Run } from '../model/run.ts'
import { quote } from '../model/validate.ts'
import { armsToCompare } from '../read/reader.ts'
import type { BaselineSource } from './source.ts'
import type { Suite } from './suite.ts'

/** Undefined when neither the settings nor the files name two arms. */
export function armsSource(suite: Suite): BaselineSource | undefined {
  const legs = Array.from(suite.readings, ([name, reading]) => ({
    name,
    sides: armsToCompare(reading, suite.settings),
  }))
  const oneSided = legs.filter(({ sides }) => !sides)
  if (oneSided.length === legs.length) return undefined
  if (oneSided[0]) {
    const cure = 'Compare the two kinds in separate steps.'
    throw new DeltagateError(`${quote(oneSided[0].name)} holds one side, while other artifacts hold both. ${cure}`)
  }
  const side = (which: 'baseline' | 'current'): Run =>
    suite.join(legs.map(({ name, sides }) => ({ name, run: sides![which] })))
  const baseline = { run: side('baseline'), sameMachine: true }
  // Only a summary of the current arm is stored, since one arm cannot be the baseline of a step that compares whole
  // runs.
  const currentLegs = legs.map(({ name, sides }) =>
    new Packer().summarize({ name, run: sides!.current }, suite.readWith()),
  )
  return { find: async () => ({ current: side('current'), currentLegs, baseline }) }
}
