import { DeltagateError } from '../model/error.ts'
import { count } from '../words/numbers.ts'

const MEGABYTE = 1e6

/** The limits on what is read. docs/internals/formats.md states the same figures. */
export const LIMITS = {
  /** One file, after decompression. A JavaScript string cannot be much longer. */
  fileBytes: 500 * MEGABYTE,
  /** The YAML parser needs over ten times a file's size in memory. */
  yamlBytes: 200 * MEGABYTE,
  yamlAliasedValues: 1_000_000,
  depth: 100,
  cases: 1_000_000,
  files: 100_000,
} as const

export function tooLarge(path: string, limit: number = LIMITS.fileBytes, cure = 'Split it up'): DeltagateError {
  return new DeltagateError(`${path} is over the limit of ${limit / MEGABYTE} MB. ${cure}, or leave it out.`)
}

export function tooDeep(path: string): DeltagateError {
  return new DeltagateError(`${path} is nested more than ${LIMITS.depth} levels deep. Flatten it, or leave it out.`)
}

/** Refuses data that would overflow the stack of whatever walks it. */
export function checkDepth(value: unknown, path: string, depth = 1): void {
  if (typeof value !== 'object' || value === null) return
  if (depth > LIMITS.depth) throw tooDeep(path)
  if (Array.isArray(value)) for (const child of value) checkDepth(child, path, depth + 1)
  else for (const key in value) checkDepth(value[key as keyof object], path, depth + 1)
}

export function checkCaseCount(cases: number, source: string): void {
  if (cases <= LIMITS.cases) return
  const limit = count(LIMITS.cases, 'case')
  throw new DeltagateError(`${source}: ${count(cases, 'case')} is over the limit of ${limit}. Compare them in parts.`)
}
