// Result files to put in artifacts.
export const RESULTS = 'deltagate-results'

/** A native run. Each case is its time in seconds, its samples, or its fields. */
export function nativeRun(cases) {
  const fieldsOf = (value) =>
    typeof value === 'number' || Array.isArray(value)
      ? { metrics: [{ name: 'time', unit: 's', samples: [value].flat() }] }
      : value
  return { deltagate: 1, cases: Object.entries(cases).map(([id, value]) => ({ id, ...fieldsOf(value) })) }
}

export const filesOf = (cases) => ({ 'results.json': nativeRun(cases) })

/** The usual cases with these changes. */
export const suite = (changes) => ({ load: 0.5, query: 2, save: 1.25, sort: 8, ...changes })

/** One artifact that holds the usual cases with these changes. */
export const measured = (changes, name = RESULTS) => ({ [name]: filesOf(suite(changes)) })

/** Slow enough to fail with no history. */
export const TRIPLED = { query: 6 }
/** Fails only once noise has been learned. */
export const A_THIRD_SLOWER = { query: 2.66 }

/** The usual cases, each moved by less than 1% in a way that depends on `seed` alone. */
export function jittered(seed, cases = suite()) {
  const wobble = (index) => 1 + 0.004 * Math.sin(seed * 12.9 + index * 78.2)
  return Object.fromEntries(Object.entries(cases).map(([id, seconds], index) => [id, seconds * wobble(index)]))
}
