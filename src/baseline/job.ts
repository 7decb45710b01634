// A baseline that the same job measured: `baseline-path`.
import { ownArtifactName } from '../model/artifact-names.ts'
import { findFiles, loadFileSet } from '../files/file-set.ts'
import { DeltagateError, LayoutError } from '../model/error.ts'
import { quote } from '../model/validate.ts'
import type { ResultFile } from '../read/syntax/source.ts'
import type { Baseline, BaselineRequest, BaselineSource, Upload } from './source.ts'
import type { Suite } from './suite.ts'

export function jobSource(request: BaselineRequest, path: string): BaselineSource {
  return { find: async () => ({ baseline: await findInJob(request, path), current: request.suite.current() }) }
}

async function findInJob(request: BaselineRequest, path: string): Promise<Baseline> {
  const { suite, run } = request
  if (suite.legs.length > 1 && !suite.settings.shards) {
    const cure = 'Compare each leg in its own job, under its own `name`.'
    throw new DeltagateError(`\`baseline-path\` is one measurement, but \`artifact\` matches several variants. ${cure}`)
  }
  const found = findFiles(path)
  const isMeasuredHere = found.paths.length > 0
  const files = isMeasuredHere ? loadFileSet(found) : await storedFiles(request)
  if (!files) {
    const cure = 'Check that the baseline was measured, and written there.'
    throw new DeltagateError(`No file matches the \`baseline-path\` ${quote(path)}. ${cure}`)
  }
  // The baseline's files are stored so that the run which a label starts can judge the pair again.
  const uploads: Upload[] =
    isMeasuredHere && run.event === 'pull_request' ? [{ kind: 'baseline', writeFiles: () => found }] : []
  return { ...readBaseline(suite, files), sameMachine: true, uploads }
}

async function storedFiles({ run, name, storedBy, artifacts }: BaselineRequest): Promise<ResultFile[] | undefined> {
  if (!run.isLabelEvent || !storedBy) return undefined
  return (await artifacts()).find((artifact) => artifact.name === ownArtifactName('baseline', name))?.download()
}

/** Reads the baseline's files. Files in another layout give no baseline and a warning. Any other fault is an error. */
function readBaseline(suite: Suite, files: ResultFile[]): Pick<Baseline, 'run' | 'warnings'> {
  try {
    const { name } = suite.legs[0]!
    const { run, warnings } = suite.readBaseline({ name, files })
    return { run: suite.join([{ name, run }]), warnings: warnings.map((text) => `In the baseline: ${text}`) }
  } catch (error) {
    if (!(error instanceof DeltagateError)) throw error
    const message = `The files under \`baseline-path\` cannot be read: ${error.message}`
    if (error instanceof LayoutError) return { run: undefined, warnings: [message] }
    throw new DeltagateError(message)
  }
}
