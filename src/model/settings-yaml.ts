import { Document, isCollection, isMap, isSeq } from 'yaml'
import type { Config } from './settings.ts'

/** Settings as a person would write them: a line for each rule, each key of a mapping, and each of its metrics. */
export function settingsYaml(config: Pick<Config, 'read' | 'rules'>): string {
  const document = new Document(config, { aliasDuplicateObjects: false })
  const itemsOf = (node: unknown): unknown[] => {
    if (isSeq(node)) return node.items
    return isMap(node) ? node.items.map(({ value }) => value) : []
  }
  const mappingParts = itemsOf(document.get('read')).flatMap((mapping) => {
    const metrics = isMap(mapping) ? mapping.get('metrics') : undefined
    return itemsOf(mapping).flatMap((part) => (part === metrics && isMap(part) ? itemsOf(part) : [part]))
  })
  for (const node of [...itemsOf(document.get('rules')), ...mappingParts]) if (isCollection(node)) node.flow = true
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, blockQuote: false })
}
