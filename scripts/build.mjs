// Bundles the action, the command and the library into dist/.
import { existsSync, rmSync } from 'node:fs'
import { build } from 'esbuild'
import { esbuildInlineAssets } from './inline-assets.mjs'

const common = {
  bundle: true,
  platform: 'node',
  format: 'esm',
  target: 'node20',
  outdir: 'dist',
  logLevel: 'warning',
  plugins: [esbuildInlineAssets],
  // Bundled CommonJS packages call require(); the alias avoids a clash with their own createRequire import.
  banner: { js: "import{createRequire as __cr}from'node:module';const require=__cr(import.meta.url);" },
}

rmSync('dist', { recursive: true, force: true })
const entries = { action: 'src/action/main.ts', cli: 'src/cli/main.ts', index: 'src/index.ts' }
await Promise.all(
  Object.entries(entries)
    .filter(([, entry]) => existsSync(entry))
    .map(([name, entry]) => build({ ...common, entryPoints: { [name]: entry } })),
)
