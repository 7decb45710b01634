import { dump } from 'js-yaml'
import type { Mapping } from '../model/mapping.ts'
import type { Rule } from '../model/settings.ts'

/** A `rules:` block with one rule on each line. */
export function rulesYaml(rules: Rule[]): string {
  return yamlOf({ rules }, 2)
}

/** A `read:` block with a line for each key of a mapping, and for each of its metrics. */
export function mappingsYaml(mappings: Mapping[]): string {
  const entries = mappings.map((mapping) => {
    const keys = Object.entries(mapping).filter(([, value]) => value !== undefined)
    const text = keys.map(([key, value]) =>
      yamlOf({ [key]: value }, key === 'metrics' && !Array.isArray(value) ? 2 : 1),
    )
    return `  - ${text.join('').trimEnd().replaceAll('\n', '\n    ')}\n`
  })
  return `read:\n${entries.join('')}`
}

/** What lies `flowLevel` deep or more is written on one line. */
function yamlOf(value: object, flowLevel: number): string {
  return dump(value, { flowLevel, lineWidth: -1, noRefs: true })
}
