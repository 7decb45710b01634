import { existsSync } from 'node:fs'
import { isAbsolute, normalize, relative } from 'node:path'
import { type Annotation, MOST_ANNOTATIONS } from '../github/check.ts'
import { withSlashes } from '../files/file-set.ts'
import { Git } from '../measure/sides/git.ts'
import type { Report } from '../model/report.ts'
import { clip, printable } from '../render/printable.ts'
import { describeChange } from '../words/numbers.ts'
import { WORKSPACE } from './inputs.ts'

const LONGEST_TITLE = 255
const LONGEST_MESSAGE = 2000
const LONGEST_PATH = 1000
/** Where GitHub's runners check out, for results that another job wrote: …/work/NAME/NAME/ or D:\a\NAME\NAME\. */
const RUNNER_CHECKOUT = /^(?:[A-Z]:)?(?:\/[^/]+)*?\/(?:_{0,2}w(?:ork)?|a)\/([^/]+)\/\1\//

/** Marks the worst findings at the source lines that their results name. */
export function annotationsOf({ rows, verdict }: Report): Annotation[] {
  const annotations: Annotation[] = []
  for (const row of rows) {
    if (annotations.length === MOST_ANNOTATIONS) break
    if (!row.source?.line || (row.outcome !== 'regressed' && row.outcome !== 'suspect')) continue
    const path = inRepository(row.source.file)
    if (!path) continue
    const title = [row.case, row.metric, row.variant && `(${row.variant})`].filter(Boolean).join(' ')
    const change = describeChange(row) || [row.baseline, row.current].filter((value) => value !== undefined).join(' → ')
    annotations.push({
      path,
      start_line: row.source.line,
      end_line: row.source.line,
      annotation_level: row.blocking && verdict === 'fail' ? 'failure' : 'warning',
      title: clip(printable(title), LONGEST_TITLE),
      message: clip(printable([change, row.reason].filter(Boolean).join(': ')), LONGEST_MESSAGE),
    })
  }
  return annotations
}

/** Undefined for a file outside the repository, which GitHub could not show. */
function inRepository(file: string): string | undefined {
  if (file.length > LONGEST_PATH) return undefined
  const written = file.replaceAll('\\', '/').replace(RUNNER_CHECKOUT, '')
  // A tool may name a file from the working directory, or from the repository's root.
  const isFromHere = isAbsolute(written) || existsSync(written)
  const root = (process.cwd() !== WORKSPACE && Git.around()?.root) || WORKSPACE
  const path = withSlashes(isFromHere ? relative(root, written) : normalize(written))
  return /^(?:\.{0,2}(?:\/|$)|[A-Z]:)/.test(path) ? undefined : path
}
