// What the author can do next: find the cause first, and loosen a rule last.
import { suggestModestRule } from '../../history/suggest.ts'
import { groupBy } from '../../model/collections.ts'
import { globFor } from '../../model/glob.ts'
import { isSuiteRow, type Report, type Row } from '../../model/report.ts'
import type { Rule } from '../../model/settings.ts'
import { count } from '../../words/numbers.ts'
import { ruleYaml } from '../../words/settings-yaml.ts'
import { code, type Phrase } from '../document.ts'
import type { Findings } from './findings.ts'
import { howToCheckMore, howToSettleNoise } from './measuring-advice.ts'
import { shortenIds } from './names.ts'
import type { ReportOptions } from './options.ts'
import { resourceOf } from './resources.ts'

const LONGEST_RULE = 500
/** Where a suggested rule goes. A newcomer may have no settings yet, so the usual file is named. */
const RULES = [code('rules'), ' in your settings (', code('deltagate.yml'), ')']
const LONGEST_ID = 80
const MOST_NUMBERS_ADVISED = 3
/** The name of a metric in results that do not name it. */
const UNNAMED_METRIC = 'value'
const DIRECTIONS = ['lower', 'higher'] as const
const RENAMED_OR_REMOVED = [
  'Renamed or removed on purpose? Use ',
  code('renames'),
  ', or a rule with ',
  code('missing: ignore'),
  '.',
]

/** Every step but the one for undecided rows, which stands beside those rows. */
export function adviceFor(report: Report, findings: Findings, options: ReportOptions): Phrase[] {
  const { verdict, remeasureAdvised, rows } = report
  const { acceptLabel, reproduce, subject = 'pull request' } = options
  const label = acceptLabel && subject === 'pull request' ? code(acceptLabel) : undefined
  const isBeyondAccepted = rows.some((row) => row.beyondAccepted)
  if (verdict === 'accepted') {
    const scope = isBeyondAccepted ? [', which ', code('accept-scope: all'), ' extends to every later push'] : []
    return label ? [['This passes because it has the label ', label, ...scope, '.']] : []
  }
  if (verdict === 'pending') return [['Nothing to do yet: the second measurement decides.']]

  const advice: Phrase[] = []
  const fails = verdict === 'fail'
  if (fails) advice.push(howToFindCause(findings.blocking, rows))
  if (reproduce && (fails || remeasureAdvised))
    advice.push(["To reproduce locally, with your workflow's commands filled in: ", code(reproduce)])
  if (remeasureAdvised) advice.push(howToSettleNoise(options))
  advice.push(...howToCheckMore(report, options))
  if (fails && label)
    advice.push([
      `Intended? A maintainer can ${isBeyondAccepted ? 'remove and add again' : 'add'} the label `,
      label,
      '.',
    ])
  if (findings.missingAndBlocking.length > 0) advice.push(RENAMED_OR_REMOVED)
  // No rule excuses a crash or a failed build.
  if (fails && report.account.incomplete.length === 0) advice.push(howToLoosen(findings.blocking, rows))
  if (verdict === 'pass') advice.push(...howToGateOrSilence(rows))
  return advice.filter((phrase) => phrase.length > 0)
}

/**
 * For the worst regression in time or memory, unless the report has profiles, whose answer stands under the findings.
 */
function howToFindCause(blocking: Row[], rows: Row[]): Phrase {
  const worst = blocking.find((row) => row.area === 'speed' && row.baseline !== undefined && !row.unchecked)
  if (!worst || blocking.some(isSuiteRow) || rows.some(({ causes, profile }) => causes ?? profile)) return []
  const resource = resourceOf(worst)
  if (resource === 'size') return []
  const profile = resource === 'memory' ? 'take a memory profile of' : 'profile'
  return [
    `To find the cause, ${profile} the code that `,
    code(shortenIds([worst], rows, LONGEST_ID)(worst.case)),
    ' measures, before and after the change.',
  ]
}

/**
 * For each number that withholds the tick though it does not gate, a rule that makes it gate and a rule that silences
 * it.
 */
function howToGateOrSilence(rows: Row[]): Phrase[] {
  const moved = rows.filter(({ unchecked }) => unchecked === 'unknown-direction' || unchecked === 'shown-only')
  const groups = [...groupBy(moved, (row) => JSON.stringify(selectionOf(row))).values()]
  const advice = groups
    .slice(0, MOST_NUMBERS_ADVISED)
    .map(([row]) => gateOrSilenceOne(row!))
    .filter((phrase) => phrase.length > 0)
  const others = groups.length - advice.length
  return others > 0 ? [...advice, [`A similar rule settles ${count(others, 'other number')}.`]] : advice
}

function gateOrSilenceOne(row: Row): Phrase {
  const hasDirection = row.unchecked === 'shown-only'
  const [better, opposite] = Number(row.current) > Number(row.baseline) ? DIRECTIONS : DIRECTIONS.toReversed()
  const gate = ruleYaml({ ...selectionOf(row), ...(hasDirection ? { gate: true } : { better }) })
  const silence = ruleYaml({ ...selectionOf(row), ...(hasDirection ? { gate: false } : { ignore: true }) })
  if (gate.length > LONGEST_RULE) return []
  const name = code(row.metric === UNNAMED_METRIC ? row.case : row.metric)
  const question = hasDirection ? ['Does ', name, ' matter?'] : ['Is ', name, ' a result?']
  const aside = hasDirection ? '' : ` (write ${opposite} if this change is for the better)`
  const cures = [' To make it gate, add under ', ...RULES, ': ', code(gate), `${aside}. To silence it: `, code(silence)]
  return [...question, ...cures]
}

/** Selects a metric in every case. An unnamed metric means something else in each case, so it is selected in one. */
function selectionOf({ case: id, metric }: Row): Rule {
  return { ...(metric === UNNAMED_METRIC && { case: globFor(id) }), metric: globFor(metric) }
}

/**
 * A rule for the case with the worst speed regression, or else with the worst of all. No rule should excuse a whole
 * suite.
 */
function howToLoosen(blocking: Row[], rows: Row[]): Phrase {
  const worst = blocking.find(({ area }) => area === 'speed') ?? blocking[0]
  if (!worst || blocking.some(isSuiteRow)) return []
  if (worst.evidence === 'budget')
    return ['Too strict? The budget is a ', code('max'), ' or ', code('min'), ' under ', code('rules'), '.']
  // Nothing suggests that a case which has never passed is flaky.
  if (worst.baseline === undefined) return []
  const all = rows.filter((row) => row.blocking)
  const ofCase = all.filter(
    (row) => row.case === worst.case && row.variant === worst.variant && row.area === worst.area,
  )
  const rule = suggestModestRule(ofCase)
  if (!rule || ruleYaml(rule).length > LONGEST_RULE) return []
  const question = rule.flaky ? 'Flaky?' : 'Too strict?'
  const add = all.length > ofCase.length ? 'For one case, add' : 'Add'
  return [`${question} ${add} at the end of `, ...RULES, ': ', code(ruleYaml(rule))]
}
