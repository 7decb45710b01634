// What the author can do next.
import type { Report, Row } from '../../model/report.ts'
import { code, type Phrase } from '../document.ts'
import { clip } from '../printable.ts'
import { type Findings, isSuiteRow } from './findings.ts'
import type { ReportOptions } from './options.ts'

const LONGEST_RULE = 500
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
  if (reproduce && (fails || report.remeasureAdvised)) advice.push(['To reproduce: ', code(reproduce)])
  const [worst] = findings.blocking.filter((row) => row.area === 'speed').concat(findings.blocking)
  if (fails && worst) advice.push(loosen(worst))
  if (findings.missingBlocks) {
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

function loosen(row: Row): Phrase {
  if (row.evidence === 'budget')
    return ['Too strict? The budget is a ', code('max'), ' or ', code('min'), ' under ', code('rules'), '.']
  const selection = isSuiteRow(row) ? { area: 'speed' } : { case: globFor(row.case), metric: globFor(row.metric) }
  const fields = Object.entries({ ...selection, variant: row.variant && globFor(row.variant) })
    .filter(([, value]) => value)
    .map(([key, value]) => `${key}: ${yamlString(value!)}`)
  const rule = `- { ${[...fields, looserSetting(row)].join(', ')} }`
  if (rule !== clip(rule, LONGEST_RULE)) return []
  return [`${row.metric === 'status' ? 'Flaky?' : 'Too strict?'} Add under `, code('rules'), ': ', code(rule)]
}

function looserSetting({ metric, changePercent, evidence }: Row): string {
  if (metric === 'status') return 'flaky: true'
  if (changePercent === undefined || evidence === 'tolerance') return 'gate: false'
  return `threshold: ${(Math.floor((Math.abs(changePercent) * 1.1) / THRESHOLD_STEP) + 1) * THRESHOLD_STEP}%`
}

/** A pattern that selects this name alone. */
function globFor(name: string): string {
  return name.replace(/[*?{}\\]/g, '\\$&')
}

/** Quoted unless it is a plain word, and escaped so that it survives being shown on one line. */
function yamlString(text: string): string {
  if (/^(?!(?:true|false|null)$)[a-z][\w/-]*$/i.test(text)) return text
  return JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]|(?<=##)\[/g,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}
