import { DeltagateError } from '../model/error.ts'

/**
 * Why a request failed. Another try may cure `transient`, and also `garbled`, a download that does not match its
 * digest. `absent` is a 404 or 410, and `conflict` is a name that is already taken.
 */
export type FailureKind = 'transient' | 'garbled' | 'permission' | 'absent' | 'conflict' | 'refused'

/** A request to GitHub that did not succeed. */
export class GitHubError extends DeltagateError {
  readonly kind: FailureKind
  /** How long GitHub asked us to wait. */
  readonly waitMs: number

  constructor(kind: FailureKind, message: string, waitMs = 0) {
    super(message)
    this.kind = kind
    this.waitMs = waitMs
  }
}

export function failedAs(error: unknown, kind: FailureKind): error is GitHubError {
  return error instanceof GitHubError && error.kind === kind
}

/** Undefined when GitHub says that the thing does not exist. Every other failure is still thrown. */
export async function unlessAbsent<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request
  } catch (error) {
    if (failedAs(error, 'absent')) return undefined
    throw error
  }
}
