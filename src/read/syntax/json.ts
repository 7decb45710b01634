// Reads JSON as tools really write it: between log lines, several values in a row, with NaN, comments or trailing
// commas. This file finds each value and mends it, and JSON.parse does the parsing. No lenient parser would do: json5
// and jsonc-parser cannot find a value among other text, and jsonrepair silently completes a cut-off file.
import { DeltagateError, messageOf } from '../../model/error.ts'
import { LIMITS, tooDeep } from '../limits.ts'
import { lineAt } from './terminal.ts'

const VALUE_START = /[ \t]*(?:\{\s*(?:["}]|\/[/*]|$)|\[\s*(?:\{|\[\s*[[{"\d]|"|\/[/*]|$))/y
const TOKEN = /["{}[\],]|\/[/*]|[-+]?[A-Za-z]+(?:\(ind\))?/g
const ESCAPE = /\\(["\\/bfnrt]|u[\da-fA-F]{4})?/g
const CLOSER = /\s*[}\]]/y
const NOT_FINITE = /^([-+]?)(?:(nan)(?:\(ind\))?|inf|infinity)$/i
const LITERAL = /^(?:true|false|null|e)$/i

interface Parsed {
  value: unknown
  end: number
}

/** The value of well-formed JSON, or undefined. */
export function parseStrictJson(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}

/** Every object or array that starts a line. A bare NaN becomes the text `NaN`. Throws if one of them is broken. */
export function findJsonValues(text: string, path: string): unknown[] {
  const values: unknown[] = []
  let fragment: number | undefined
  for (let at = 0; at < text.length;) {
    if (!matchesAt(VALUE_START, text, at)) {
      const end = endOfLine(text, at)
      if (isFragment(text.slice(at, end).trim())) fragment ??= at
      at = end + 1
      continue
    }
    const { value, end } = parseWholeLine(text, at) ?? parseValue(text, at, path)
    values.push(value)
    at = text[end] === ',' ? end + 1 : end
  }
  if (fragment !== undefined && values.length > 0) throw broken(path, lineAt(text, fragment), 'a part is missing')
  return values
}

/** Whether the line is what is left of a value that lost its start: `},`, `"name": 1` or `me": 1}`. */
function isFragment(line: string): boolean {
  return /^(?:[}\]],?$|"[^"]*": ?\S)/.test(line) || (line.endsWith('}') && line.includes('":') && !line.includes('{'))
}

/** The fast path for JSON Lines: parses a line that is one well-formed object. */
function parseWholeLine(text: string, start: number): Parsed | undefined {
  if (start > 0 && text[start - 1] !== '\n') return undefined
  const end = endOfLine(text, start)
  const value = text[end - 1] === '}' ? parseStrictJson(text.slice(start, end)) : undefined
  return value === undefined ? undefined : { value, end }
}

function parseValue(text: string, start: number, path: string): Parsed {
  const { json, end } = mendValue(text, start, path)
  try {
    return { value: JSON.parse(json), end }
  } catch (error) {
    const [reason = '', position] = messageOf(error).split(/ in JSON at position |, (?:\.\.\.)?"/)
    throw broken(path, lineAt(text, start) + lineAt(json, parseInt(position ?? '') || 0) - 1, reason)
  }
}

/** Finds where the value at `start` ends, and rewrites it as strict JSON. */
function mendValue(text: string, start: number, path: string): { json: string; end: number } {
  const open: string[] = []
  let json = ''
  let copied = start
  const replace = (from: number, to: number, replacement = ''): void => {
    json += text.slice(copied, from) + replacement
    copied = TOKEN.lastIndex = to
  }

  TOKEN.lastIndex = start
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token] = match
    const [at, after] = [match.index, TOKEN.lastIndex]
    if (token === '"') {
      const string = text.slice(at, endOfString(text, after))
      // Some tools write Windows paths without escaping them.
      if (string.includes('\\'))
        replace(
          at,
          at + string.length,
          string.replace(ESCAPE, (found, valid) => (valid ? found : '\\\\')),
        )
      else TOKEN.lastIndex = at + string.length
    } else if (token === '{' || token === '[') {
      if (open.push(token) > LIMITS.depth) throw tooDeep(path)
    } else if (token === '}' || token === ']') {
      open.pop()
      if (open.length === 0) return { json: json + text.slice(copied, after), end: after }
    } else if (token === ',') {
      if (matchesAt(CLOSER, text, after)) replace(at, after)
    } else if (token === '//') replace(at, endOfLine(text, at))
    else if (token === '/*') replace(at, endOf('*/', text, after))
    else if (NOT_FINITE.test(token)) replace(at, after, notFinite(token))
    // When a list is printed as it grows, lines of standard error can land between its items. They are dropped.
    else if (open.at(-1) === '[' && text[at - 1] === '\n' && !LITERAL.test(token)) replace(at, endOfLine(text, at))
  }
  const cure = 'Check that the program that wrote it finished.'
  throw new DeltagateError(
    `${path} is cut off: the JSON that starts on line ${lineAt(text, start)} never ends. ${cure}`,
  )
}

function notFinite(token: string): string {
  const [, sign, nan] = NOT_FINITE.exec(token)!
  return nan ? '"NaN"' : `${sign === '-' ? '-' : ''}1e999`
}

function endOfString(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    if (text[at] === '\\') at++
    else if (text[at] === '"') return at + 1
  }
  return text.length
}

function endOf(marker: string, text: string, from: number): number {
  const at = text.indexOf(marker, from)
  return at < 0 ? text.length : at + marker.length
}

function endOfLine(text: string, from: number): number {
  const at = text.indexOf('\n', from)
  return at < 0 ? text.length : at
}

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at
  return pattern.test(text)
}

function broken(path: string, line: number, reason: string): DeltagateError {
  return new DeltagateError(`${path}, line ${line}: broken JSON (${reason}). Mend it, or write the file again.`)
}
