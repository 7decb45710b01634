import { loadRun } from '../files/load.ts'
import { Reader } from '../read/reader.ts'
import { jsonChunks } from '../render/json.ts'
import { renderInspectionText } from '../render/text/index.ts'
import { mappingsYaml } from '../words/settings-yaml.ts'
import { type Options, settingsOf } from './options.ts'
import { emit, say, terminalOf } from './output.ts'

export function inspectCommand(path: string, options: Options): void {
  const settings = settingsOf(options)
  const { run, files, arms, inferred, warnings, notes } = new Reader([loadRun(path)], settings).current
  for (const warning of warnings) say(`warning: ${warning}`)
  for (const note of notes) say(`note: ${note}`)
  if (options.report === 'json') return emit(jsonChunks(run), options)

  const read = [...settings.read, ...inferred]
  const mappingYaml = read.length > 0 ? mappingsYaml(read) : undefined
  emit(renderInspectionText({ run, files, arms: [...arms.keys()], mappingYaml }, terminalOf(options)), options)
}
