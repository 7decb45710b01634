// False alarms and recall of the noise model on real benchmark histories. docs/internals/noise.md gives the method and sources.
// Build first. Usage: node bench/noise.mjs FOLDER...
import { compare } from '../dist/index.js'
import { meanShare, percent, range, readHistories, sampled } from './histories.mjs'
import * as bench from './measure.mjs'

const LENGTHS = [3, 5, 10, 30, 100]
/** In percent, highest first. */
const RATES = [10, 5, 2, 1]
/** Recall is measured on at most this many trials of a history, evenly spaced. */
const RECALL_TRIALS = 40
/** In percent. */
const FIXED_LIMITS = [10, 50, 100]
const MATRIX = { legs: [4, 8], lengths: [3, 5, 10, 30], draws: 1000 }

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
  const histories = sampled(all, RECALL_TRIALS)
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

/** For contrast: fail when any case is slower than in the run before by more than a fixed limit. */
function printFixedLimits(all) {
  const ratio = ({ times, run }, index) => times[run][index] / times[run - 1][index]
  bench.printHead(['Fixed limit', 'False alarms', 'One case +10%', '+25%', '+50%'])
  for (const limit of FIXED_LIMITS) {
    const isOver = (trial, index, factor = 1) => factor * ratio(trial, index) > 1 + limit / 100
    const falseAlarms = meanShare(all, (trial) => trial.cases.some((index) => isOver(trial, index)))
    const recall = [1.1, 1.25, 1.5].map((factor) =>
      meanShare(sampled(all, RECALL_TRIALS), (trial) => isOver(trial, trial.target, factor)),
    )
    bench.printRow([`${limit}%`, percent(falseAlarms), ...recall.map((share) => percent(share, 0))])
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

const histories = readHistories(process.argv.slice(2))
for (const print of [printFixedLimits, printFalseAlarms, printRecall, printMatrices]) {
  console.log()
  print(histories)
}
