// `deltagate run` with real harnesses, on a real slowdown of 10% in one case and on a harmless change. Build first.
// Usage: node bench/tools.mjs [PROJECT...]. A project whose tool is not on the PATH is passed over, and named.
import { execFileSync, spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as bench from './measure.mjs'
import { PROJECTS } from './tool-projects.mjs'

const WORK = { usual: 100, slower: 110 }

function judge(folder, { run, setup, path }, pairing) {
  const flags = Object.entries({ setup, path, pairing, base: 'HEAD', report: 'json' })
  const words = flags.flatMap(([flag, value]) => (value ? [`--${flag}`, value] : []))
  const options = { cwd: folder, encoding: 'utf8' }
  const { status, stdout, stderr } = spawnSync(process.execPath, [bench.COMMAND, 'run', ...words, run], options)
  if (status > 1) throw new Error(stderr)
  return JSON.parse(stdout).rows.filter((row) => row.paired && !row.informational)
}

function describe(rows, isSlower) {
  const outcomeOf = (row) => (row.outcome === 'unchanged' && row.unchecked) || row.outcome
  const rounds = (row) => row.paired.roundPercents.length
  const changed = isSlower ? rows.find((row) => /sum/i.test(row.case)) : undefined
  const others = rows.filter((row) => row !== changed && outcomeOf(row) !== 'unchanged').map(outcomeOf)
  const news = [...new Set(others)].map((word) => `${others.filter((each) => each === word).length} ${word}`)
  if (!changed) return `${news.join(', ') || 'clear'}, ${Math.max(...rows.map(rounds))} rounds`
  return [`${outcomeOf(changed)} at ${changed.changePercent.toFixed(1)}%, ${rounds(changed)} rounds`, ...news].join(
    '; ',
  )
}

console.log(`${bench.MACHINE}; one trial each\n`)
bench.printHead(['Project', 'Pairing', 'Slower', 'Harmless'])
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PROJECTS)) {
  const project = PROJECTS[name]
  if (!project) throw new Error(`There is no project ${name}. Use ${Object.keys(PROJECTS).join(', ')}.`)
  if (spawnSync(project.needs, ['--version']).error) {
    bench.printRow([name, `needs ${project.needs}`, '', ''])
    continue
  }
  bench.inScratchFolder((folder) => {
    const git = (...words) =>
      execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=', ...words], { cwd: folder })
    const write = (work) => {
      for (const [path, text] of Object.entries(project.files(work))) writeFileSync(join(folder, path), text)
    }
    write(WORK.usual)
    git('init', '--quiet')
    git('add', '.')
    git('commit', '--quiet', '--message', 'Base')
    for (const pairing of project.pairings ?? ['together', 'turns']) {
      const cells = [WORK.slower, WORK.usual].map((work) => {
        write(work)
        return describe(judge(folder, project, pairing), work === WORK.slower)
      })
      bench.printRow([name, pairing, ...cells])
    }
  })
}
