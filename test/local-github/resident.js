// Runs the built action in processes that stay, since most of a new process's time goes on compiling the bundle.
// Each step evaluates the whole bundle again, so no state of a module passes from one step to the next.
import { fork } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { build } from 'esbuild'
import { ACTION, ACTION_NODE, TIMEOUT_MS } from './runner.js'

const MAIN = fileURLToPath(new URL('resident-main.js', import.meta.url))

/** A function's body cannot import, so Node's modules are required. */
const requireBuiltins = {
  name: 'require-builtins',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ kind, path }) =>
      kind === 'entry-point'
        ? undefined
        : kind === 'import-statement'
          ? { path, namespace: 'builtin' }
          : { external: true },
    )
    bundler.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = builtin(${JSON.stringify(path)})`,
    }))
  },
}

/** Writes a module whose default export is a function with the built action as its body. */
export async function writeActionAsFunction(file) {
  const url = JSON.stringify(pathToFileURL(ACTION).href)
  const { outputFiles } = await build({
    entryPoints: [ACTION],
    bundle: true,
    platform: 'node',
    format: 'esm',
    minifyWhitespace: true,
    write: false,
    logLevel: 'error',
    define: { 'import.meta.url': url },
    plugins: [requireBuiltins],
  })
  const head = `import { createRequire } from 'node:module'\nconst builtin = createRequire(${url})`
  writeFileSync(file, `${head}\nexport default async function () {\n${outputFiles[0].text}}\n`)
}

const idle = []

/** Runs a step in an idle process, or else in a new one with `nodeFlags`. `file` is from `writeActionAsFunction`. */
export function executeInResident(file, cwd, env, nodeFlags) {
  const options = { execPath: ACTION_NODE, execArgv: nodeFlags, env: {}, stdio: ['ignore', 'ignore', 'inherit', 'ipc'] }
  const child = idle.pop() ?? fork(MAIN, [file], options)
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => child.kill(), TIMEOUT_MS)
    const onClose = (status, signal) => {
      clearTimeout(timer)
      reject(new Error(`The action crashed or hung, and ended with ${signal ?? status}`))
    }
    child.once('close', onClose).once('message', ({ isReusable, ...result }) => {
      clearTimeout(timer)
      child.off('close', onClose).unref()
      child.channel?.unref()
      if (isReusable) idle.push(child)
      resolve(result)
    })
    child.send({ cwd, env })
  })
}
