// github-action-benchmark's data, as that action stores it.

const START = Date.UTC(2021, 4, 1)
const DAY = 86_400_000

/** One run. `day` also makes the commit's id, unless that is given. */
export function entry(day, benches, { tool = 'go', commit = String(day).padStart(40, 'c'), path = 'commit' } = {}) {
  return {
    commit: { id: commit, url: `https://hub.localhost/o/r/${path}/${commit}` },
    date: START + day * DAY,
    tool,
    benches,
  }
}

/** `suites` is a list of runs, or such lists by name. */
export function dataJs(suites) {
  const entries = Array.isArray(suites) ? { Benchmark: suites } : suites
  return `window.BENCHMARK_DATA = ${JSON.stringify({ lastUpdate: START, repoUrl: '', entries }, null, 2)}`
}

/** From `{ name: seconds }`, as a custom tool gives them. */
export const timings = (cases) => Object.entries(cases).map(([name, value]) => ({ name, value, unit: 's' }))
