// Where a slower row's extra time is: the functions that explain it, or why none does.
import type { Cause } from '../../../model/profile.ts'
import { oneLine } from '../../printable.ts'
import type { PageRow } from '../page-data.ts'
import { element } from './dom.ts'

export function causesSection({ causes = [], whyNoCause }: PageRow): HTMLElement | undefined {
  if (causes.length === 0) return whyNoCause === undefined ? undefined : element('p', {}, whyNoCause)
  const overlap = causes.reduce((sum, { percent }) => sum + Math.round(percent), 0) > 100
  return element(
    'figure',
    { class: 'causes' },
    element('figcaption', {}, causes.length > 1 ? 'Likely causes' : 'Likely cause'),
    element('ol', {}, ...causes.map(causeItem)),
    overlap &&
      element('p', { class: 'quiet' }, "An edited function's share includes what it calls, so shares can overlap."),
  )
}

/** The number of a cause, counted from 1, as the list and the flame graph show it. */
export function causeBadge(number: number): HTMLElement {
  return element('span', { class: 'badge', 'aria-hidden': 'true' }, String(number))
}

/** `87% of the extra time`. A profile is a sample, so a share has no decimals. */
export function shareText(percent: number): string {
  return `${Math.round(percent) || 'under 1'}% of the extra time`
}

function causeItem({ function: name, file, line, percent, edited }: Cause, index: number): HTMLElement {
  return element(
    'li',
    {},
    causeBadge(index + 1),
    element(
      'div',
      {},
      element('div', { class: 'function' }, oneLine(name)),
      `${oneLine(file)}:${line} · ${shareText(percent)} · `,
      edited ? element('strong', {}, 'this change edits it') : 'this change does not edit it',
    ),
  )
}
