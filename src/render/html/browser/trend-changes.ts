// What changed and when, as a list with the newest first.
import type { Change, MachineChange, Onset } from '../../../history/trend/result.ts'
import { isOfSuite } from '../../../history/trend/since.ts'
import { groupBy } from '../../../model/collections.ts'
import { count } from '../../../words/numbers.ts'
import { joined, type Phrase } from '../../document.ts'
import { oneLine } from '../../printable.ts'
import { TONES } from '../../views/figures.ts'
import type { Named } from '../../views/names.ts'
import { caveatText, changesByRun, levelText, machineWords, outcomesText, sizeText } from '../../views/trend-words.ts'
import { setAddress, addressKey } from './address.ts'
import { type Child, element, isNarrow, phraseNodes } from './dom.ts'
import type { TrendView } from './trend-view.ts'

const EVENTS_IN_VIEW = { wide: 5, narrow: 3 }
const CHANGES_IN_VIEW = 3

export function changeList(view: TrendView): HTMLElement | undefined {
  const [changes, ofMachine] = [changesByRun(view.changes), groupBy(view.machineChanges, ({ run }) => run)]
  const newestFirst = [...new Set([...changes.keys(), ...ofMachine.keys()])].sort((a, b) => b - a)
  if (newestFirst.length === 0) return undefined

  const item = (run: number): HTMLElement => {
    const machineLine = (change: MachineChange): HTMLElement =>
      element('p', {}, remarks(change, [machineWords(change)], view))
    const changeLine = (change: Change): HTMLElement =>
      element('p', {}, outcomeOf(change), ' ', nameOf(change), remarks(change, changeFacts(change), view, ' · '))
    const moreChanges = (rest: Change[]): string => `${count(rest.length, 'more change')}: ${outcomesText(rest)}`
    return element(
      'li',
      {},
      element('p', { class: 'when' }, ...runNodes(run, view)),
      element(
        'div',
        {},
        ...(ofMachine.get(run) ?? []).map(machineLine),
        ...folded(changes.get(run) ?? [], CHANGES_IN_VIEW, moreChanges, changeLine, 'div'),
      ),
    )
  }
  const moreRuns = (rest: number[]): string => `${count(rest.length, 'earlier run')} with changes`
  return element(
    'section',
    { class: 'events' },
    element('h2', {}, 'What changed'),
    ...folded(newestFirst, EVENTS_IN_VIEW[isNarrow() ? 'narrow' : 'wide'], moreRuns, item, 'ul'),
  )
}

/**
 * The first `most` entries, and a fold with the rest, whose elements are made when it opens. A single extra entry is
 * not folded.
 */
function folded<T>(
  entries: T[],
  most: number,
  titleOf: (rest: T[]) => string,
  make: (entry: T) => HTMLElement,
  tag: 'ul' | 'div',
): Child[] {
  const rest = entries.length > most + 1 ? entries.slice(most) : []
  const fold = element('details', {}, element('summary', { class: 'quiet' }, titleOf(rest)))
  fold.addEventListener('click', () => fold.append(element(tag, {}, ...rest.map(make))), { once: true })
  return [element(tag, {}, ...entries.slice(0, entries.length - rest.length).map(make)), rest.length > 0 && fold]
}

/** A run's date and its commit. */
export function runNodes(run: number, { words }: TrendView): Child[] {
  return phraseNodes(joined([words.date(run), words.name(run)], ' '))
}

export function outcomeOf(change: Change): HTMLElement {
  const sign = element('span', { class: 'sign', 'aria-hidden': 'true' }, change.outcome === 'regressed' ? '✖' : '✔')
  return element('span', { class: `outcome ${TONES[change.outcome]}` }, sign, sizeText(change))
}

/** A case's name, which opens the chart of one of its metrics. */
export function chartButton(name: Named): HTMLElement {
  const made = element('button', { class: 'name' }, oneLine(name.case))
  made.addEventListener('click', () => setAddress({ open: addressKey(name) }))
  return made
}

/** `1.00 ms → 1.25 ms`, which never wraps. */
export function levelsText({ baseline, current, unit }: Change): string {
  return baseline === undefined
    ? ''
    : `${levelText(baseline, unit)} → ${levelText(current, unit)}`.replaceAll(' ', '\u00a0')
}

function nameOf(change: Change): HTMLElement {
  return isOfSuite(change) ? element('span', {}, 'Whole suite') : chartButton(change)
}

function changeFacts(change: Change): string[] {
  return [change.metric === 'time' ? '' : change.metric, change.variant ?? '', levelsText(change), caveatText(change)]
}

/** A change's remarks in grey: `parts`, then the other runs in which the change may have begun. */
function remarks(change: Onset, parts: (Phrase | string)[], { words }: TrendView, lead = ''): HTMLElement {
  const doubt = words.doubt(change)
  const all = joined([...parts, doubt.length > 0 && ['here, ', ...doubt]], ' · ')
  return element('span', { class: 'quiet' }, all.length > 0 && lead, ...phraseNodes(all))
}
