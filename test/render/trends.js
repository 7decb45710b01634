// Trends for the tests of what shows them.
import { trend } from '../../src/index.ts'
import { run, steadyRuns } from '../support/runs.js'

export const REPOSITORY = 'https://hub.localhost/example/project'
export const commitOf = (i) => String(i).padStart(7, 'a').padEnd(40, '0')
const aboutRun = (i) => ({ commit: commitOf(i), time: new Date(Date.UTC(2030, 0, 1 + i)).toISOString() })

/** Sixty runs on two kinds of machine, in which `first` slows in run 40. */
export function history(first = 'io/read', others = ['io/write', 'net/dial', 'net/close']) {
  const suite = Object.fromEntries([first, ...others].map((id, i) => [id, i + 1]))
  const runs = steadyRuns(suite, 60).map((cases, i) => {
    const timings = Object.entries(cases).map(([id, time]) => [
      id,
      time * (i % 3 ? 1 : 1.4) * (id === first && i >= 40 ? 1.25 : 1),
    ])
    return run(Object.fromEntries(timings), { ...aboutRun(i), environment: { cpu: i % 3 ? 'Swift' : 'Plod' } })
  })
  return trend({ runs })
}

/** A trend that nothing was searched for, from `{ id: seconds in each run | metric fields }`. A run is a day of 2030. */
export function trendOfValues(cases, more = {}) {
  const timing = { metric: 'time', unit: 's', better: 'lower', timing: true, machine: 0, firstRun: 0 }
  const metrics = Object.entries(cases).map(([id, each]) => ({
    case: id,
    ...timing,
    ...(Array.isArray(each) ? { values: each } : each),
  }))
  const length = Math.max(...metrics.map(({ firstRun, values }) => firstRun + values.length))
  const runs = Array.from({ length }, (_, i) => ({ name: commitOf(i), ...aboutRun(i) }))
  const found = { changes: [], machineChanges: [], hardware: [], machines: [runs.map(() => null)] }
  return { deltagate: 1, runs, metrics, ...found, warnings: [], notes: [], ...more }
}

/** A time that doubles, surely in run `at`. */
export function change(id, at, more = {}) {
  const onset = { run: at, commit: commitOf(at), lastBefore: at - 1, firstAfter: at, runsSince: 10 }
  const size = { outcome: 'regressed', changePercent: 100, baseline: 1, current: 2 }
  return { case: id, metric: 'time', unit: 's', better: 'lower', ...onset, ...size, ...more }
}
