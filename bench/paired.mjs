// The false-alarm rate of comparePaired, where noise is far wider than the threshold. Build first.
// Usage: node bench/paired.mjs [TRIALS]
import { comparePaired } from '../dist/index.js'
import * as bench from './measure.mjs'

const TRIALS = Number(process.argv[2] ?? 1000)
const IDS = Array.from({ length: 10 }, (_, i) => `case${i}`)
const random = bench.seededRandom()

const NOISE = {
  'Even, from 1 to 2 times': () => 1 + random(),
  'Two speeds, 50% apart': () => (random() < 0.5 ? 1 : 1.5) + 0.05 * random(),
  'Spikes, adding 40% on average': () => 1 - 0.4 * Math.log(1 - random()),
}

async function failedPercent(noise, rounds) {
  const side = (ids) => ({
    deltagate: 1,
    cases: ids.map((id) => ({ id, metrics: [{ name: 'time', unit: 's', samples: [noise()] }] })),
  })
  const round = ({ cases = IDS }) => ({ baseline: side(cases), current: side(cases) })
  let failed = 0
  for (let seed = 0; seed < TRIALS; seed++)
    failed += Number((await comparePaired({ round, rounds, seed })).verdict === 'fail')
  return `${((100 * failed) / TRIALS).toFixed(1)}%`
}

bench.printHead(['Noise', '5 rounds', '10 rounds', '30 rounds'])
for (const [name, noise] of Object.entries(NOISE)) {
  bench.printRow([name, await failedPercent(noise, 5), await failedPercent(noise, 10), await failedPercent(noise, 30)])
}
