// A trend's findings in words. The trend page's script uses these too, so this imports no schema.
import type { Change, MachineChange, Since, SinceRow } from '../../history/trend/result.ts'
import { changesByMetric, END_RUNS, isOfSuite } from '../../history/trend/since.ts'
import { groupBy } from '../../model/collections.ts'
import { count, describeChange, formatValue } from '../../words/numbers.ts'
import { code, joined, type Phrase, tally, type Tone } from '../document.ts'
import { slowdownText } from './figures.ts'
import type { RunWords } from './runs.ts'

/** A lasting change's size. It may leave out the machine's share, so show `caveatText` beside it. */
export function sizeText(change: Change): string {
  const { changePercent } = change
  if (changePercent === undefined) return describeChange(change)
  if (isOfSuite(change)) return `typically ${slowdownText(changePercent)}`
  // On a faster machine a regression's level can fall, so the size gives the direction, and not the levels.
  return describeChange({ ...change, baseline: 0, current: changePercent })
}

/** The machine's share that a change's size leaves out, and whether the hardware may be its cause. */
export function caveatText({ machinePercent, mayBeHardware }: Change): string {
  const caveats = [
    machinePercent !== undefined && `not counting the machine, which was ${slowdownText(machinePercent)}`,
    mayBeHardware && 'may be the hardware',
  ]
  return caveats.filter(Boolean).join('; ')
}

export function levelText(value: number | undefined, unit: string | undefined): string {
  return value === undefined ? '' : formatValue(value, unit)
}

/** The changes of each run, newest run first. Within a run the whole suite leads, then regressions, largest first. */
export function changesByRun(changes: Change[]): Map<number, Change[]> {
  const rank = (change: Change): number => (isOfSuite(change) ? 0 : change.outcome === 'regressed' ? 1 : 2)
  return groupBy(
    changes.toSorted((a, b) => b.run - a.run || rank(a) - rank(b)),
    ({ run }) => run,
  )
}

/** `88 regressed, 2 improved`. */
export function outcomesText(changes: Change[]): string {
  const counts = ['regressed', 'improved'].map((outcome) =>
    tally(
      changes.filter((change) => change.outcome === outcome),
      outcome,
    ),
  )
  return counts.filter(Boolean).join(', ')
}

export function machineWords(change: MachineChange): Phrase {
  const { changePercent, variant } = change
  const timings = joined(['Timings', variant && [code(variant)]], ' on ')
  return [...timings, ` became typically ${slowdownText(changePercent)}, `, ...machineNames(change)]
}

export function machineNames({ from, to }: MachineChange): Phrase {
  if (from && to) return ['with the hardware, from ', code(from), ' to ', code(to)]
  return ['as on another kind of machine']
}

/** The answer to "how does now compare with then?". */
export function overallText({ changePercent }: Since): string {
  if (changePercent === undefined) return 'no timing was measured both then and now'
  return changePercent === 0 ? 'timings are the same overall' : `timings are ${slowdownText(changePercent)} overall`
}

/** Says which runs "then" and "now" stand for, and how the overall figure is computed. */
export function endsWords({ baselineRuns, currentRuns, changePercent }: Since, runs: RunWords): Phrase {
  const end = (title: string, used: number[]): Phrase => {
    if (used.length === 0) return [`${title} has no values.`]
    const which =
      used.length > 1
        ? `the median of up to ${count(Math.min(used.length, END_RUNS), 'run')}, ending with`
        : 'the one run'
    return [`${title} is ${which} `, ...runs.dated(used.at(-1)!), '.']
  }
  const overall = changePercent !== undefined && 'Overall is the geometric mean of the timings that both have.'
  return joined([end('Then', baselineRuns), end('Now', currentRuns), overall], ' ')
}

/** A row of then against now, as every form shows it. */
export interface SinceCells {
  change: string
  /** Set only if the metric's lasting changes all go the same way as this figure, which otherwise may be noise. */
  tone: Tone | undefined
  /** The metric's own lasting changes between the two ends. */
  lasting: string
}

export function sinceCells(since: Since, changes: Change[]): (row: SinceRow) => SinceCells {
  const changesOf = changesByMetric(changes.filter(({ run }) => run > since.baselineRuns.at(-1)!))
  return (row) => {
    const { baseline, current, better } = row
    if (baseline === undefined || current === undefined)
      return { change: baseline === undefined ? 'new' : 'removed', tone: undefined, lasting: '' }
    const { own } = changesOf(row)
    const isWorse = current > baseline === (better === 'lower')
    const isBorneOut = own.length > 0 && own.every(({ outcome }) => (outcome === 'regressed') === isWorse)
    const tone = isBorneOut ? (isWorse ? 'bad' : 'good') : undefined
    return { change: describeChange(row), tone, lasting: outcomesText(own) }
  }
}
