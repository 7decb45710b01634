// What the author can do next.
import { suggestRules } from '../../history/suggest.ts'
import { groupBy } from '../../model/collections.ts'
import { globFor } from '../../model/glob.ts'
import { isSuiteRow, type Report, type Row } from '../../model/report.ts'
import type { Rule } from '../../model/settings.ts'
import { count } from '../../words/numbers.ts'
import { ruleYaml } from '../../words/settings-yaml.ts'
import { code, type Phrase } from '../document.ts'
import { accountAdvice } from './account.ts'
import type { Findings } from './findings.ts'
import type { ReportOptions } from './options.ts'

const LONGEST_RULE = 500
const MOST_NUMBERS_ADVISED = 3
const BARE_NAME = 'value'
const DIRECTIONS = ['lower', 'higher'] as const

export function adviceFor(report: Report, findings: Findings, options: ReportOptions): Phrase[] {
  const { verdict } = report
  const { acceptLabel, reproduce, subject = 'pull request' } = options
  const label = acceptLabel && subject === 'pull request' ? code(acceptLabel) : undefined
  const isBeyond = report.rows.some((row) => row.beyondAccepted)
  if (verdict === 'accepted' && label && isBeyond) {
    return [
      [
        'This passes because it has the label ',
        label,
        ', which ',
        code('accept-scope: all'),
        ' extends to every later push.',
      ],
    ]
  }
  if (verdict === 'accepted') return label ? [['This passes because it has the label ', label, '.']] : []
  if (verdict === 'pending') return [['Nothing to do yet: the second measurement decides.']]

  const advice: Phrase[] = []
  const fails = verdict === 'fail'
  const accept = isBeyond ? 'remove and add again' : 'add'
  if (fails && label) advice.push([`Intended? A maintainer can ${accept} the label `, label, '.'])
  if (report.remeasureAdvised) advice.push(measureAgain(subject))
  if (reproduce && (fails || report.remeasureAdvised))
    advice.push(["To reproduce locally, with your workflow's commands filled in: ", code(reproduce)])
  // No rule excuses a crash or a failed build.
  if (fails && report.account.incomplete.length === 0) advice.push(loosen(findings.blocking))
  if (findings.missingAndBlocking.length > 0) {
    advice.push([
      'Renamed or removed on purpose? Use ',
      code('renames'),
      ', or a rule with ',
      code('missing: ignore'),
      '.',
    ])
  }
  if (verdict === 'pass') advice.push(...placeOrSilence(report.rows), ...accountAdvice(report, subject))
  return advice.filter((phrase) => phrase.length > 0)
}

/** For each number that withholds the tick though it does not gate: the rule that makes it gate, and the one that silences it. */
function placeOrSilence(rows: Row[]): Phrase[] {
  const moved = rows.filter(({ unchecked }) => unchecked === 'unknown-direction' || unchecked === 'shown-only')
  const groups = [...groupBy(moved, (row) => JSON.stringify(selectionOf(row))).values()]
  const advice = groups
    .slice(0, MOST_NUMBERS_ADVISED)
    .map(([row]) => rulesFor(row!))
    .filter((phrase) => phrase.length > 0)
  const others = groups.length - advice.length
  return others > 0 ? [...advice, [`A like rule settles ${count(others, 'other number')}.`]] : advice
}

function rulesFor(row: Row): Phrase {
  const isKnown = row.unchecked === 'shown-only'
  const [better, opposite] = Number(row.current) > Number(row.baseline) ? DIRECTIONS : DIRECTIONS.toReversed()
  const gate = ruleYaml({ ...selectionOf(row), ...(isKnown ? { gate: true } : { better }) })
  const silence = ruleYaml({ ...selectionOf(row), ...(isKnown ? { gate: false } : { ignore: true }) })
  if (gate.length > LONGEST_RULE) return []
  const name = code(row.metric === BARE_NAME ? row.case : row.metric)
  const question = isKnown ? ['Does ', name, ' matter?'] : ['Is ', name, ' a result?']
  const aside = isKnown ? '' : ` (write ${opposite} if this change is for the better)`
  const cures = [
    ' To make it gate, add under ',
    code('rules'),
    ': ',
    code(gate),
    `${aside}. To silence it: `,
    code(silence),
  ]
  return [...question, ...cures]
}

/** A metric means the same in every case, unless the case's name is all that says what it is. */
function selectionOf({ case: id, metric }: Row): Rule {
  return { ...(metric === BARE_NAME && { case: globFor(id) }), metric: globFor(metric) }
}

function measureAgain(subject: ReportOptions['subject']): Phrase {
  return subject === 'local'
    ? [
        'Noise? Settle it with ',
        code('deltagate run'),
        ', or pass a second measurement with ',
        code('--remeasured'),
        '.',
      ]
    : ['Noise? Measuring both commits would settle it: use ', code('run'), ' with ', code('pair-when: in-doubt'), '.']
}

/** A rule for the worst speed regression, or else for the worst of all. No rule should excuse a whole suite. */
function loosen(blocking: Row[]): Phrase {
  const row = blocking.find(({ area }) => area === 'speed') ?? blocking[0]
  if (!row || blocking.some(isSuiteRow)) return []
  if (row.evidence === 'budget')
    return ['Too strict? The budget is a ', code('max'), ' or ', code('min'), ' under ', code('rules'), '.']
  const [rule] = suggestRules([row])
  if (!rule || ruleYaml(rule).length > LONGEST_RULE) return []
  const question = rule.flaky ? 'Flaky?' : 'Too strict?'
  return [
    `${question} ${blocking.length > 1 ? 'For one case, add' : 'Add'} under `,
    code('rules'),
    ': ',
    code(ruleYaml(rule)),
  ]
}
