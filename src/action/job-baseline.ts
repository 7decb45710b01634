// A baseline that the same job measured: `baseline-path`.
import { ownArtifactName } from '../github/artifact-names.ts'
import { DeltagateError, LayoutError } from '../model/error.ts'
import { quote } from '../model/validate.ts'
import type { ResultFile } from '../read/syntax/source.ts'
import type { Baseline } from './baseline.ts'
import type { Results } from './results.ts'
import { keepArtifact, type Step } from './step.ts'
import type { Suite } from './suite.ts'
import { findFiles, loadFileSet } from './workspace.ts'

export async function jobBaseline(step: Step, path: string, results: Results, suite: Suite): Promise<Baseline> {
  const [leg, ...others] = suite.legs
  if (others.length > 0 && !suite.settings.shards) {
    const cure = 'Compare each leg in its own job, under its own `name`.'
    throw new DeltagateError(`\`baseline-path\` is one measurement, but \`artifact\` matches several variants. ${cure}`)
  }
  const found = findFiles(path)
  const isMeasuredHere = found.paths.length > 0
  const files = isMeasuredHere ? loadFileSet(found) : await storedFiles(step, results)
  if (!files) {
    const cure = 'Check that the baseline was measured, and written there.'
    throw new DeltagateError(`No file matches the \`baseline-path\` ${quote(path)}. ${cure}`)
  }
  // Kept so that a label can have the pair judged again.
  const keep =
    isMeasuredHere && step.run.event === 'pull_request' ? () => keepArtifact(step, 'baseline', () => found) : undefined
  try {
    const { name } = leg!
    const { run, warnings } = suite.read({ name, files })
    return {
      run: suite.join([{ name, run }]),
      sameMachine: true,
      warnings: warnings.map((text) => `In the baseline: ${text}`),
      keep,
    }
  } catch (error) {
    if (!(error instanceof DeltagateError)) throw error
    const message = `The files under \`baseline-path\` cannot be read: ${error.message}`
    if (error instanceof LayoutError) return { run: undefined, sameMachine: true, warnings: [message], keep }
    throw new DeltagateError(message)
  }
}

async function storedFiles({ run, name }: Step, results: Results): Promise<ResultFile[] | undefined> {
  if (!run.isLabelEvent || !results.storedBy) return undefined
  const artifacts = await results.artifacts()
  return artifacts.find((artifact) => artifact.name === ownArtifactName('baseline', name))?.download()
}
