import { build } from 'esbuild'
import { esbuildInlineAssets } from './inline-assets.mjs'
const r = await build({
  entryPoints: ['src/cli/main.ts'],
  external: ['./fetch.ts'],
  bundle: true,
  minify: true,
  platform: 'node',
  format: 'esm',
  write: false,
  metafile: true,
  plugins: [esbuildInlineAssets],
})
const s = {}
for (const [k, v] of Object.entries(Object.values(r.metafile.outputs)[0].inputs)) {
  const n =
    /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(k)?.[1] ??
    k
      .split('/')
      .slice(0, k.includes('read/') ? 3 : 2)
      .join('/')
      .replace(/\/[^/]*\.ts/, '')
  s[n] = (s[n] ?? 0) + v.bytesInOutput
}
console.log(
  Object.entries(s)
    .sort((a, b) => b[1] - a[1])
    .slice(0, 32)
    .map(([k, v]) => k + ' ' + (v >> 10))
    .join(', '),
)
