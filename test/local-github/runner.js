// Runs the built action as a runner would, and gathers what it leaves behind.
import { execFile } from 'node:child_process'
import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { load } from 'js-yaml'
import { payloadOf, startJob, variablesOf } from './job.js'
import { bytesOf } from './repository.js'

const ROOT = fileURLToPath(new URL('../..', import.meta.url))
export const TIMEOUT_MS = 110_000
export const ACTION_NODE = process.env.ACTION_NODE ?? process.execPath

export const manifest = load(await readFile(join(ROOT, 'action.yml'), 'utf8'))
export const ACTION = join(ROOT, manifest.runs.main)

/** `checkout` and `files` fill the workspace. The action inherits no variable but `PATH` and `env`, so it knows only `hub`. */
export async function runStep(
  hub,
  run,
  { inputs = {}, files = {}, checkout, nodeFlags = [], processor, serverUrl, env, ...access } = {},
) {
  const job = startJob(hub, run, access)
  const folder = await mkdtemp(join(tmpdir(), 'deltagate-step-'))
  const [workspace, temp, event, output, summary] = ['work', 'temp', 'event', 'output', 'summary'].map((name) =>
    join(folder, name),
  )
  try {
    await Promise.all([mkdir(workspace), mkdir(temp), writeFile(output, ''), writeFile(summary, '')])
    await writeFile(event, JSON.stringify(payloadOf(run)))
    checkout?.(workspace)
    for (const [path, content] of Object.entries(files)) {
      await mkdir(dirname(join(workspace, path)), { recursive: true })
      await writeFile(join(workspace, path), bytesOf(content))
    }
    const places = { PATH: process.env.PATH, GITHUB_WORKSPACE: workspace, RUNNER_TEMP: temp, GITHUB_EVENT_PATH: event }
    const sinks = { GITHUB_OUTPUT: output, GITHUB_STEP_SUMMARY: summary }
    const variables = { ...env, ...variablesOf(hub, job), ...places, ...sinks, ...inputVariables(inputs, job.token) }
    variables.DELTAGATE_TEST_WAITS = JSON.stringify(hub.waits)
    if (serverUrl) variables.GITHUB_SERVER_URL = serverUrl

    const { status, log } = await hub.execute(workspace, variables, [...nodeFlags, ...processorFlags(processor)])
    const outputs = parseOutputs(await readFile(output, 'utf8'))
    return {
      status,
      log,
      outputs,
      messages: parseCommands(log),
      summary: await readFile(summary, 'utf8'),
      report: outputs['report-path'] && JSON.parse(await readFile(outputs['report-path'], 'utf8')),
      page: outputs['trend-path'] && (await readFile(join(outputs['trend-path'], 'index.html'), 'utf8')),
      timeline: outputs['timeline-path'] && (await readFile(outputs['timeline-path'], 'utf8')),
      requests: hub.requests.filter(({ token }) => token === job.token).map(({ name }) => name),
      workspace: await readdir(workspace),
    }
  } finally {
    await rm(folder, { recursive: true })
  }
}

/** Has Node report this model of processor. */
function processorFlags(model) {
  const code = `import os from 'os'; import m from 'module'; os.cpus = () => [${JSON.stringify({ model })}]; m.syncBuiltinESMExports()`
  return model ? ['--import', `data:text/javascript,${encodeURIComponent(code)}`] : []
}

function inputVariables(inputs, token) {
  const undeclared = Object.keys(inputs).find((name) => !manifest.inputs[name])
  if (undeclared) throw new Error(`action.yml has no input ${undeclared}`)
  return Object.fromEntries(
    Object.entries(manifest.inputs).map(([name, input]) => [
      `INPUT_${name.toUpperCase()}`,
      String(inputs[name] ?? input.default ?? '').replace('${{ github.token }}', token),
    ]),
  )
}

/** Runs the action in a new process, and gives its exit status and its log. */
export function execute(cwd, env, nodeFlags) {
  const options = { cwd, env, timeout: TIMEOUT_MS, maxBuffer: Infinity }
  return new Promise((resolve, reject) => {
    execFile(ACTION_NODE, [...nodeFlags, ACTION], options, (error, stdout, stderr) => {
      if (error && typeof error.code !== 'number') reject(error)
      else resolve({ status: error?.code ?? 0, log: stdout + stderr })
    })
  })
}

function parseOutputs(text) {
  const outputs = {}
  const lines = text.split('\n').slice(0, -1)
  while (lines.length > 0) {
    const [name, delimiter] = lines.shift().split('<<')
    outputs[name] = lines
      .splice(0, lines.indexOf(delimiter) + 1)
      .slice(0, -1)
      .join('\n')
  }
  return outputs
}

/** The text of every command that a runner would obey, by the command's name. */
function parseCommands(log) {
  const commands = { error: [], warning: [], notice: [] }
  for (const line of log.split(/[\r\n]/)) {
    const text = line.trimStart()
    const [, name, message] =
      (text.startsWith('::') ? /^::([^ :]+).*?::(.*)/ : /##\[([^ \]]+).*?\](.*)/).exec(text) ?? []
    if (name) (commands[name] ??= []).push(message.replaceAll('%25', '%'))
  }
  return commands
}
