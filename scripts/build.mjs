// Writes everything generated: the bundles, their notices and type declarations in dist/, schemas/,
// and the tables in docs/inputs.md.
import { rmSync, writeFileSync } from 'node:fs'
import { build } from 'esbuild'
import { writeDeclarations } from './declarations.mjs'
import { esbuildInlineAssets } from './inline-assets.mjs'
import { writeInputTables } from './input-tables.mjs'
import { noticesFor } from './notices.mjs'
import { writeSchemas } from './schemas.mjs'

const common = {
  bundle: true,
  minify: true,
  // Long lines would flood a log if Node ever printed one.
  lineLimit: 500,
  legalComments: 'none',
  platform: 'node',
  format: 'esm',
  target: 'node20',
  outdir: 'dist',
  metafile: true,
  logLevel: 'warning',
  plugins: [esbuildInlineAssets],
  // Bundled CommonJS packages call require(); the alias avoids a clash with their own createRequire import.
  banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
}

rmSync('dist', { recursive: true, force: true })
const builds = await Promise.all([
  build({
    ...common,
    entryPoints: { action: 'src/action/main.ts', 'after-cancel': 'src/action/after-cancel.ts' },
    alias: { 'unzip-stream': './scripts/no-unzip.mjs' },
  }),
  build({
    ...common,
    entryPoints: { cli: 'src/cli/main.ts', index: 'src/index.ts' },
    splitting: true,
    // What they share, and the GitHub code that only `deltagate fetch` loads.
    chunkNames: 'chunks/[name]-[hash]',
  }),
])
writeFileSync('dist/NOTICES.txt', noticesFor(builds.flatMap(({ metafile }) => Object.keys(metafile.inputs))))
writeDeclarations('dist/types')
await writeSchemas('schemas')
await writeInputTables('docs/inputs.md', 'action.yml')
