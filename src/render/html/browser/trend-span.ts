// The period that every chart shows. The address holds it as `from` and `to`.
import { count } from '../../../words/numbers.ts'
import { addressParameters, onAddressChange, setAddress } from './address.ts'
import { button, element } from './dom.ts'
import type { TrendView } from './trend-view.ts'

const SPANS = [500, 100, 30]
const FEWEST_IN_VIEW = 5

/** The first and the last run in view. */
export type RunSpan = [from: number, to: number]

/**
 * The span in the address. If `from` or `to` is absent or names an unknown run, the span reaches that end of the
 * history.
 */
export function spanOf({ keys }: TrendView): RunSpan {
  const [from, to] = ['from', 'to'].map((end) => keys.indexOf(addressParameters().get(end) ?? '')) as RunSpan
  return [Math.max(0, from), to < 0 ? keys.length - 1 : Math.max(from, to)]
}

export function showSpan([from, to]: RunSpan, { keys }: TrendView): void {
  setAddress({ from: from > 0 ? keys[from] : '', to: to < keys.length - 1 ? keys[to] : '' })
}

/** Shows `factor` times as many runs around the middle of the period, moved later by `shift` times its length. */
export function moveSpan(view: TrendView, factor: number, shift = 0): void {
  const [from, to] = spanOf(view)
  const { length } = view.runs
  const size = Math.min(length, Math.max(Math.min(FEWEST_IN_VIEW, to - from + 1), Math.round((to - from + 1) * factor)))
  const first = Math.max(0, Math.min(length - size, Math.round((from + to + 1 - size) / 2 + shift * size)))
  showSpan([first, first + size - 1], view)
}

export function spanButtons(view: TrendView): HTMLElement {
  const { length } = view.runs
  const buttons = [length, ...SPANS.filter((size) => size < length)].map((size) => {
    const made = button(size === length ? `All ${count(length, 'run')}` : `Last ${size}`, () =>
      showSpan([length - size, length - 1], view),
    )
    onAddressChange(() => (made.ariaPressed = String(spanOf(view).join() === [length - size, length - 1].join())))
    return made
  })
  return element('div', { class: 'spans', role: 'group', 'aria-label': 'Runs shown' }, ...buttons)
}
