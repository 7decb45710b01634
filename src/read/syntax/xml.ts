import { SaxesParser } from 'saxes'
import { DeltagateError } from '../../model/error.ts'
import { LIMITS, tooDeep } from '../limits.ts'
import { lineAt } from './terminal.ts'

export interface XmlElement {
  name: string
  attributes: Record<string, string | undefined>
  children: XmlElement[]
  /** The start of the element's own text, which is all that a message needs. */
  text: string
}

const LONGEST_TEXT = 2000
// Test runners copy a test's output into their reports, control characters and all.
// oxlint-disable-next-line no-control-regex
const FORBIDDEN = /[\0-\x08\v\f\x0e-\x1f\uFFFE\uFFFF]|&#(?:x0{0,3}1?[\da-f]|0{0,3}(?:[12]?\d|3[01]));/gi
const WHITESPACE_REFERENCE = /^&#(?:x0*[9ad]|0*(?:9|10|13));$/i

/**
 * The elements with one of these names that start a line or follow the declaration; what lies around them is passed
 * over. That includes any DOCTYPE, so no entity is ever expanded.
 */
export function findXmlElements(text: string, names: string[], path: string): XmlElement[] {
  if (!names.some((name) => text.includes(`<${name}`))) return []
  const opening = new RegExp(String.raw`(?:^|\?>|-->)[ \t]{0,80}(?=<(${names.join('|')})(?:[\s/>]|$))`, 'gm')
  const elements: XmlElement[] = []
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const { element, end } = parseElement(text, opening.lastIndex, path)
    elements.push(element)
    opening.lastIndex = end
  }
  return elements
}

export function childrenNamed(element: XmlElement, ...names: string[]): XmlElement[] {
  return element.children.filter(({ name }) => names.includes(name))
}

/** The elements with one of these names, at any depth below this one. */
export function descendants(element: XmlElement, ...names: string[]): XmlElement[] {
  return element.children.flatMap((child) => [
    ...(names.includes(child.name) ? [child] : []),
    ...descendants(child, ...names),
  ])
}

function parseElement(text: string, start: number, path: string): { element: XmlElement; end: number } {
  const parser = new SaxesParser()
  const top: XmlElement = { name: '', attributes: {}, children: [], text: '' }
  const open = [top]
  const addText = (more: string): void => {
    const element = open.at(-1)!
    if (element.text.length < LONGEST_TEXT) element.text += element.text ? more : more.trimStart()
  }
  parser.on('opentag', ({ name, attributes }) => {
    const element = { name, attributes, children: [], text: '' }
    open.at(-1)!.children.push(element)
    if (open.push(element) > LIMITS.depth) throw tooDeep(path)
  })
  parser.on('closetag', () => open.pop())
  parser.on('text', addText)
  parser.on('cdata', addText)
  parser.on('error', ({ message }) => {
    // Java's reporters write an emoji as two references, neither of which is a character.
    if (message.includes('malformed character entity')) return
    const place = `${path}, line ${lineAt(text, start) + parser.line - 1}`
    const reason = message.replace(/^\d+:\d+: |\.$/g, '')
    throw new DeltagateError(`${place}: broken XML (${reason}). Mend it, or write the file again.`)
  })

  // The text is fed to the parser up to each place where the element may end, so that parsing can stop there. An empty
  // element ends with its first tag.
  const nextEnd = (at: number): number => {
    const closing = top.children[0] ? text.indexOf(`</${top.children[0].name}`, at) : at
    return closing < 0 ? text.length : text.indexOf('>', closing) + 1 || text.length
  }
  for (let at = start, end; at < text.length; at = end) {
    end = nextEnd(at)
    parser.write(text.slice(at, end).replace(FORBIDDEN, (found) => (WHITESPACE_REFERENCE.test(found) ? found : '')))
    if (open.length === 1 && top.children[0]) return { element: top.children[0], end }
  }
  const cure = 'Check that the program that wrote it finished.'
  throw new DeltagateError(`${path} is cut off: the XML that starts on line ${lineAt(text, start)} never ends. ${cure}`)
}
