import { CORE_SCHEMA, loadAll, Type, YAMLException } from 'js-yaml'
import { DeltagateError } from '../../model/error.ts'
import { quote } from '../../model/validate.ts'
import { count } from '../../words/numbers.ts'
import { LIMITS, tooDeep, tooLarge } from '../limits.ts'
import { lineAt } from './terminal.ts'

const CURES: [reason: RegExp, cure: string][] = [
  [/^tab /, 'Indent with spaces.'],
  [/alias/, 'Put quotes around a value that starts with *.'],
  [/^duplicated/, 'Keep one of them.'],
]

const merge = new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' })
/** A tag such as `!!python/tuple` builds nothing: its value stays plain data. */
const anyTag = (['scalar', 'sequence', 'mapping'] as const).map((kind) => new Type('', { kind, multi: true }))
const OPTIONS = {
  schema: CORE_SCHEMA.extend({ implicit: [merge], explicit: anyTag }),
  // The parser counts a scalar as a level.
  maxDepth: LIMITS.depth + 1,
  maxTotalMergeKeys: LIMITS.yamlAliasedValues,
}

/** The value of each document that is not empty. */
export function parseYaml(text: string, path: string): unknown[] {
  checkYamlSize(text.length, path)
  const documents = load(text, path).filter((value) => value !== null && value !== undefined)
  checkExpansion(documents, text.length + LIMITS.yamlAliasedValues, path)
  return documents
}

export function checkYamlSize(bytes: number, path: string): void {
  if (bytes > LIMITS.yamlBytes) throw tooLarge(`${path}, as YAML,`, LIMITS.yamlBytes, 'Write it as JSON')
}

function load(text: string, path: string): unknown[] {
  try {
    return loadAll(text, null, OPTIONS)
  } catch (error) {
    throw error instanceof YAMLException ? yamlError(error, text, path) : error
  }
}

function yamlError({ reason, mark }: YAMLException, text: string, path: string): DeltagateError {
  if (reason.includes('maxDepth')) return tooDeep(path)
  if (reason.includes('maxTotalMergeKeys')) return tooManyAliases(path)
  const cure = CURES.find(([pattern]) => pattern.test(reason))?.[1] ?? 'Check its indentation and quotes.'
  const key = reason.startsWith('duplicated') && /^[^:\n]*/.exec(text.slice(mark.position, mark.position + 100))![0]
  // The parser puts a fault at the end of the file on a line after the last.
  const line = lineAt(text, Math.min(mark.position, text.trimEnd().length))
  return new DeltagateError(
    `${path}, line ${line}: broken YAML (${key ? `the key ${quote(key)} is repeated` : reason}). ${cure}`,
  )
}

/** An alias shares its anchor's value, so a short file can stand for more values than could ever be walked. */
function checkExpansion(documents: unknown[], mostValues: number, path: string): void {
  let values = 0
  const walk = (value: unknown, depth: number): void => {
    if (++values > mostValues) throw tooManyAliases(path)
    if (typeof value !== 'object' || value === null) return
    if (depth > LIMITS.depth) throw tooDeep(path)
    for (const child of Object.values(value)) walk(child, depth + 1)
  }
  walk(documents, 0)
}

function tooManyAliases(path: string): DeltagateError {
  const limit = count(LIMITS.yamlAliasedValues, 'value')
  return new DeltagateError(`${path} has YAML aliases that expand to more than ${limit}. Write the values out.`)
}
