// Makes `import text from './file.ts?bundled'` give that script or style sheet, bundled for a browser, as a string.
import { dirname, resolve } from 'node:path'
import { build } from 'esbuild'

const SUFFIX = /\?bundled$/

/** Drops a file of `model/` unless the script uses something in it. Its schemas would add 47 kB of zod to every page. */
const dropUnusedModels = {
  name: 'drop-unused-models',
  setup(bundler) {
    bundler.onResolve({ filter: /\/model\/[\w-]+\.ts$/ }, ({ path, resolveDir }) => ({
      path: resolve(resolveDir, path),
      sideEffects: false,
    }))
  },
}

async function bundle(path) {
  const { outputFiles } = await build({
    entryPoints: [path],
    bundle: true,
    minify: true,
    write: false,
    format: 'iife',
    target: 'es2022',
    logLevel: 'warning',
    plugins: [dropUnusedModels],
  })
  return outputFiles[0].text
}

export const esbuildInlineAssets = {
  name: 'inline-assets',
  setup(bundler) {
    // The path stays relative, because esbuild prints it in the bundle, which must be the same on every machine.
    bundler.onResolve({ filter: SUFFIX }, ({ path, resolveDir }) => ({
      path,
      namespace: 'bundled',
      pluginData: resolve(resolveDir, path.replace(SUFFIX, '')),
    }))
    bundler.onLoad({ filter: SUFFIX, namespace: 'bundled' }, async ({ pluginData }) => ({
      contents: await bundle(pluginData),
      loader: 'text',
    }))
  },
}

/** Vite would treat an id that ends in `.css` as a style sheet of its own, so ours end in `.js`. */
const VIRTUAL = /^\0bundled:(.*)\.js$/

export const viteInlineAssets = {
  name: 'inline-assets',
  enforce: 'pre',
  resolveId: (id, importer) =>
    SUFFIX.test(id) ? `\0bundled:${resolve(dirname(importer), id.replace(SUFFIX, ''))}.js` : undefined,
  async load(id) {
    const path = VIRTUAL.exec(id)?.[1]
    return path && `export default ${JSON.stringify(await bundle(path))}`
  },
}
