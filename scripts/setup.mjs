// Installs the locked packages unless they are already there, so that one command works on a fresh clone.
import { execSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {})

const installed = packagesIn('node_modules/.package-lock.json')
const current = Object.entries(packagesIn('package-lock.json')).every(
  ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
)
if (!current) execSync('npm ci --include=dev --no-audit --no-fund', { stdio: ['ignore', 2, 2] })
