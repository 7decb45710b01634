// What the author can do next.
import { globFor } from '../../model/glob.ts'
import type { Report, Row } from '../../model/report.ts'
import { code, type Phrase } from '../document.ts'

import { type Findings, isSuiteRow } from './findings.ts'
import type { ReportOptions } from './options.ts'

const LONGEST_RULE = 500
/** A suggested threshold is the change times this, rounded up to a step. */
const HEADROOM = 1.1
const THRESHOLD_STEP = 5

export function adviceFor(report: Report, findings: Findings, options: ReportOptions): Phrase[] {
  const { verdict } = report
  const { acceptLabel, reproduce, subject = 'pull request' } = options
  const label = acceptLabel && subject === 'pull request' ? code(acceptLabel) : undefined
  if (verdict === 'accepted') return label ? [['This passes because it has the label ', label, '.']] : []
  if (verdict === 'pending') return [['Nothing to do yet: the second measurement decides.']]

  const advice: Phrase[] = []
  const fails = verdict === 'fail'
  if (fails && label) advice.push(['Intended? A maintainer can add the label ', label, '.'])
  if (report.remeasureAdvised) advice.push(measureAgain(subject))
  if (reproduce && (fails || report.remeasureAdvised)) advice.push(['To reproduce locally: ', code(reproduce)])
  if (fails) advice.push(loosen(findings.blocking))
  if (findings.missingAndBlocking.length > 0) {
    advice.push([
      'Renamed or removed on purpose? Use ',
      code('renames'),
      ', or a rule with ',
      code('missing: ignore'),
      '.',
    ])
  }
  return advice.filter((phrase) => phrase.length > 0)
}

function measureAgain(subject: ReportOptions['subject']): Phrase {
  return subject === 'local'
    ? ['Noise? Measure again and pass the new results with ', code('--remeasured'), '.']
    : ['Noise? A second measurement could settle it: re-run the benchmark job.']
}

/** A rule for the worst speed regression, or else for the worst of all. No rule should excuse a whole suite. */
function loosen(blocking: Row[]): Phrase {
  const row = blocking.find(({ area }) => area === 'speed') ?? blocking[0]
  if (!row || blocking.some(isSuiteRow)) return []
  if (row.evidence === 'budget')
    return ['Too strict? The budget is a ', code('max'), ' or ', code('min'), ' under ', code('rules'), '.']
  const selection = Object.entries({ case: row.case, metric: row.metric, variant: row.variant })
  const fields = selection.flatMap(([key, name]) => (name ? `${key}: ${yamlString(globFor(name))}` : []))
  const rule = `- { ${[...fields, looserSetting(row)].join(', ')} }`
  if (rule.length > LONGEST_RULE) return []
  const question = row.metric === 'status' ? 'Flaky?' : 'Too strict?'
  return [`${question} ${blocking.length > 1 ? 'For one case, add' : 'Add'} under `, code('rules'), ': ', code(rule)]
}

function looserSetting({ metric, changePercent = Infinity, evidence }: Row): string {
  if (metric === 'status') return 'flaky: true'
  const threshold = (Math.floor((Math.abs(changePercent) * HEADROOM) / THRESHOLD_STEP) + 1) * THRESHOLD_STEP
  // A value cannot fall by 100% or more, so such a threshold would be gate: false in disguise.
  const reachable = threshold < (changePercent < 0 ? 100 : Infinity)
  return reachable && evidence !== 'tolerance' ? `threshold: ${threshold}%` : 'gate: false'
}

/** Quoted unless it is a plain word, and escaped so that it survives being shown on one line. */
function yamlString(text: string): string {
  if (/^(?!(?:true|false|null)$)[a-z][\w/-]*$/i.test(text)) return text
  return JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}
