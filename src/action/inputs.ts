// What the workflow tells the action: its inputs, and the settings that they and the settings file add up to.
import { existsSync, statSync } from 'node:fs'
import { relative } from 'node:path'
import { getInput } from '@actions/core'
import * as z from 'zod'
import type { BranchOptions } from '../baseline/branch/index.ts'
import { findConfigFile, loadConfig } from '../files/load.ts'
import { ArtifactPattern, isOwnArtifact, safeName } from '../model/artifact-names.ts'
import { LARGEST_WINDOW, USUAL_WINDOW } from '../history/window.ts'
import { flagsOf, type Plan, planSchema } from '../measure/plan.ts'
import { DeltagateError } from '../model/error.ts'
import { type Config, mergeConfigs, parseConfig, resolveSettings, type Settings } from '../model/settings.ts'
import { quote, validate } from '../model/validate.ts'
import { readConfig } from '../read/config.ts'
import { shellWord } from '../words/shell.ts'
import { log } from './log.ts'

export const DEFAULT_NAME = 'deltagate'

/** The workspace, which is where the runner starts an action. */
export const WORKSPACE = process.cwd()

const SOURCE = "The action's inputs"
/** Inputs that stand for the setting of the same name. */
const SETTING_INPUTS = ['format', 'arms', 'threshold', 'false-alarm-rate', 'fail-on']

const commentSchema = z.enum(['always', 'on-change', 'never']).default('always')
const scopeSchema = z.enum(['all', 'seen']).default('seen')
const flagSchema = z
  .string()
  .toLowerCase()
  .pipe(z.enum(['true', 'false']))
  .default('false')
const statusSchema = z
  .string()
  .toLowerCase()
  .pipe(z.enum(['auto', 'true', 'false']))
  .default('auto')
