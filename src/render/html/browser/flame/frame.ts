// One call of a flame graph: its frame, which is the box that stands for it, and its description.
import { formatValue } from '../../../../words/numbers.ts'
import { oneLine } from '../../../printable.ts'
import type { PageCall } from '../../page-data.ts'
import { causeBadge, shareText } from '../causes.ts'
import { type Child, element, facts, legendItem } from '../dom.ts'
import type { CallNode } from './tree.ts'

/**
 * A call is drawn as steady if its time changed by at most `change` percent, and it holds less than `share` percent of
 * the slowdown.
 */
const STEADY = { change: 5, share: 10 }
const SIGNS = { slower: '▲', faster: '▼', steady: '' }

/**
 * A call's frame. `cause` is the call's number among the causes, or 0. The colour is at its strongest for a change of
 * `largestChange` seconds, so that a small call which doubled does not outshine the one that holds the slowdown.
 */
export function frameOf(node: CallNode, cause: number, largestChange: number): HTMLElement {
  const { call, level } = node
  const direction = directionOf(call)
  const figures = Object.entries(figuresOf(node)).flatMap(([term, text]) => (text ? [`${term}: ${text}`] : []))
  const description = [oneLine(call.function), ...(cause > 0 ? [`Cause ${cause}`] : []), ...figures].join('\n')
  const frame = element(
    'div',
    {
      class: `frame ${direction} ${isLibrary(node) ? 'library' : 'project'}${cause > 0 ? ' cause' : ''}`,
      role: 'treeitem',
      'aria-level': String(level + 1),
      'aria-label': description,
      title: description,
    },
    cause > 0 && causeBadge(cause),
    element('span', { class: 'direction' }, SIGNS[direction]),
    element('span', { class: 'label' }, element('bdi', { dir: 'ltr' }, shortName(oneLine(call.function)))),
  )
  frame.style.setProperty('--level', String(level))
  frame.style.setProperty('--strength', (Math.abs(call.current - call.baseline) / (largestChange || 1)).toFixed(2))
  return frame
}

/** The call's full name, its file, both times and its share of the slowdown. */
export function callDetails(node: CallNode, cause: number): Child[] {
  return [
    element('p', { class: 'function' }, cause > 0 && causeBadge(cause), oneLine(node.call.function)),
    facts(figuresOf(node)),
  ]
}

export function frameLegend(hasCauses: boolean): HTMLElement {
  return element(
    'ul',
    { class: 'legend' },
    legendItem('swatch slower', SIGNS.slower, 'Slower'),
    legendItem('swatch faster', SIGNS.faster, 'Faster'),
    legendItem('swatch steady', '', 'About the same'),
    legendItem('swatch project', 'f', 'Project'),
    legendItem('swatch library', 'f', 'Library'),
    hasCauses && legendItem('badge', '1', 'Cause'),
  )
}

function figuresOf(node: CallNode): Record<string, string | undefined> {
  const { file, baseline, current } = node.call
  const time = (seconds: number): string => (seconds > 0 ? formatValue(seconds, 's') : 'not seen')
  return {
    Baseline: time(baseline),
    'This run': time(current),
    Change: changeWords(node.call),
    File: isLibrary(node) ? 'outside the project' : file && oneLine(file),
  }
}

/** A call can grow by more than the case, if others shrank. Its share then reads 100%, as a cause's does. */
function changeWords({ baseline, current, sharePercent }: PageCall): string {
  if (sharePercent === undefined) return current === baseline ? 'none' : current > baseline ? 'slower' : 'faster'
  if (sharePercent === 0 && current === baseline) return 'none'
  return sharePercent < 0 || current < baseline
    ? `faster: it offsets ${shareText(-sharePercent)}`
    : shareText(Math.min(sharePercent, 100))
}

/** The root stands for the whole case, so it is no library's function even without a file. */
function isLibrary({ call, caller }: CallNode): boolean {
  return call.file === undefined && caller !== undefined
}

function directionOf({ baseline, current, sharePercent = 0 }: PageCall): keyof typeof SIGNS {
  const isSmall = Math.abs(current - baseline) <= (baseline * STEADY.change) / 100
  if (isSmall && Math.abs(sharePercent) < STEADY.share) return 'steady'
  return current > baseline ? 'slower' : 'faster'
}

/** A function's name without its import path, type arguments and parameters: `a/b/json.Parse[T]` is `json.Parse`. */
function shortName(name: string): string {
  let short = name
  for (let longer; short !== longer;) {
    longer = short
    short = short.replace(/(?<=\w)(?:<[^<>]*>|\[[^[\]]*\]|\([^()]*\)(?: const)?$)/g, '')
  }
  return short.replace(/^[\w.-]+\.\w+\/(?:[\w.-]+\/)*/, '')
}
