// The check's annotations: findings and their causes, at lines of the repository.
import { existsSync } from 'node:fs'
import { isAbsolute, normalize, relative } from 'node:path'
import { type Annotation, MOST_ANNOTATIONS } from '../github/check.ts'
import { withSlashes } from '../files/file-set.ts'
import { Git } from '../measure/sides/git.ts'
import { groupBy } from '../model/collections.ts'
import type { Report, Row } from '../model/report.ts'
import { plainText } from '../render/document.ts'
import { clip, printable } from '../render/printable.ts'
import { caseNames, causeSentence, hasCause } from '../render/views/causes.ts'
import { onePerCase } from '../render/views/findings.ts'
import { describeChange } from '../words/numbers.ts'
import { WORKSPACE } from './inputs.ts'

const LONGEST_TITLE = 255
const LONGEST_MESSAGE = 2000
const LONGEST_PATH = 1000
/** Where GitHub's runners check out, for results that another job wrote: …/work/NAME/NAME/ or D:\a\NAME\NAME\. */
const RUNNER_CHECKOUT = /^(?:[A-Z]:)?(?:\/[^/]+)*?\/(?:_{0,2}w(?:ork)?|a)\/([^/]+)\/\1\//
const OUTSIDE_REPOSITORY = /^(?:\.{0,2}(?:\/|$)|[A-Z]:)/

/** What to say at one line of the repository. */
interface Mark {
  row: Row
  path: string
  line: number
  message: string
}

/** Marks the causes of slowdowns, and then the worst findings at the source lines that their results name. */
export function annotationsOf({ rows, verdict }: Report): Annotation[] {
  const causes = causeMarks(rows)
  const repeatsCause = ({ row, path, line }: Mark): boolean =>
    hasCause(row) && causes.some((cause) => cause.path === path && cause.line === line)
  const marks = causes.slice(0, MOST_ANNOTATIONS)
  for (const row of rows) {
    if (marks.length === MOST_ANNOTATIONS) break
    const mark = sourceMark(row)
    if (mark && !repeatsCause(mark)) marks.push(mark)
  }
  return marks.map(({ row, path, line, message }) => ({
    path,
    start_line: line,
    end_line: line,
    annotation_level: row.blocking && verdict === 'fail' ? 'failure' : 'warning',
    title: clip(
      printable([row.case, row.metric, row.variant && `(${row.variant})`].filter(Boolean).join(' ')),
      LONGEST_TITLE,
    ),
    message: clip(printable(message), LONGEST_MESSAGE),
  }))
}

/**
 * One mark for each line that is a first cause. It describes the worst case that the line slows, and names the others.
 */
function causeMarks(rows: Row[]): Mark[] {
  const explained = rows.filter((row) => row.outcome === 'regressed' && hasCause(row))
  const byLine = groupBy(explained, ({ causes }) => `${causes![0]!.file}:${causes![0]!.line}`)
  const names = (some: Row[]): string => plainText(caseNames(some, (id) => clip(id, LONGEST_TITLE)))
  return [...byLine.values()].flatMap((group) => {
    const [row, ...others] = onePerCase(group) as [Row, ...Row[]]
    const cause = row.causes![0]!
    const path = withSlashes(normalize(cause.file))
    if (OUTSIDE_REPOSITORY.test(path)) return []
    const also = others.length > 0 ? ` It also slows ${names(others)}.` : ''
    const message = `${names([row])} is ${describeChange(row)}. ${plainText(causeSentence(cause))}${also}`
    return { row, path, line: cause.line, message }
  })
}

function sourceMark(row: Row): Mark | undefined {
  if (!row.source?.line || (row.outcome !== 'regressed' && row.outcome !== 'suspect')) return undefined
  const path = inRepository(row.source.file)
  if (!path) return undefined
  const change = describeChange(row) || [row.baseline, row.current].filter((value) => value !== undefined).join(' → ')
  return {
    row,
    path,
    line: row.source.line,
    message: [change, row.unchecked === 'undecided' && 'undecided', row.reason].filter(Boolean).join(': '),
  }
}

/**
 * A result's file as a path from the repository's root. Undefined for a file outside it, which GitHub could not show.
 */
function inRepository(file: string): string | undefined {
  if (file.length > LONGEST_PATH) return undefined
  const written = file.replaceAll('\\', '/').replace(RUNNER_CHECKOUT, '')
  // A tool may name a file from the working directory, or from the repository's root.
  const isFromHere = isAbsolute(written) || existsSync(written)
  const root = (process.cwd() !== WORKSPACE && Git.around()?.root) || WORKSPACE
  const path = withSlashes(isFromHere ? relative(root, written) : normalize(written))
  return OUTSIDE_REPOSITORY.test(path) ? undefined : path
}
