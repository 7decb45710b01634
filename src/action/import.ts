// The input `import-history`: a path in the workspace, or BRANCH:PATH.
import { existsSync } from 'node:fs'
import type { Suite } from '../baseline/suite.ts'
import { loadFiles } from '../files/load.ts'
import { filesIn } from '../github/artifact.ts'
import { downloadFile } from '../github/download.ts'
import { type Import, readImport } from '../history/import/index.ts'
import { DeltagateError } from '../model/error.ts'
import { quote } from '../model/validate.ts'
import type { ResultFile } from '../read/syntax/source.ts'
import type { Inputs } from './inputs.ts'
import type { Step } from './step.ts'

// gh-pages:dev/bench/data.js, and not D:\data.js
const ON_BRANCH = /^([^:]{2,}):\/?(.+)$/

export async function loadImport(step: Step, inputs: Inputs, suite: Suite): Promise<Import | undefined> {
  const { importHistory: source, importSuite } = inputs
  if (source === undefined) return undefined
  const found = await loadImportFiles(step, source)
  // An artifact that was downloaded by hand is a zip.
  const files = found.length === 1 ? await filesIn(Buffer.from(found[0]!.bytes), found[0]!.path) : found
  return readImport(files, source, { suite: importSuite, like: suite.current(), renames: suite.settings.renames })
}

async function loadImportFiles({ api }: Step, source: string): Promise<ResultFile[]> {
  if (existsSync(source)) return loadFiles(source)
  const [, branch, path] = ON_BRANCH.exec(source) ?? []
  const bytes = branch && path && (await downloadFile(api, branch, path))
  if (bytes) return [{ path, bytes }]
  const where = branch
    ? `the branch ${quote(branch)} does not exist or has no such file`
    : 'the workspace has no such file'
  const cure = 'Write a path in the workspace, or BRANCH:PATH such as gh-pages:dev/bench/data.js.'
  throw new DeltagateError(`\`import-history\` is ${quote(source)}, but ${where}. ${cure}`)
}
