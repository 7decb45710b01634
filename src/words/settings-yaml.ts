// Settings as YAML that is ready to paste.
import { dump } from 'js-yaml'
import type { Mapping } from '../model/mapping.ts'
import type { Rule } from '../model/settings.ts'

/** Text that YAML reads as itself without quotes, such as `gemm/large` or `40%`. */
const PLAIN = /^(?!(?:true|false|null)$)[a-z][\w/-]*$|^\d+%$/i
/** The characters that JSON leaves unescaped, but that a report would alter to keep a terminal or a runner's log safe. */
const UNPRINTABLE = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/g

/** A `rules:` block with one rule on each line. */
export function rulesYaml(rules: Rule[]): string {
  if (rules.length === 0) return 'rules: []\n'
  return `rules:\n${rules.map((rule) => `  ${ruleYaml(rule)}\n`).join('')}`
}

/** One rule as a line: `- { case: gemm, threshold: 40% }`. Ids are escaped so that a report shows the line unaltered. */
export function ruleYaml(rule: Rule): string {
  const fields = Object.entries(rule).map(([key, value]) => `${key}: ${valueYaml(value)}`)
  return `- { ${fields.join(', ')} }`
}

/** A `renames:` block, with one line for each case, however many variants the case has. */
export function renamesYaml(renames: { from: string; to: string }[]): string {
  const lines = new Map(renames.map(({ from, to }) => [from, `  ${valueYaml(from)}: ${valueYaml(to)}\n`]))
  return `renames:\n${[...lines.values()].join('')}`
}

/** A value as YAML: bare where that is safe, and otherwise as JSON, which is valid YAML. */
function valueYaml(value: unknown): string {
  if (typeof value === 'string' && PLAIN.test(value)) return value
  return JSON.stringify(value).replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

/** A `read:` block with a line for each key of a mapping, and for each of its metrics. */
export function mappingsYaml(mappings: Mapping[]): string {
  const entries = mappings.map((mapping) => {
    const keys = Object.entries(mapping).filter(([, value]) => value !== undefined)
    const text = keys.map(([key, value]) =>
      yamlOf({ [key]: value }, (key === 'metrics' || key === 'ignore') && !Array.isArray(value) ? 2 : 1),
    )
    return `  - ${text.join('').trimEnd().replaceAll('\n', '\n    ')}\n`
  })
  return `read:\n${entries.join('')}`
}

/** Dumps YAML. Collections that are nested `flowLevel` deep or more are written on one line. */
function yamlOf(value: object, flowLevel: number): string {
  return dump(value, { flowLevel, lineWidth: -1, noRefs: true })
}
