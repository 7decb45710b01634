// Real benchmark histories as trials, for bench/noise.mjs and bench/trend.mjs. docs/internals/noise.md gives the method.
// A folder holds github-action-benchmark's data files (*.js), or histories that were converted already (*.json).
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { mean, median } from 'simple-statistics'
import * as bench from './measure.mjs'

/** What is kept of a data file: its latest runs, and the first cases that have enough values. */
const KEPT = { runs: 200, cases: 250, fewestValues: 50 }
/** A trial has `before` runs before it. Hindsight looks at `around` runs on each side, and needs `fewest` values. */
const HINDSIGHT = { before: 30, around: 10, fewest: 8, shift: 0.02, oneSided: 0.85, fewestCases: 4 }
const SECONDS = { ns: 1e-9, us: 1e-6, µs: 1e-6, ms: 1e-3, s: 1, seconds: 1 }

export const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i)
export const percent = (share, digits = 1) => (Number.isNaN(share) ? '' : (100 * share).toFixed(digits))
const known = (values) => values.filter(Number.isFinite)

/** The trials of each history in these folders. A trial is `{ times, run, cases, target }`. */
export function readHistories(folders) {
  const histories = folders
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => /\.js(on)?$/.test(path))
    .map(readHistory)
    .filter((history) => history?.trials.length > 0)
    .map(({ times, trials }) => trials.map((trial) => ({ ...trial, times })))
  if (histories.length === 0) throw new Error('No history has a trial. Name a folder of data.js files.')
  console.log(`${histories.length} histories, ${histories.flat().length} trials. All figures are percentages.`)
  return histories
}

/** At most `most` trials of each history, evenly spaced. */
export function sampled(histories, most) {
  return histories.map((trials) => trials.filter((_, i) => i % Math.ceil(trials.length / most) === 0))
}

/** The mean, over the histories that have any trials, of the share of trials in which something happens. */
export function meanShare(histories, happens) {
  const shares = histories.filter((trials) => trials.length > 0).map((trials) => mean(trials.map(happens).map(Number)))
  return shares.length > 0 ? mean(shares) : NaN
}

/** A history is `{ times, trials }`: seconds by run and case, with NaN for a gap, and the runs to judge. */
function readHistory(path) {
  const text = readFileSync(path, 'utf8')
  const data = JSON.parse(text.slice(text.indexOf('{'), text.lastIndexOf('}') + 1))
  if (data.entries) {
    const suites = Object.values(data.entries).map(timesOfEntries)
    const histories = suites.map((times) => ({ times, trials: trialsOf(times) }))
    return histories.toSorted((a, b) => b.trials.length - a.trials.length)[0]
  }
  const times = data.runs.map(({ values }) => values.map((value, i) => secondsOf(value, data.cases[i].unit)))
  const all = [...data.cases.keys()]
  const trialOf = ({ run, skip, inject }) => ({ run, cases: all.filter((i) => !skip.includes(i)), target: inject })
  return { times, trials: data.trials.map(trialOf) }
}

/** A rate becomes the time of one operation. Anything that is no timing becomes a gap. */
function secondsOf(value, unit) {
  if (!(value > 0)) return NaN
  const [top, bottom] = String(unit).split(/\s/)[0].split('/')
  return /^(ops|iter)$/.test(top) ? (SECONDS[bottom] ?? 1) / value : value * SECONDS[top]
}

function timesOfEntries(entries) {
  const runs = entries
    .filter(({ commit }) => !commit?.url?.includes('/pull/'))
    .slice(-KEPT.runs)
    .map(({ benches }) =>
      benches.map(({ name, value, unit }) => [name.replace(/ - ns\/op$/, ''), secondsOf(value, unit)]),
    )
    .map((pairs) => new Map(pairs.filter(([, seconds]) => seconds > 0)))
  const names = [...new Set(runs.flatMap((run) => [...run.keys()]))]
    .filter((name) => runs.filter((run) => run.has(name)).length >= KEPT.fewestValues)
    .slice(0, KEPT.cases)
  return runs.map((run) => names.map((name) => run.get(name) ?? NaN))
}

/** The runs, and their cases, around which hindsight shows no lasting shift. The judged run's values play no part. */
function trialsOf(times) {
  const { before, around, fewest, fewestCases } = HINDSIGHT
  const random = bench.seededRandom()
  return range(before, Math.max(before, times.length - around)).flatMap((run) => {
    const rows = [...times.slice(run - around, run), ...times.slice(run + 1, run + 1 + around)]
    const logsOf = (i) => rows.map((row) => Math.log(row[i]))
    const sidesOf = (logs) => [known(logs.slice(0, around)), known(logs.slice(around))]
    const measured = [...times[run].keys()].filter(
      (i) => times[run][i] > 0 && times[run - 1][i] > 0 && sidesOf(logsOf(i)).every((side) => side.length >= fewest),
    )
    const centred = measured.map(logsOf).map((logs) => logs.map((log) => log - median(known(logs))))
    const speeds = rows.map((_, at) => known(centred.map((logs) => logs[at]))).map((all) => all.length && median(all))
    const cases = measured.filter((_, place) =>
      [centred[place], centred[place].map((log, at) => log - speeds[at])].every((logs) => !shifted(...sidesOf(logs))),
    )
    if (cases.length < Math.max(fewestCases, measured.length / 2)) return []
    return { run, cases, target: cases[Math.floor(random() * cases.length)] }
  })
}

function shifted(earlier, later) {
  const { shift, oneSided } = HINDSIGHT
  const balance = mean(later.flatMap((after) => earlier.map((before) => Math.sign(after - before))))
  if (Math.abs(balance) >= 2 * oneSided - 1 && Math.abs(median(later) - median(earlier)) >= shift) return true
  const next = later.slice(0, 3)
  return Math.min(...next) >= Math.max(...earlier) + shift || Math.max(...next) <= Math.min(...earlier) - shift
}
