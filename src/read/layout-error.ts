import { DeltagateError } from '../model/error.ts'

/** The files parse, but the given or inferred mapping finds no cases in them. */
export class LayoutError extends DeltagateError {
  override name = 'LayoutError'
}
