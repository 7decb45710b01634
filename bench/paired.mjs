// False alarms of the loop of rounds on simulated machines: over a whole command, and case by case as a harness is driven.
// Build first. Usage: node bench/paired.mjs [TRIALS]
import { fileURLToPath } from 'node:url'
import { build } from 'esbuild'
import { comparePaired } from '../dist/index.js'
import * as bench from './measure.mjs'

const TRIALS = Number(process.argv[2] ?? 1000)
const CASES = 10
const random = bench.seededRandom()

const entryPoints = [fileURLToPath(new URL('../test/measure/machine.js', import.meta.url))]
const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', platform: 'node', write: false })
const { harmless, NOISE, simulate } = await import(
  `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
)

function ofCommand(noise, rounds) {
  const side = (ids) => ({
    deltagate: 1,
    cases: ids.map((id) => ({ id, metrics: [{ name: 'time', unit: 's', samples: [noise(random)] }] })),
  })
  const round = ({ cases = Object.keys(harmless(CASES)) }) => ({ baseline: side(cases), current: side(cases) })
  return comparePaired({ round, rounds, seed: random() })
}

const driven = async (noise, options, cases = harmless(CASES)) =>
  (await simulate(cases, { random, noise, ...options })).report

const COLUMNS = {
  'Command, 5 rounds': (noise) => ofCommand(noise, 5),
  'Command, 30 rounds': (noise) => ofCommand(noise, 30),
  Driven: (noise) => driven(noise, {}),
  'Driven, in turns': (noise) => driven(noise, { pairing: 'turns' }),
  'Driven, cut short': (noise) => driven(noise, { limitMs: 1000 + 5000 * random() }),
  'Driven, 10% caught': (noise) => driven(noise, {}, { ...harmless(CASES - 1), slow: { slower: 1.1 } }),
}

bench.printHead(['Noise', ...Object.keys(COLUMNS)])
for (const [name, noise] of Object.entries(NOISE)) {
  const cells = []
  for (const judge of Object.values(COLUMNS)) {
    let failed = 0
    for (let i = 0; i < TRIALS; i++) failed += Number((await judge(noise)).verdict === 'fail')
    cells.push(`${((100 * failed) / TRIALS).toFixed(1)}%`)
  }
  bench.printRow([name, ...cells])
}
