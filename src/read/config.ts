import { DeltagateError } from '../model/error.ts'
import { type Config, parseConfig } from '../model/settings.ts'
import { decode } from './syntax/decode.ts'
import { withoutTerminalCodes } from './syntax/terminal.ts'
import { parseYaml } from './syntax/yaml.ts'

/** Reads settings from YAML in any encoding. `source` names the file or input in errors. */
export function readConfig(content: Uint8Array | string, source: string): Config {
  const text = typeof content === 'string' ? content : decode(content, source)
  if (text === undefined) throw new DeltagateError(`${source} is not a text file. Write the settings as YAML.`)
  // Settings copied from a web page come with no-break spaces.
  const documents = parseYaml(withoutTerminalCodes(text).replaceAll('\u00A0', ' '), source)
  if (documents.length > 1)
    throw new DeltagateError(`${source} holds several YAML documents. Remove the --- between them.`)
  return parseConfig(documents[0], source)
}
