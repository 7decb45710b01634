import { DeltagateError } from '../model/error.ts'
import type { Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { quote } from '../model/validate.ts'
import type { Reading } from './types.ts'

/** The two arms that `arms`, or else the file itself, says to compare. Undefined when neither says. */
export function sidesOf(reading: Reading, settings: Settings): { baseline: Run; current: Run } | undefined {
  const names = settings.arms ?? reading.sides
  if (!names) return undefined
  const [baseline, current] = names.map((name) => {
    const run =
      reading.arms.get(name) ?? [...reading.arms].find(([arm]) => arm.toLowerCase() === name.toLowerCase())?.[1]
    if (run) return run
    throw new DeltagateError(`${fileNames(reading)} has no arm named ${quote(name)}. ${armsAdvice(reading)}`)
  })
  return { baseline: baseline!, current: current! }
}

/** Says which arms there are to choose from. */
export function armsAdvice({ arms }: Reading): string {
  const names = [...arms.keys()]
  if (names.length === 0) return 'It has no arms: name the field that holds them under arm in a mapping.'
  if (names.length === 1) return `Its only arm is ${names[0]}: measure the other one too.`
  return `Its arms are ${names.join(', ')}: choose two with arms, the baseline first, such as ${names[0]},${names[1]}.`
}

function fileNames({ files }: Reading): string {
  return files.length === 1 ? files[0]!.path : 'The results'
}
