// A process that runs one step after another. See `resident.js`.
import { pathToFileURL } from 'node:url'

const { default: runAction } = await import(pathToFileURL(process.argv[2]).href)
const exit = process.exit.bind(process)
// graceful-fs wraps these each time that it is loaded, which would keep every earlier step's bundle in memory.
const unwrapped = { cwd: process.cwd.bind(process), chdir: process.chdir.bind(process) }

process.on('disconnect', () => exit(0))
process.on('message', ({ cwd, env }) => {
  for (const name of Object.keys(process.env)) delete process.env[name]
  Object.assign(process.env, env)
  Object.assign(process, unwrapped).chdir(cwd)

  let log = ''
  process.stdout.write = process.stderr.write = (text, ...rest) => {
    log += Buffer.from(text).toString()
    const done = rest.find((argument) => typeof argument === 'function')
    if (done) process.nextTick(done)
    return true
  }
  process.exit = (status) => {
    // Each request has a timer. One that the step abandoned must end with the process, as it would on a runner.
    const isReusable = !process.getActiveResourcesInfo().includes('Timeout')
    process.send({ status, log, isReusable }, () => isReusable || exit(0))
  }
  void runAction()
})
