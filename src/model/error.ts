/** A fault in what the user gave us. Its message names the cause and the cure, and is shown without a stack trace. */
export class DeltagateError extends Error {
  override name = 'DeltagateError'
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

/** The files parse, but the given or inferred mapping finds no cases in them. */
export class LayoutError extends DeltagateError {
  override name = 'LayoutError'
}
