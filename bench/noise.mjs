// False alarms and recall of the noise model on real benchmark histories. docs/noise.md gives the method and sources.
// Build first. Usage: node bench/noise.mjs FOLDER...
// A folder holds github-action-benchmark's data files (*.js), or histories that were converted already (*.json).
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { mean, median } from 'simple-statistics'
import { compare } from '../dist/index.js'
import * as bench from './measure.mjs'

const LENGTHS = [3, 5, 10, 30, 100]
/** In percent, highest first. */
const RATES = [10, 5, 2, 1]
/** Recall is measured on at most this many trials of a history, evenly spaced. */
const RECALL_TRIALS = 40
const MATRIX = { legs: [4, 8], lengths: [3, 5, 10, 30], draws: 1000 }
/** What is kept of a data file: its latest runs, and the first cases that have enough values. */
const KEPT = { runs: 200, cases: 250, fewestValues: 50 }
/** A trial has `before` runs before it. Hindsight looks at `around` runs on each side, and needs `fewest` values. */
const HINDSIGHT = { before: 30, around: 10, fewest: 8, shift: 0.02, oneSided: 0.85, fewestCases: 4 }
const SECONDS = { ns: 1e-9, us: 1e-6, µs: 1e-6, ms: 1e-3, s: 1, seconds: 1 }

const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i)
const known = (values) => values.filter(Number.isFinite)
const percent = (share, digits = 1) => (Number.isNaN(share) ? '' : (100 * share).toFixed(digits))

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

/**
 * The report on some trials, as the legs of one comparison. `slowdown(trial, index, step)` is the factor on a case in
 * the run that is `step` after the judged one. With `again`, the next run is the second measurement, if one is advised.
 */
function judge(legs, { length, rate = 2, again = false, slowdown = () => 1 }) {
  const runAt = (step) => ({
    deltagate: 1,
    cases: legs.flatMap((trial, leg) =>
      trial.cases.flatMap((index) => {
        const seconds = trial.times[trial.run + step][index] * slowdown(trial, index, step)
        const metrics = [{ name: 'time', unit: 's', better: 'lower', samples: [seconds] }]
        return seconds > 0 ? { id: String(index), variant: `leg-${leg}`, metrics } : []
      }),
    ),
  })
  const config = { 'false-alarm-rate': `${rate}%` }
  const history = range(-length, -1)
    .map(runAt)
    .filter(({ cases }) => cases.length > 0)
  const input = { history, baseline: runAt(-1), current: runAt(0), config }
  const report = compare(input)
  return again && report.remeasureAdvised ? compare({ ...input, remeasured: [runAt(1)] }) : report
}

const fails = (legs, options) => judge(legs, options).verdict === 'fail'
const blames = ({ rows }, ids) =>
  rows.some((row) => row.outcome === 'regressed' && row.variant === 'leg-0' && ids.map(String).includes(row.case))

/** Whether the first leg's target is caught when `factor` times slower in the change, and in the `earlier` step. */
const oneCase = (factor, earlier) => (legs, options) => {
  const isSlow = (trial, index, step) => trial === legs[0] && index === trial.target && (step >= 0 || step === earlier)
  return blames(judge(legs, { ...options, slowdown: (...at) => (isSlow(...at) ? factor : 1) }), [legs[0].target])
}

const manyCases = (share, factor) => (legs, options) => {
  const { cases, target } = legs[0]
  const size = Math.max(2, Math.ceil(share * cases.length))
  const group = [...cases, ...cases].slice(cases.indexOf(target)).slice(0, size)
  const slowdown = (_, index, step) => (step >= 0 && group.includes(index) ? factor : 1)
  return blames(judge(legs, { ...options, slowdown }), [...group, '*'])
}

const SLOWDOWNS = {
  'One case +10%': oneCase(1.1),
  '+25%': oneCase(1.25),
  '+50%': oneCase(1.5),
  'A quarter +25%': manyCases(0.25, 1.25),
  'All +50%': manyCases(1, 1.5),
  'Reverted 3x, again': oneCase(3, -2),
}