const text = z.string().optional()
const artifactName = z
  .string()
  .refine((name) => !/[":<>|\\/\r\n]/.test(name), 'write one name or glob, without " : < > | \\ / or line breaks')
  .refine((name) => !isOwnArtifact(name), "names that start with `deltagate.` are the action's own: choose another")
  .optional()

const inputsSchema = z.object({
  artifact: artifactName,
  path: text,
  'pair-when': z.enum(['always', 'in-doubt']).default('always'),
  'if-no-results': z.enum(['error', 'pass']).default('error'),
  'baseline-ref': text,
  'baseline-workflow': text,
  'baseline-artifact': artifactName,
  'baseline-path': text,
  measured: z.enum(['merge', 'head']).default('merge'),
  history: z
    .string()
    .refine(
      (runs) => /^\d+$/.test(runs) && Number(runs) <= LARGEST_WINDOW,
      `write a whole number up to ${LARGEST_WINDOW}`,
    )
    .default(String(USUAL_WINDOW)),
  'import-history': text,
  'import-suite': text,
  remeasure: flagSchema,
  'remeasure-artifact': artifactName,
  'accept-scope': scopeSchema,
  comment: commentSchema,
  'commit-status': statusSchema,
})

/** The inputs that reporting needs. Reading them never fails, so that a bad input can be reported too. */
export interface Posting {
  name: string
  token: string
  comment: z.infer<typeof commentSchema>
  /** `auto` posts the status if the token may, and `true` also warns if it may not. */
  commitStatus: z.infer<typeof statusSchema>
  acceptLabel: string | undefined
  acceptScope: z.infer<typeof scopeSchema>
}

/** What to compare with what. */
export interface Inputs {
  artifact: ArtifactPattern
  path: string | undefined
  /** Present with `run`. */
  plan: Plan | undefined
  pairsOnlyInDoubt: boolean
  passWithoutResults: boolean
  baselinePath: string | undefined
  branch: BranchOptions
  importHistory: string | undefined
  importSuite: string | undefined
  remeasure: boolean
  remeasureArtifact: ArtifactPattern | undefined
}

/** An input's value. Undefined when it is not given, or is empty. */
export function input(name: string): string | undefined {
  return getInput(name) || undefined
}

export function readPosting(): Posting {
  return {
    name: input('name') ?? DEFAULT_NAME,
    token: getInput('github-token'),
    comment: commentSchema.catch('always').parse(input('comment')),
    commitStatus: statusSchema.catch('auto').parse(input('commit-status')),
    acceptLabel: input('accept-label'),
    acceptScope: scopeSchema.catch('seen').parse(input('accept-scope')),
  }
}

/** Enters `working-directory`, where every relative path in the inputs starts. */
export function enterWorkingDirectory(): void {
  const folder = input('working-directory') ?? '.'
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return process.chdir(folder)
  const cure = 'Correct it, and check that this job runs actions/checkout.'
  throw new DeltagateError(`\`working-directory\` is ${quote(folder)}, which is no folder in the workspace. ${cure}`)
}

export function readInputs(name: string): Inputs {
  const given = validate(inputsSchema, inputsNamed(Object.keys(inputsSchema.shape)), SOURCE)
  const plan = readPlan()
  const artifact = new ArtifactPattern(given.artifact ?? `${safeName(name)}-results`)
  const patternOf = (text: string | undefined): ArtifactPattern | undefined =>
    text ? new ArtifactPattern(text) : undefined

  if ((plan ?? given.path) && artifact.isGlob) {
    const key = plan ? '`run`' : '`path`'
    const cure = `Give it one plain name, or drop ${key} to compare what earlier jobs uploaded.`
    throw new DeltagateError(
      `${plan ? 'What `run` measures' : key} is uploaded as \`artifact\`, so that cannot be the glob ${quote(artifact.text)}. ${cure}`,
    )
  }
  if (given['remeasure-artifact'] === artifact.text) {
    throw new DeltagateError(
      '`remeasure-artifact` is the same as `artifact`. Upload the second measurement under its own name.',
    )
  }
  const rival = (['baseline-ref', 'baseline-workflow', 'baseline-artifact'] as const).find((key) => given[key])
  if (given['baseline-path'] && rival) {
    throw new DeltagateError(`\`baseline-path\` and \`${rival}\` name different baselines. Remove one of them.`)
  }
  if (given['import-suite'] && !given['import-history'])
    log.warning('`import-suite` has no effect without `import-history`.')
  return {
    artifact,
    path: plan ? undefined : given.path,
    plan,
    pairsOnlyInDoubt: given['pair-when'] === 'in-doubt',
    passWithoutResults: given['if-no-results'] === 'pass',
    baselinePath: given['baseline-path'],
    branch: {
      ref: given['baseline-ref'],
      workflow: given['baseline-workflow'],
      artifact: patternOf(given['baseline-artifact']) ?? artifact,
      measured: given.measured,
      history: Math.max(1, Number(given.history)),
    },
    importHistory: given['import-history'],
    importSuite: given['import-suite'],
    remeasure: given.remeasure === 'true',
    remeasureArtifact: patternOf(given['remeasure-artifact']),
  }
}

function readPlan(): Plan | undefined {
  if (input('run') === undefined) {
    if (input('setup')) log.warning('`setup` did not run: it prepares for `run`, which is not given.')
    return undefined
  }
  const [rival] = conflictsWithRun()
  if (rival) throw new DeltagateError(`\`run\` measures both sides as often as it takes. Remove \`${rival}\`.`)
  return validate(planSchema, inputsNamed(Object.keys(planSchema.shape)), SOURCE)
}

/** The inputs that are set and cannot stand beside `run`. */
export function conflictsWithRun(): string[] {
  const isSet = (key: string): boolean => (input(key) ?? 'false').toLowerCase() !== 'false'
  return ['baseline-path', 'arms', 'remeasure', 'remeasure-artifact'].filter(isSet)
}

function inputsNamed(keys: string[]): Record<string, string | undefined> {
  return Object.fromEntries(keys.map((key) => [key, input(key)]))
}

/** The command's flags for the same settings, as words for bash. The command finds `deltagate.yml` by itself. */
export function settingsAsFlags(): string[] {
  const shorthands = flagsOf(inputsNamed(SETTING_INPUTS))
  const inline = inlineSettings()
  const file = settingsPath() === findConfigFile() ? undefined : settingsPath()
  if (Object.keys(inline).length === 0) return [...shorthands, ...flagsOf({ config: file })]
  const config = JSON.stringify(mergeConfigs(settingsFile(), inline))
  return [...shorthands, '--config', `<(printf %s ${shellWord(config)})`]
}

function inlineSettings(): Config {
  // Trimming would break YAML whose lines are all indented.
  return readConfig(getInput('config', { trimWhitespace: false }), 'The input `config`')
}

/**
 * The settings. Inputs override `config`, which overrides the settings file. Nothing in an artifact is ever a setting.
 */
export function readSettings(): Settings {
  return resolveSettings(settingsFile(), inlineSettings(), parseConfig(inputsNamed(SETTING_INPUTS), SOURCE))
}

function settingsPath(): string | undefined {
  return input('config-file') ?? findConfigFile() ?? findConfigFile(relative('.', WORKSPACE))
}

function settingsFile(): Config {
  const file = settingsPath()
  if (file === undefined) {
    log.info('No settings file: the workspace has no deltagate.yml.')
    return {}
  }
  if (!existsSync(file)) {
    throw new DeltagateError(
      `The settings file ${file} does not exist. Check \`config-file\`, and that this job runs actions/checkout.`,
    )
  }
  return loadConfig(file)
}
