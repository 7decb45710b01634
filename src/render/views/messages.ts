// Errors, warnings and notes.
import type { Report } from '../../model/report.ts'
import { type Block, list, paragraph, type Phrase, section, tally, toned } from '../document.ts'
import { clip } from '../printable.ts'
import type { Truncation } from './options.ts'

const LONGEST_MESSAGE = 2000
const MOST_OPEN_WARNINGS = 3

export function errorBlocks(error = ''): Block[] {
  const lines = clip(error, LONGEST_MESSAGE).split('\n')
  return lines.filter((line) => line.trim()).map((line) => paragraph(line))
}

/** The reasons that results are incomplete, unless a warning already gives them, and then the warnings. */
export function shownWarningsOf({ account, warnings }: Report): string[] {
  const isInWarnings = (why: string): boolean =>
    warnings.some((warning) => why.endsWith(warning) || warning.includes(why))
  return [...account.incomplete.filter((why) => !isInWarnings(why)), ...warnings]
}

export function warningBlocks(warnings: string[], { mostRows, foldsWarnings }: Truncation): Block[] {
  if (foldsWarnings && warnings.length > 0) {
    const title = [toned('warn', tally(warnings, 'warning', 'warnings'))]
    return [{ kind: 'fold', title, blocks: [list(warnings, mostRows, message)], open: true }]
  }
  const rest = warnings.slice(MOST_OPEN_WARNINGS)
  return [
    ...warnings.slice(0, MOST_OPEN_WARNINGS).map((text) => paragraph(toned('warn', 'Warning:'), ' ', ...message(text))),
    ...section(tally(rest, 'more warning', 'more warnings'), [list(rest, mostRows, message)]),
  ]
}

export function noteBlocks(notes: string[], { mostRows }: Truncation): Block[] {
  return section(tally(notes, 'note', 'notes'), [list(notes, mostRows, message)])
}

function message(text: string): Phrase {
  return [clip(text, LONGEST_MESSAGE)]
}
