// Then against now: the reader picks a commit or a date, which the address holds as `since`.
import type { Since, SinceRow } from '../../../history/trend/result.ts'
import { compareSince, findRun } from '../../../history/trend/since.ts'
import { DeltagateError } from '../../../model/error.ts'
import { count } from '../../../words/numbers.ts'
import { oneLine } from '../../printable.ts'
import { endsWords, levelText, overallText, sinceCells } from '../../views/trend-words.ts'
import type { TrendData } from '../page-data.ts'
import { addressParameters, onAddressChange, setAddress } from './address.ts'
import { button, type Child, element, phraseNodes } from './dom.ts'
import { chartButton } from './trend-changes.ts'
import type { TrendView } from './trend-view.ts'

const FIRST_ROWS = 10
const PAGE_ROWS = 100
const DAY = /^\d{4}-\d\d-\d\d$/

/**
 * `initial` is the command's `--since` result, shown until the reader picks a run. Its warnings are in the page's
 * header.
 */
export function sinceSection(view: TrendView, initial: TrendData['since']): HTMLElement | undefined {
  if (view.runs.length < 2) return undefined
  const answer = element('div', { 'aria-live': 'polite' })
  let shown: string | null | undefined
  onAddressChange(() => {
    const asked = addressParameters().get('since')
    if (asked === shown) return
    shown = asked
    const nodes = asked ? answerTo(asked, view) : initial ? resultNodes(initial.asked, initial.result, [], view) : []
    answer.replaceChildren(element('div', {}, ...nodes))
  })
  return element('section', { class: 'since' }, element('h2', {}, 'Then against now'), pickerOf(view), answer)
}

function pickerOf({ runs, words, keys }: TrendView): HTMLElement {
  const options = keys.map((key, run) => element('option', { value: key }, words.date(run))).reverse()
  const commit = element('input', { list: 'commits', autocomplete: 'off', spellcheck: 'false', placeholder: keys[0]! })
  const date = element('input', { type: 'date', min: words.date(0) ?? '', max: words.date(runs.length - 1) ?? '' })
  const form = element(
    'form',
    { class: 'filters', novalidate: '' },
    element('label', {}, 'Since commit', commit, element('datalist', { id: 'commits' }, ...options.slice(1))),
    runs.some(({ time }) => time) && element('label', {}, 'Or since date', date),
    element('button', { class: 'more' }, 'Compare'),
  )
  commit.addEventListener('input', () => (date.value = ''))
  date.addEventListener('input', () => (commit.value = ''))
  form.addEventListener('submit', (event) => {
    event.preventDefault()
    setAddress({ since: commit.value.trim() || date.value })
  })
  onAddressChange(() => {
    const asked = addressParameters().get('since') ?? ''
    ;[commit.value, date.value] = DAY.test(asked) ? ['', asked] : [asked, '']
  })
  return form
}

function answerTo(asked: string, view: TrendView): Child[] {
  try {
    const then = findRun(view.runs, asked, () => (view.keys.includes(asked) ? view.keys.indexOf(asked) : undefined))
    const { since, warnings } = compareSince(view, then, asked)
    return resultNodes(asked, since, warnings, view)
  } catch (error) {
    if (!(error instanceof DeltagateError)) throw error
    return [element('p', { class: 'warn' }, oneLine(error.message))]
  }
}

function resultNodes(asked: string, since: Since, warnings: string[], view: TrendView): Child[] {
  return [
    element('p', { class: 'overall' }, oneLine(`Since ${asked}, ${overallText(since)}`)),
    element('p', { class: 'quiet' }, ...phraseNodes(endsWords(since, view.words))),
    ...warnings.map((warning) => element('p', { class: 'warn' }, oneLine(warning))),
    ...tableOf(since, view),
  ]
}

function tableOf(since: Since, { changes }: TrendView): Child[] {
  const cellsOf = sinceCells(since, changes)
  const rowOf = (row: SinceRow): HTMLElement => {
    const { change, tone, lasting } = cellsOf(row)
    const about = [row.metric, row.variant].filter(Boolean).join(' · ')
    const level = (title: string, value: number | undefined): HTMLElement =>
      element('td', { class: 'numeric', 'data-title': title }, oneLine(levelText(value, row.unit)))
    return element(
      'tr',
      {},
      element('td', {}, chartButton(row), ' ', element('span', { class: 'quiet' }, oneLine(about))),
      element('td', { class: `numeric ${tone ?? ''}` }, oneLine(change)),
      level('Then', row.baseline),
      level('Now', row.current),
      element('td', { 'data-title': 'Lasting changes' }, lasting),
    )
  }
  const titles = ['Case', 'Change', 'Then', 'Now', 'Lasting changes'].map((title, i, { length }) =>
    element('th', { scope: 'col', class: i > 0 && i < length - 1 ? 'numeric' : '' }, title),
  )
  const [body, status] = [element('tbody'), element('p', { class: 'quiet', 'aria-live': 'polite' })]
  const add = (rows: number): void => {
    body.append(...since.rows.slice(body.rows.length, body.rows.length + rows).map(rowOf))
    status.textContent = `Showing ${count(body.rows.length, 'of', 'of')} ${count(since.rows.length, 'metric')}, largest change first`
    more.hidden = body.rows.length === since.rows.length
  }
  const more = button('Show more', () => add(PAGE_ROWS))
  add(FIRST_ROWS)
  const head = element('thead', {}, element('tr', {}, ...titles))
  return [element('table', { class: 'stacked', 'aria-live': 'off' }, head, body), element('footer', {}, status, more)]
}