/** The mean, over the histories that have any trials, of the share of trials in which something happens. */
function meanShare(histories, happens) {
  const shares = histories.filter((trials) => trials.length > 0).map((trials) => mean(trials.map(happens).map(Number)))
  return shares.length > 0 ? mean(shares) : NaN
}

/** The lowest of the rates at which a harmless change fails, or Infinity. What passes at one rate passes at a lower. */
function lowestFailingRate(trial, length) {
  const passing = RATES.findIndex((rate) => !fails([trial], { length, rate }))
  return passing < 0 ? RATES.at(-1) : (RATES[passing - 1] ?? Infinity)
}

function printFalseAlarms(all) {
  const rates = RATES.toReversed()
  bench.printHead(['Runs of history', ...rates.map((rate) => `${rate}%`), '2%, measuring again', 'Advised to'])
  for (const length of LENGTHS) {
    const histories = all.map((trials) => trials.filter(({ run }) => run >= length))
    const lowest = histories.map((trials) => trials.map((trial) => lowestFailingRate(trial, length)))
    const advised = histories.map((trials) =>
      trials.map((trial) => judge([trial], { length }).remeasureAdvised && trial),
    )
    const shares = [
      ...rates.map((rate) => meanShare(lowest, (failing) => failing <= rate)),
      meanShare(advised, (trial) => trial && fails([trial], { length, again: true })),
      meanShare(advised, Boolean),
    ]
    bench.printRow([length, ...shares.map((share) => percent(share))])
  }
}

function printRecall(all) {
  const histories = all.map((trials) => trials.filter((_, i) => i % Math.ceil(trials.length / RECALL_TRIALS) === 0))
  const settings = {
    '3 runs': { length: 3 },
    '5 runs': { length: 5 },
    '10 runs': { length: 10 },
    '30 runs': { length: 30 },
    '30 runs, at 5%': { length: 30, rate: 5 },
    '30 runs, measuring again': { length: 30, again: true },
  }
  bench.printHead(['History', ...Object.keys(SLOWDOWNS)])
  for (const [name, options] of Object.entries(settings)) {
    const shares = Object.values(SLOWDOWNS).map((caught) => meanShare(histories, (trial) => caught([trial], options)))
    bench.printRow([name, ...shares.map((share) => percent(share, 0))])
  }
}

/** Each leg is a random trial of a random history. Recall is measured on a quarter of the draws. */
function printMatrices(histories) {
  const random = bench.seededRandom()
  const pick = (items) => items[Math.floor(random() * items.length)]
  const titles = [...MATRIX.lengths.map((length) => `${length} runs`), 'One case of one leg +50%', 'Measuring again']
  bench.printHead(['Legs', ...titles])
  for (const size of MATRIX.legs) {
    const draws = range(0, MATRIX.draws).map(() => range(0, size).map(() => ({ ...pick(pick(histories)) })))
    const falseAlarms = MATRIX.lengths.map((length) => percent(meanShare([draws], (legs) => fails(legs, { length }))))
    const recall = [false, true].map((again) =>
      meanShare([draws.slice(0, MATRIX.draws / 4)], (legs) => SLOWDOWNS['+50%'](legs, { length: 30, again })),
    )
    bench.printRow([size, ...falseAlarms, ...recall.map((share) => percent(share, 0))])
  }
}

const paths = process.argv.slice(2).flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
const histories = paths
  .filter((path) => /\.js(on)?$/.test(path))
  .map(readHistory)
  .filter((history) => history?.trials.length > 0)
  .map(({ times, trials }) => trials.map((trial) => ({ ...trial, times })))
if (histories.length === 0) throw new Error('No history has a trial. Usage: node bench/noise.mjs FOLDER...')

console.log(`${histories.length} histories, ${histories.flat().length} trials. All figures are percentages.`)
for (const print of [printFalseAlarms, printRecall, printMatrices]) {
  console.log()
  print(histories)
}
