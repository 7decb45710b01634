// Profiles a compiled program with Linux's `perf`, where the machine has it and lets users sample their own processes.
import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { PERF_FIELDS, readPerfScript } from '../profile/formats/perf.ts'
import type { Samples } from '../profile/samples.ts'
import { NoProfile, type Shell } from './harness.ts'

const SAMPLES_PER_SECOND = 299
/** Optimised code keeps no frame pointers, so each sample copies this many bytes of the stack, to be unwound later. */
const STACK_BYTES = 32_768
const TURN_ON =
  'it needs `perf`. On Linux, install that (`linux-tools-generic` on Ubuntu) and run ' +
  '`sudo sysctl kernel.perf_event_paranoid=2` first'

/** `run` starts the benchmark once, through the shell that it is given. */
export async function underPerf(shell: Shell, run: (shell: Shell) => Promise<unknown>): Promise<Samples> {
  const data = join(shell.newFolder(), 'perf.data')
  const sampling = ['--event=cpu-clock:u', `--freq=${SAMPLES_PER_SECOND}`, `--call-graph=dwarf,${STACK_BYTES}`]
  // Without these it would list the machine's BPF programs, which takes a second, and keep a copy of each binary.
  const record = ['perf', 'record', '--quiet', '--no-bpf-event', '--no-buildid', ...sampling, `--output=${data}`, '--']
  // Ubuntu names a server of debug symbols here, which perf would ask.
  const env = { DEBUGINFOD_URLS: '' }
  const empty = await shell.execute([...record, 'true'], { env, mayFail: true })
  if (empty.failure) throw new NoProfile(TURN_ON)

  let ms = 0
  await run({
    ...shell,
    async execute(words, options) {
      rmSync(data, { force: true })
      const execution = await shell.execute([...record, ...words], { ...options, env: { ...env, ...options?.env } })
      if (execution.failure) throw new NoProfile(`under \`perf\` the benchmark ${execution.failure}`)
      ms = execution.ms - empty.ms
      return execution
    },
  })
  const words = ['perf', 'script', `--input=${data}`, `--fields=${PERF_FIELDS}`, '--inline', '--full-source-path']
  const { stdout, failure } = await shell.execute(words, { env }).finally(() => rmSync(data, { force: true }))
  if (failure) throw new NoProfile(`\`perf script\` ${failure}`)
  return readPerfScript(stdout.toString(), (SAMPLES_PER_SECOND * ms) / 1000)
}
