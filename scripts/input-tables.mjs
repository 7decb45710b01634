// The manual's tables of inputs and outputs, generated from action.yml.
import { readFileSync, writeFileSync } from 'node:fs'
import { load } from 'js-yaml'
import { format } from 'prettier'

const code = (text) => (text ? `\`${text}\`` : '')
const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`
const table = (titles, rows) => [titles, titles.map(() => '---'), ...rows].map(row).join('\n')

/** The page, with each table put between its two markers. */
export async function withInputTables(page, manifest) {
  const { inputs, outputs } = load(manifest)
  const tables = {
    inputs: table(
      ['Input', 'Default', 'Meaning'],
      Object.entries(inputs).map(([name, input]) => [code(name), code(input.default), input.description]),
    ),
    outputs: table(
      ['Output', 'Meaning'],
      Object.entries(outputs).map(([name, output]) => [code(name), output.description]),
    ),
  }
  let filled = page
  for (const [name, text] of Object.entries(tables)) {
    const [start, end] = [`<!-- ${name}: generated from action.yml -->`, `<!-- /${name} -->`]
    const [from, to] = [filled.indexOf(start), filled.indexOf(end)]
    if (from < 0 || to < from) throw new Error(`The page needs the markers ${start} and ${end}.`)
    filled = `${filled.slice(0, from)}${start}\n\n${await format(text, { parser: 'markdown' })}\n${filled.slice(to)}`
  }
  return filled
}

export async function writeInputTables(pagePath, manifestPath) {
  writeFileSync(pagePath, await withInputTables(readFileSync(pagePath, 'utf8'), readFileSync(manifestPath, 'utf8')))
}
