import { getInput } from '@actions/core'
import * as z from 'zod'
import { ArtifactPattern, isOwnArtifact, safeName } from '../github/artifact-names.ts'
import { DeltagateError } from '../model/error.ts'
import { quote, validate } from '../model/validate.ts'
import { MOST_RUNS } from './history/window.ts'

export const DEFAULT_NAME = 'deltagate'

const commentSchema = z.enum(['always', 'on-change', 'never']).default('always')
const text = z.string().optional()
const artifactName = z
  .string()
  .refine((name) => !/[":<>|\\/\r\n]/.test(name), 'write one name or glob, without " : < > | \\ / or line breaks')
  .refine((name) => !isOwnArtifact(name), "names that start with `deltagate.` are the action's own: choose another")
  .optional()

const inputsSchema = z.object({
  artifact: artifactName,
  path: text,
  'if-no-results': z.enum(['error', 'pass']).default('error'),
  'baseline-ref': text,
  'baseline-workflow': text,
  'baseline-artifact': artifactName,
  'baseline-path': text,
  measured: z.enum(['merge', 'head']).default('merge'),
  history: z
    .string()
    .refine((runs) => /^\d+$/.test(runs) && Number(runs) <= MOST_RUNS, `write a whole number up to ${MOST_RUNS}`)
    .default('30'),
  remeasure: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['true', 'false']))
    .default('false'),
  'remeasure-artifact': artifactName,
  comment: commentSchema,
})

/** What it takes to report. It can always be read, so that a bad input can be reported too. */
export interface Posting {
  name: string
  token: string
  comment: z.infer<typeof commentSchema>
  acceptLabel: string | undefined
}

/** What to compare with what. */
export interface Inputs {
  artifact: ArtifactPattern
  path: string | undefined
  passWithoutResults: boolean
  baselineRef: string | undefined
  baselineWorkflow: string | undefined
  baselineArtifact: ArtifactPattern
  baselinePath: string | undefined
  measured: 'merge' | 'head'
  /** At least 1, the baseline. */
  history: number
  remeasure: boolean
  remeasureArtifact: ArtifactPattern | undefined
}

/** Undefined when it is not given or empty. */
export function input(name: string): string | undefined {
  return getInput(name) || undefined
}

export function readPosting(): Posting {
  return {
    name: input('name') ?? DEFAULT_NAME,
    token: getInput('github-token'),
    comment: commentSchema.catch('always').parse(input('comment')),
    acceptLabel: input('accept-label'),
  }
}

export function readInputs(name: string): Inputs {
  const values = Object.fromEntries(Object.keys(inputsSchema.shape).map((key) => [key, input(key)]))
  const given = validate(inputsSchema, values, "The action's inputs")
  const artifact = new ArtifactPattern(given.artifact ?? `${safeName(name)}-results`)
  const patternOf = (text: string | undefined): ArtifactPattern | undefined =>
    text ? new ArtifactPattern(text) : undefined

  if (given.path && artifact.isGlob) {
    const cure = 'Give it one plain name, or drop `path` to compare what earlier jobs uploaded.'
    throw new DeltagateError(
      `\`path\` is uploaded as \`artifact\`, so that cannot be the glob ${quote(artifact.text)}. ${cure}`,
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
  return {
    artifact,
    path: given.path,
    passWithoutResults: given['if-no-results'] === 'pass',
    baselineRef: given['baseline-ref'],
    baselineWorkflow: given['baseline-workflow'],
    baselineArtifact: patternOf(given['baseline-artifact']) ?? artifact,
    baselinePath: given['baseline-path'],
    measured: given.measured,
    history: Math.max(1, Number(given.history)),
    remeasure: given.remeasure === 'true',
    remeasureArtifact: patternOf(given['remeasure-artifact']),
  }
}
