// A differential flame graph: each call lies under its caller, as wide as its time, and coloured by its change.
import type { Cause } from '../../../../model/profile.ts'
import { count } from '../../../../words/numbers.ts'
import type { PageProfile } from '../../page-data.ts'
import { button, element } from '../dom.ts'
import { callDetails, frameLegend, frameOf } from './frame.ts'
import { type CallNode, callTree, layOut, neighbour, type FlameSide } from './tree.ts'

const SIDE_NAMES: Record<FlameSide, string> = { current: 'This run', baseline: 'Baseline' }
const OTHER_SIDE = { current: 'baseline', baseline: 'current' } as const
const KEYS = 'Arrow keys move between calls, Enter zooms in, and Escape shows all.'

interface View {
  /** The side whose times are the widths. */
  side: FlameSide
  /** The call that fills the width. */
  zoomed: CallNode
  selected: CallNode
}

/** A profile's flame graph, with the first cause selected. Undefined if the profile has no time on either side. */
export function flameGraph({ calls, samples }: PageProfile, causes: Cause[]): HTMLElement | undefined {
  const nodes = callTree(calls)
  const [root] = nodes
  if (!root || root.weight.baseline + root.weight.current === 0) return undefined
  const causeNumber = ({ call }: CallNode): number =>
    causes.findIndex((cause) => cause.function === call.function && cause.file === call.file) + 1
  const largestChange = Math.max(...nodes.map((node) => Math.abs(growthOf(node))))
  const frames = new Map(nodes.map((node) => [node, frameOf(node, causeNumber(node), largestChange)]))
  const tree = element('div', { class: 'frames', role: 'tree', 'aria-label': `Calls. ${KEYS}` }, ...frames.values())
  const viewport = element('div', { class: 'viewport' }, tree)
  const details = element('div', { class: 'selected-call' })
  const unseen = element('p', { class: 'unseen' })
  let view: View = { side: 'current', zoomed: root, selected: root }

  const show = (changes: Partial<View>): void => {
    view = withVisibleCalls({ ...view, ...changes }, root)
    const { side, zoomed, selected } = view
    const extents = layOut(zoomed, side)
    for (const [node, frame] of frames) {
      const extent = extents.get(node)
      Object.assign(frame, { hidden: !extent, tabIndex: node === selected ? 0 : -1 })
      frame.ariaSelected = String(node === selected)
      frame.classList.toggle('above', node.level < zoomed.level)
      if (extent) Object.assign(frame.style, { left: `${extent.left * 100}%`, width: `${extent.width * 100}%` })
    }
    tree.style.setProperty('--levels', String(Math.max(...[...extents.keys()].map(({ level }) => level)) + 1))
    details.replaceChildren(element('div', {}, ...callDetails(selected, causeNumber(selected))))
    unseen.textContent = unseenText(nodes, side)
    for (const [each, control] of sideButtons) control.ariaPressed = String(each === side)
    zoomIn.ariaDisabled = String(selected === zoomed)
    showAll.ariaDisabled = String(zoomed === root)
    scrollWithin(viewport, frames.get(selected)!)
  }
  const sideButtons = (['current', 'baseline'] as const).map(
    (side) => [side, button(SIDE_NAMES[side], () => show({ side }))] as const,
  )
  const zoomIn = button('Zoom in', () => show({ zoomed: view.selected }))
  const showAll = button('Show all', () => show({ zoomed: root }))
  // A function may be called from several places. A cause's button leads to the one that grew most.
  const causeNodes = nodes.filter(causeNumber).sort((a, b) => growthOf(b) - growthOf(a))
  const causeButtons = causes.flatMap((_, i) => {
    const selected = causeNodes.find((node) => causeNumber(node) === i + 1)
    const side = selected?.weight.current ? 'current' : 'baseline'
    return selected ? [button(`Cause ${i + 1}`, () => show({ side, zoomed: root, selected }))] : []
  })

  for (const [node, frame] of frames) {
    frame.addEventListener('click', () => show({ selected: node }))
    frame.addEventListener('dblclick', () => show({ zoomed: node }))
  }
  tree.addEventListener('keydown', (event) => {
    const changes = event.altKey || event.ctrlKey || event.metaKey ? undefined : afterKey(event.key, view, root)
    if (!changes) return
    event.preventDefault()
    show(changes)
    frames.get(view.selected)!.focus()
  })
  const firstCause = causeNodes.find((node) => causeNumber(node) === 1)
  show({ side: root.weight.current > 0 ? 'current' : 'baseline', selected: firstCause ?? root })
  // The graph can scroll to the selected call only once it is on the page.
  new ResizeObserver(() => scrollWithin(viewport, frames.get(view.selected)!)).observe(viewport)

  const group = (label: string, ...children: (Node | string)[]): HTMLElement =>
    element('div', { role: 'group', 'aria-label': label }, ...children)
  const basis = `Times are for one operation and include what a function calls. From ${count(samples.baseline, 'sample')} of the baseline and ${count(samples.current, 'of this run', 'of this run')}.`
  return element(
    'figure',
    { class: 'flame' },
    element('figcaption', {}, 'Flame graph'),
    element(
      'div',
      { class: 'tools' },
      group('Widths', 'Widths', ...sideButtons.map(([, control]) => control)),
      group('Zoom', zoomIn, showAll),
      causeButtons.length > 0 && group('Go to a cause', ...causeButtons),
    ),
    frameLegend(causeButtons.length > 0),
    viewport,
    details,
    unseen,
    element('p', { class: 'quiet hint' }, basis, element('span', { class: 'keys' }, ` ${KEYS}`)),
  )
}

function growthOf({ call }: CallNode): number {
  return call.current - call.baseline
}

/**
 * The view with its zoomed and selected calls moved up to their nearest callers that have a width on the view's side.
 */
function withVisibleCalls({ side, zoomed, selected }: View, root: CallNode): View {
  const drawn = (node: CallNode): CallNode => (node.weight[side] > 0 ? node : node.caller ? drawn(node.caller) : root)
  return { side, zoomed: drawn(zoomed), selected: drawn(selected) }
}

/** What a key changes in the view. Undefined for a key that the graph leaves to the browser. */
function afterKey(key: string, { side, zoomed, selected }: View, root: CallNode): Partial<View> | undefined {
  if (key === 'Enter') return { zoomed: selected }
  if (key === 'Escape') return { zoomed: root }
  if (!key.startsWith('Arrow')) return undefined
  return { selected: neighbour(selected, key, layOut(zoomed, side)) ?? selected }
}

/** Says how many calls have no width on `side`, and how to see them. Empty if there are none. */
function unseenText(nodes: CallNode[], side: FlameSide): string {
  const other = OTHER_SIDE[side]
  const { length } = nodes.filter(({ weight }) => weight[side] === 0 && weight[other] > 0)
  if (length === 0) return ''
  const where = side === 'current' ? 'the baseline' : 'this run'
  return `${count(length, 'call was', 'calls were')} seen only in ${where}. Choose "${SIDE_NAMES[other]}" to show ${length > 1 ? 'them' : 'it'}.`
}

/** Centres a frame that is out of view. Unlike `scrollIntoView`, this never moves the page. */
function scrollWithin(viewport: HTMLElement, { offsetTop, offsetHeight }: HTMLElement): void {
  const { scrollTop, clientHeight } = viewport
  if (offsetTop >= scrollTop && offsetTop + offsetHeight <= scrollTop + clientHeight) return
  viewport.scrollTop = offsetTop - (clientHeight - offsetHeight) / 2
}
