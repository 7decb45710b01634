import { type Document, isScalar, parseAllDocuments, visit } from 'yaml'
import { DeltagateError, messageOf } from '../../model/error.ts'
import { quote } from '../../model/validate.ts'
import { checkDepth, LIMITS, tooLarge } from '../limits.ts'
import { lineAt } from './terminal.ts'

const CURES: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces.',
  BAD_ALIAS: 'Put quotes around a value that starts with *.',
}

/** The value of each document that is not empty. */
export function parseYaml(text: string, path: string): unknown[] {
  if (text.length > LIMITS.yamlBytes) throw tooLarge(`${path}, as YAML,`, LIMITS.yamlBytes, 'Write it as JSON')
  const broken = (offset: number, reason: string, cure = 'Check its indentation and quotes.'): DeltagateError =>
    new DeltagateError(`${path}, line ${lineAt(text, offset)}: broken YAML (${reason}). ${cure}`)

  // The parser's own check for repeated keys takes quadratic time.
  const documents = parseAllDocuments(text, { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'error' })
  return documents.flatMap((document) => {
    const [error] = document.errors
    if (error) throw broken(error.pos[0], error.message, CURES[error.code])
    const value = valueOf(document, path, broken)
    checkDepth(value, path)
    return value === null ? [] : [value]
  })
}

type Complaint = (offset: number, reason: string, cure: string) => DeltagateError

function valueOf(document: Document, path: string, broken: Complaint): unknown {
  const anchors = new Set<string | undefined>()
  let aliases = 0
  const tooManyAliases = `${path} expands more than ${LIMITS.yamlAliases} YAML aliases. Write the values out.`
  try {
    visit(document, {
      Alias(_, { source, range }) {
        if (++aliases > LIMITS.yamlAliases) throw new DeltagateError(tooManyAliases)
        if (!anchors.has(source)) throw broken(range?.[0] ?? 0, `*${source} names no anchor`, CURES.BAD_ALIAS!)
      },
      Map(_, { items, anchor }) {
        anchors.add(anchor)
        const seen = new Set<string>()
        for (const key of items.map((item) => item.key).filter(isScalar)) {
          if (seen.size < seen.add(String(key.value)).size) continue
          throw broken(key.range?.[0] ?? 0, `the key ${quote(key.source)} is repeated`, 'Keep one of them.')
        }
      },
      Value: (_, { anchor }) => void anchors.add(anchor),
    })
    return document.toJS({ maxAliasCount: LIMITS.yamlAliases })
  } catch (error) {
    if (error instanceof DeltagateError) throw error
    if (error instanceof ReferenceError) throw new DeltagateError(tooManyAliases)
    throw broken(0, messageOf(error), 'Use plain keys, lists and values.')
  }
}
