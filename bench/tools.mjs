// `deltagate run` with each real harness at its defaults, on a harmless change and on one that gives every third case more work.
// Build first. Usage: node bench/tools.mjs [--percent 10] [--threshold 5%] [--busy] [HARNESS...]
// --busy keeps four other processes at work half of the time. A harness that is not installed is passed over, and named.
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { parseArgs } from 'node:util'
import * as bench from './measure.mjs'
import { PROJECTS } from './tool-projects.mjs'

const NEIGHBOUR = `(function burst() {
  for (const end = Date.now() + 300 * Math.random(); Date.now() < end; ) new Uint8Array(1 << 20).reverse()
  setTimeout(burst, 300 * Math.random())
})()`

const options = { percent: { type: 'string', default: '10' }, threshold: { type: 'string' }, busy: { type: 'boolean' } }
const { values, positionals } = parseArgs({ options, allowPositionals: true })
const isSlowed = (i) => i % 3 === 1
const timingsOf = ({ rows }) => rows.filter(({ metric }) => metric === 'time')
const blamed = (rows) => rows.filter(({ outcome }) => outcome === 'regressed').length

function seconds(work) {
  const started = performance.now()
  return [work(), (performance.now() - started) / 1000]
}

function trial(folder, { cases, files, run, setup }) {
  const sh = (script) => execFileSync('bash', ['-c', script], { cwd: folder, stdio: 'pipe', maxBuffer: Infinity })
  const write = (percentOf) => {
    for (const [path, text] of Object.entries(files(Array.from({ length: cases }, (_, i) => percentOf(i))))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      writeFileSync(join(folder, path), text)
    }
  }
  write(() => 100)
  sh('git init --quiet && git add . && git -c user.name=bench -c user.email= commit --quiet --message Base')
  writeFileSync(join(folder, 'NOTES'), 'A harmless change.')
  const [, setUp] = seconds(() => sh(setup ?? ':'))
  const [, plain] = seconds(() => sh(run))
  const harmless = measure(folder, run, setup)
  write((i) => 100 + (isSlowed(i) ? Number(values.percent) : 0))
  const slow = measure(folder, run, setup)

  // A plain run would have set up one of the two sides too.
  const plainRuns = ({ took }) => ((took - setUp) / plain).toFixed(2)
  const wasSlowed = (row) => isSlowed(Number(/case(\d+)_/.exec(row.case)[1]))
  const slowed = timingsOf(slow).filter(wasSlowed)
  const decided = (each) => timingsOf(each).filter(({ unchecked }) => !unchecked).length
  return [
    cases,
    `${plain.toFixed(0)} s`,
    [harmless, slow].map(plainRuns).join(', '),
    [harmless, slow].map(decided).join(', '),
    `${blamed(slowed)} of ${slowed.length}`,
    blamed([...harmless.rows, ...slow.rows.filter((row) => !wasSlowed(row))]),
  ]
}

function measure(folder, run, setup) {
  const flags = Object.entries({ setup, threshold: values.threshold, base: 'HEAD', report: 'json' })
  const words = [bench.COMMAND, 'run', ...flags.flatMap(([flag, value]) => (value ? [`--${flag}`, value] : [])), run]
  const [{ status, stdout, stderr }, took] = seconds(() =>
    spawnSync(process.execPath, words, { cwd: folder, encoding: 'utf8' }),
  )
  if (status > 1) throw new Error(stderr)
  return { took, rows: JSON.parse(stdout).rows.filter((row) => !row.informational) }
}

const neighbours = Array.from({ length: values.busy ? 4 : 0 }, () => spawn(process.execPath, ['-e', NEIGHBOUR]))
try {
  console.log(`${bench.MACHINE}; one trial each; a pair of figures is for the harmless change and the slow one\n`)
  bench.printHead(['Harness', 'Cases', 'One plain run', 'Plain runs taken', 'Decided', 'Caught', 'False alarms'])
  for (const name of positionals.length > 0 ? positionals : Object.keys(PROJECTS)) {
    const project = PROJECTS[name]
    if (!project) throw new Error(`There is no project ${name}. Use ${Object.keys(PROJECTS).join(', ')}.`)
    if (spawnSync(project.needs, ['--version']).error) bench.printRow([name, `needs ${project.needs}`])
    else bench.inScratchFolder((folder) => bench.printRow([name, ...trial(folder, project)]))
  }
} finally {
  for (const each of neighbours) each.kill()
}
