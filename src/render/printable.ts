// oxlint-disable no-control-regex -- removing control characters is this file's job
import stripAnsi from 'strip-ansi'

const BREAKS = /[\t-\r\u0085\u2028\u2029]+/g
/** Other control characters, marks that reorder text, and halves of surrogate pairs. */
const UNPRINTABLE = /[\0-\u001f\u007f-\u009f\u202a-\u202e\u2066-\u2069\ud800-\udfff]/gu

/** One line of visible text. A runner obeys `##[name]` anywhere in a line, so that is broken up. */
export function oneLine(text: string): string {
  return stripAnsi(text).replace(BREAKS, ' ').replace(UNPRINTABLE, '�').replaceAll('##[', '## [')
}

/** One line that is safe in a terminal and in a runner's log, where a leading `::` starts a command. */
export function printable(text: string): string {
  return oneLine(text).replace(/^(\s*):(?=:)/, '$1: ')
}

/** At most `length` UTF-16 units, never ending in half a character. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`
}
