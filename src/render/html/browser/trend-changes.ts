// What changed and when, as a list with the newest first.
import type { Change, MachineChange } from '../../../history/trend/result.ts'
import { count, formatPercent, formatValue } from '../../../words/numbers.ts'
import { oneLine } from '../../printable.ts'
import { changeText, TONES } from '../../views/figures.ts'
import type { TrendData } from '../page-data.ts'
import { go, keyOf } from './address.ts'
import { type Child, element, isNarrow } from './dom.ts'

const EVENTS_IN_VIEW = { wide: 5, narrow: 3 }
const CHANGES_IN_VIEW = 3

export function changeList(data: TrendData): HTMLElement | undefined {
  const events = new Map<number, { changes: Change[]; machine: MachineChange[] }>()
  const eventAt = (run: number): { changes: Change[]; machine: MachineChange[] } =>
    events.get(run) ?? events.set(run, { changes: [], machine: [] }).get(run)!
  for (const change of data.changes) eventAt(change.run).changes.push(change)
  for (const change of data.machineChanges) eventAt(change.run).machine.push(change)
  if (events.size === 0) return undefined

  const item = (run: number): HTMLElement => {
    const { changes, machine } = eventAt(run)
    const worstFirst = changes.toSorted((a, b) => Number(b.outcome === 'regressed') - Number(a.outcome === 'regressed'))
    const isSure = [...changes, ...machine].some(({ lastBefore, firstAfter }) => firstAfter - lastBefore === 1)
    return element(
      'li',
      {},
      element(
        'p',
        { class: 'when' },
        ...runWords(run, data),
        !isSure && element('span', { class: 'quiet' }, ' or near it'),
      ),
      element(
        'div',
        {},
        ...machine.map(machineLine),
        ...folded(worstFirst, CHANGES_IN_VIEW, 'more change', changeLine, 'div'),
      ),
    )
  }
  const newestFirst = [...events.keys()].sort((a, b) => b - a)
  const inView = EVENTS_IN_VIEW[isNarrow() ? 'narrow' : 'wide']
  return element(
    'section',
    { class: 'events' },
    element('h2', {}, 'What changed'),
    ...folded(newestFirst, inView, 'earlier run with changes', item, 'ul'),
  )
}

/** The first few, and a fold whose others are made when it opens. */
function folded<T>(
  entries: T[],
  most: number,
  what: string,
  make: (entry: T) => HTMLElement,
  tag: 'ul' | 'div',
): Child[] {
  const rest = entries.length > most + 1 ? entries.slice(most) : []
  const plural = what.replace(/run|change$/, '$&s')
  const fold = element('details', {}, element('summary', { class: 'quiet' }, count(rest.length, what, plural)))
  fold.addEventListener('click', () => fold.append(element(tag, {}, ...rest.map(make))), { once: true })
  return [element(tag, {}, ...entries.slice(0, entries.length - rest.length).map(make)), rest.length > 0 && fold]
}

/** A run's date and its commit, which is a link where the repository is known. */
export function runWords(index: number, { runs, repositoryUrl }: TrendData): Child[] {
  const { name, commit, date } = runs[index]!
  const text = element('code', {}, oneLine(name))
  const isLinked = repositoryUrl && commit && /^[\da-f]+$/.test(commit)
  return [date && `${date} `, isLinked ? element('a', { href: `${repositoryUrl}/commit/${commit}` }, text) : text]
}

export function changeWords(change: Change): HTMLElement {
  const sign = element('span', { class: 'sign', 'aria-hidden': 'true' }, change.outcome === 'regressed' ? '✖' : '✔')
  return element('span', { class: `outcome ${TONES[change.outcome]}` }, sign, changeText(change))
}

export function levelWords({ baseline, current, unit, mayBeHardware }: Change): string {
  if (baseline === undefined || current === undefined)
    return mayBeHardware ? '(or other hardware: none is recorded)' : ''
  return `${formatValue(baseline, unit)} → ${formatValue(current, unit)}`.replaceAll(' ', '\u00a0')
}

function changeLine(change: Change): HTMLElement {
  const about = [change.metric !== 'time' && change.metric, change.variant, levelWords(change)]
    .filter(Boolean)
    .join(' · ')
  const isSuite = change.case === '*' && change.baseline === undefined
  const name = isSuite ? element('span', {}, 'Whole suite') : element('button', { class: 'name' }, oneLine(change.case))
  if (!isSuite) name.addEventListener('click', () => go({ open: keyOf(change) }))
  return element('p', {}, changeWords(change), ' ', name, ' ', element('span', { class: 'quiet' }, oneLine(about)))
}

function machineLine({ changePercent, variant, from, to }: MachineChange): HTMLElement {
  const moved = `timings typically ${formatPercent(changePercent)} ${changePercent > 0 ? 'slower' : 'faster'}`
  const what = from && to ? `Other hardware, ${from} → ${to}` : 'Probably another kind of machine'
  return element('p', { class: 'quiet' }, oneLine(`${what}${variant ? ` on ${variant}` : ''}: ${moved}`))
}
