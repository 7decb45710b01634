// How often the test on samples fails a harmless change, and catches a slowdown, in simulated suites of 20 cases.
// Usage: node bench/samples.mjs. Build first.
import { compare } from '../dist/index.js'
import { printHead, printRow, seededRandom } from './measure.mjs'

const CASES = 20
const TRIALS = 2000
const SAMPLES = [3, 5, 10, 30]

const random = seededRandom()
const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random())
const logNormal = (size) => () => Math.exp(size * normal())

const SCENARIOS = [
  ['Harmless; 15% noise', logNormal(0.15), 1],
  ['Harmless; skewed', () => 1 - 0.3 * Math.log(random()), 1],
  ['Harmless; two modes 25% apart', () => (random() < 0.5 ? 100 : 125) + random(), 1],
  ['Harmless; a fifth 60% slower', () => (random() < 0.8 ? 100 : 160) + random(), 1],
  ['Harmless; only 3, 4 or 5 ticks', () => 3 + Math.floor(3 * random()), 1],
  ['One case 20% slower; 3% noise', logNormal(0.03), 1.2],
  ['One case 50% slower; 10% noise', logNormal(0.1), 1.5],
]

function suite(samples, draw, slowdown) {
  const cases = Array.from({ length: CASES }, (_, i) => ({
    id: `case ${i}`,
    metrics: [{ name: 'time', unit: 's', samples: Array.from({ length: samples }, () => draw() * (i ? 1 : slowdown)) }],
  }))
  return { deltagate: 1, cases }
}

/** In percent. A slowdown counts as caught only if its own case fails. */
function failureRate(samples, draw, slowdown) {
  let failures = 0
  for (let trial = 0; trial < TRIALS; trial++) {
    const { rows } = compare({ baseline: suite(samples, draw, 1), current: suite(samples, draw, slowdown) })
    if (rows.some((row) => row.blocking && (slowdown === 1 || row.case === 'case 0'))) failures++
  }
  return (100 * failures) / TRIALS
}

printHead(['Samples a side', ...SAMPLES])
for (const [title, draw, slowdown] of SCENARIOS) {
  printRow([title, ...SAMPLES.map((samples) => `${failureRate(samples, draw, slowdown).toFixed(1)}%`)])
}
