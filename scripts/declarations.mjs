// Type declarations for the library, and only those that its exports refer to.
import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export function writeDeclarations(folder) {
  const all = mkdtempSync(join(tmpdir(), 'deltagate-types-'))
  const flags = [
    '--noEmit',
    'false',
    '--noCheck',
    '--declaration',
    '--emitDeclarationOnly',
    '--rootDir',
    'src',
    '--outDir',
    all,
  ]
  try {
    execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' })
    const wanted = new Set(['index.d.ts'])
    for (const file of wanted) {
      for (const [, path] of readFileSync(join(all, file), 'utf8').matchAll(/['"](\.[^'"]*)\.ts['"]/g)) {
        wanted.add(join(dirname(file), `${path}.d.ts`))
      }
      cpSync(join(all, file), join(folder, file))
    }
  } finally {
    rmSync(all, { recursive: true, force: true })
  }
}
