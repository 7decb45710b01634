// Installs the package outside the checkout, from a tarball and from git, and uses it as a user would.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { pathToFileURL } from 'node:url'

const FILES = {
  'package.json': '{ "type": "module", "private": true }',
  'main.txt': 'BenchmarkParse-8 \t 1000 \t 100 ms/op\n',
  'branch.txt': 'BenchmarkParse-8 \t 1000 \t 230 ms/op\n',
  'use.ts': `import { compare, readRun, type Report } from 'deltagate'
    const report: Report = compare({ baseline: readRun('main.txt'), current: readRun('branch.txt') })
    // @ts-expect-error The declarations know the settings.
    export const misspelt = () => compare({ current: readRun('main.txt'), config: { treshold: '5%' } })
    console.log(report.verdict)`,
}

const root = mkdtempSync(join(tmpdir(), 'deltagate-install-'))
const output = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: 'utf8' }).trim()
try {
  const tarball = join(root, output('.', 'npm', 'pack', '--silent', '--pack-destination', root))
  for (const [name, source] of Object.entries({ tarball, git: `git+${pathToFileURL('.').href}` })) {
    const project = join(root, name)
    mkdirSync(project)
    for (const [file, text] of Object.entries(FILES)) writeFileSync(join(project, file), text)
    output(project, 'npm', 'install', '--no-audit', '--no-fund', source)

    const command = ['--no', 'deltagate', 'compare', 'main.txt', 'branch.txt']
    const { status, stdout } = spawnSync('npx', command, { cwd: project, encoding: 'utf8' })
    assert.equal(status, 1)
    assert.match(stdout, /130% slower/)
    output(
      project,
      process.execPath,
      resolve('node_modules/typescript/bin/tsc'),
      '--strict',
      '--module',
      'nodenext',
      'use.ts',
    )
    assert.equal(output(project, process.execPath, 'use.js'), 'fail')
    console.log(`Installed from ${name}: the command, the library and its types work.`)
  }
} finally {
  rmSync(root, { recursive: true, force: true })
}
