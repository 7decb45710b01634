// How often the trend blames a harmless merge, and finds a slow one, five runs later, on real benchmark histories.
// Build first. Usage: node bench/trend.mjs FOLDER...
import { trend } from '../dist/index.js'
import { meanShare, percent, range, readHistories, sampled } from './histories.mjs'
import * as bench from './measure.mjs'

const RUNS = { before: 30, after: 5 }
/** Recall is measured on at most this many trials of a history. */
const RECALL_TRIALS = 40
const FACTORS = [1.1, 1.25, 1.5]

/** The cases whose regression is placed within one run of the merge, which makes the target `factor` times slower. */
function blamed({ times, run, cases, target }, factor) {
  const runAt = (step) => ({
    deltagate: 1,
    cases: cases.flatMap((index) => {
      const seconds = times[run + step][index] * (step >= 0 && index === target ? factor : 1)
      const metrics = [{ name: 'time', unit: 's', better: 'lower', samples: [seconds] }]
      return seconds > 0 ? { id: String(index), metrics } : []
    }),
  })
  const measured = (steps) => steps.map(runAt).filter((each) => each.cases.length > 0)
  const before = measured(range(-RUNS.before, 0))
  const { changes } = trend({ runs: [...before, ...measured(range(0, RUNS.after))] })
  return changes
    .filter((change) => change.outcome === 'regressed' && Math.abs(change.run - before.length) <= 1)
    .map((change) => change.case)
}

const histories = readHistories(process.argv.slice(2))
const falseAlarms = meanShare(histories, (trial) => blamed(trial, 1).length > 0)
const recall = FACTORS.map((factor) =>
  meanShare(sampled(histories, RECALL_TRIALS), (trial) => blamed(trial, factor).includes(String(trial.target))),
)
console.log()
bench.printHead(['Harmless merges blamed', 'One case +10%', '+25%', '+50%'])
bench.printRow([percent(falseAlarms), ...recall.map((share) => percent(share, 0))])
