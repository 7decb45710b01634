// `DELTAGATE_FILTER`: a regular expression for some cases, as their harness names them. It may match more.

export const EVERY_CASE = '.'
/** Longer than this, it may not fit on a command line. */
const LONGEST = 8000

/** Go's `-bench` takes a pattern for each level of a name, so a whole function is selected. */
const goFunction = (id: string): string | undefined => id.split('/').find((part) => part.startsWith('Benchmark'))

/** By format. Other harnesses know a case by its id. */
const NAMES: Record<string, { of: (id: string) => string | undefined; isWhole: boolean }> = {
  'go-bench': { of: goFunction, isWhole: true },
  'go-test-json': { of: goFunction, isWhole: true },
  'google-benchmark': { of: (id) => id, isWhole: true },
  'pytest-benchmark': { of: (id) => id.split('::').at(-1), isWhole: false },
  // Vitest 5 selects the test that a benchmark is in.
  jest: { of: (id) => id.split('/').at(-2), isWhole: false },
  'vitest-bench': { of: (id) => id.split('/').at(-1), isWhole: false },
}

export function filterFor(ids: string[], format: string): string {
  const { of, isWhole } = NAMES[format] ?? { of: (id: string) => id, isWhole: false }
  const names = new Set(ids.map(of))
  if (names.has(undefined)) return EVERY_CASE
  const any = Array.from(names, (name) => name!.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|')
  if (any.length > LONGEST) return EVERY_CASE
  return isWhole ? `^(${any})$` : any
}
