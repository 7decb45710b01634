import type { Environment } from './run.ts'

/** The first key that both environments record with different values. Unknown hardware is not different hardware. */
export function differingKey(a: Environment | undefined, b: Environment | undefined): string | undefined {
  if (!a || !b || a === b) return undefined
  return Object.keys(a).find((key) => Object.hasOwn(b, key) && differ(a[key], b[key]))
}

function differ(a: unknown, b: unknown): boolean {
  if (a === null || b === null || a === undefined || b === undefined) return false
  if (typeof a !== 'object' || typeof b !== 'object') return a !== b
  if (Array.isArray(a) || Array.isArray(b)) return JSON.stringify(a) !== JSON.stringify(b)
  return differingKey(a as Environment, b as Environment) !== undefined
}
