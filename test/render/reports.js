// Builders for reports, in the shape that a comparison gives them.
import { readFileSync } from 'node:fs'
import Ajv from 'ajv'
import { accountOf, gapOf } from '../../src/compare/account.ts'

const schema = JSON.parse(readFileSync(new URL('../../schemas/report.json', import.meta.url), 'utf8'))
const ajv = new Ajv({ allowUnionTypes: true })
const isReport = ajv.compile(schema)

/** The report with the account that its rows give, if it fits the published schema. */
function checked(given) {
  const missing = new Set(given.missingVariants)
  const rows = given.rows.map((row) => ({ ...row, unchecked: row.unchecked ?? gapOf(row, missing) }))
  const whole = { ...given, rows, account: accountOf({ ...given, rows }, []) }
  if (!isReport(whole)) throw new Error(ajv.errorsText(isReport.errors))
  return whole
}

export function emptyReport(verdict) {
  const summary = { cases: 0, comparedCases: 0, regressions: 0, improvements: 0, learnedFromRuns: 0 }
  const lists = { warnings: [], notes: [], history: [], missingVariants: [], drift: [], rows: [] }
  return checked({ deltagate: 1, verdict, remeasureAdvised: false, summary, current: {}, ...lists })
}

export function timing(id, outcome, baseline, current, more = {}) {
  return {
    case: id,
    metric: 'time',
    area: 'speed',
    outcome,
    reason: 'beyond the noise of 30 runs',
    blocking: outcome === 'regressed',
    unit: 's',
    better: 'lower',
    baseline,
    current,
    ...(baseline &&
      current && { changePercent: (current / baseline - 1) * 100, limit: baseline * 1.1, evidence: 'history' }),
    ...more,
  }
}

export function status(id, outcome, baseline, current, more = {}) {
  const blocking = outcome === 'regressed'
  return { case: id, metric: 'status', area: 'correctness', outcome, reason: '', blocking, baseline, current, ...more }
}

export function suite(changePercent, more = {}) {
  const reason = 'most cases slowed together'
  return {
    case: '*',
    metric: 'time',
    area: 'speed',
    outcome: 'regressed',
    blocking: true,
    reason,
    changePercent,
    ...more,
  }
}

export function many(length, build) {
  return Array.from({ length }, (_, i) => build(i))
}

export function report(rows, { summary, ...more } = {}) {
  const base = emptyReport(rows.some((row) => row.blocking) ? 'fail' : 'pass')
  const cases = new Set(rows.map((row) => row.case)).size
  return checked({
    ...base,
    current: { commit: 'a1b2c3d'.padEnd(40, '0') },
    baseline: { commit: '9f8e7d6'.padEnd(40, '0'), ref: 'main' },
    history: many(30, () => ({})),
    summary: { ...base.summary, cases, comparedCases: cases, learnedFromRuns: 30, ...summary },
    rows,
    ...more,
  })
}
