// What the stored formats have in common.
import { DeltagateError } from '../model/error.ts'
import type { PackedLeg, Shape } from './packed.ts'

/** The file is sound, and a later release can read it. */
export class NewerVersionError extends DeltagateError {}

/** JSON whose `deltagate` is no later than `version`. */
export function parseVersioned(text: string, version: number, path: string): unknown {
  let value: { deltagate?: unknown } | null
  try {
    value = JSON.parse(text) as typeof value
  } catch {
    throw new DeltagateError(`${path} is not JSON`)
  }
  if (typeof value?.deltagate === 'number' && value.deltagate > version) {
    throw new NewerVersionError(`${path} is in version ${value.deltagate} of the format, which needs a newer deltagate`)
  }
  return value
}

/** Each distinct shape of the legs once, in the order of first use. */
export class ShapeTable {
  readonly shapes: Shape[] = []
  readonly #indexes = new Map<Shape, number>()

  constructor(legs: PackedLeg[]) {
    const byText = new Map<string, number>()
    for (const leg of legs) {
      // Runs share most of their shapes, so few need to be turned into text.
      for (const shape of leg.shapes.filter((each) => !this.#indexes.has(each))) {
        const text = JSON.stringify(shape)
        if (!byText.has(text)) byText.set(text, this.shapes.push(shape) - 1)
        this.#indexes.set(shape, byText.get(text)!)
      }
    }
  }

  indexOf(shape: Shape): number {
    return this.#indexes.get(shape)!
  }
}
