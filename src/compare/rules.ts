// Applies the global settings and the rules to each row, and warns of settings that have no effect.
import { DeltagateError } from '../model/error.ts'
import { globMatcher } from '../model/glob.ts'
import { type Area, type Case, listOf } from '../model/run.ts'
import { fractionOf, type Rule, type Settings } from '../model/settings.ts'
import { type Direction, isTiming, parseQuantity, parseUnit, toBase } from '../model/units.ts'
import { quote } from '../model/validate.ts'

/** What the globals and the rules together say about one row. */
export interface Policy {
  /** A fraction, present only if the maintainer set it. */
  threshold?: number
  noise?: 'auto' | 'off'
  missing?: 'warn' | 'fail' | 'ignore'
  gate?: boolean
  ignore?: boolean
  flaky?: boolean
  better?: Direction
  /** Amounts in the metric's base unit: its budgets, and the smallest change that counts. */
  max?: number
  min?: number
  'min-change'?: number
}

const AMOUNTS = ['max', 'min', 'min-change'] as const
type Amount = (typeof AMOUNTS)[number]

/** The row that a policy is wanted for. `measured` is absent for statuses and outputs, which have no amounts. */
export interface PolicySubject {
  item: Pick<Case, 'id' | 'variant'>
  metric: string
  area: Area
  measured?: { unit?: string }
}

/** A rule, or the global settings, which are a rule that selects everything. */
interface RuleEntry {
  rule: Rule
  /** How messages name its keys: `rules[2].`, or nothing. */
  prefix: string
  selects: (subject: PolicySubject) => boolean
  overrides: Policy
  matched: boolean
  /** The rule's amounts that have not fitted the unit of any metric yet. */
  idle: Set<Amount>
}

export class RuleBook {
  readonly #globals: RuleEntry
  readonly #rules: RuleEntry[]

  constructor({ globals, rules }: Settings) {
    this.#globals = entryOf(globals, '')
    this.#rules = rules.map((rule, index) => entryOf(rule, `rules[${index}].`))
  }

  policyFor(subject: PolicySubject): Policy {
    let policy = withAmounts(this.#globals.overrides, this.#globals, subject)
    for (const entry of this.#rules) {
      if (!entry.selects(subject)) continue
      entry.matched = true
      policy = withAmounts({ ...policy, ...entry.overrides }, entry, subject)
    }
    return policy
  }

  /** One warning for each setting that has had no effect so far. `example` is a real id, to show what ids look like. */
  warnings(example: string): string[] {
    const unfitted = (name: string, { idle }: RuleEntry): string[] => {
      const kinds = new Set(Array.from(idle, (key) => (key === 'min-change' ? key : 'budget')))
      const cure = 'Write it in the unit of the metric that it is for.'
      return Array.from(kinds, (kind) => `${name} has a ${kind} that fits no measured metric. ${cure}`)
    }
    const ofRules = this.#rules.flatMap((entry, index) => {
      const { case: id, metric, variant, area } = entry.rule
      const name = `rules[${index}] ${JSON.stringify({ case: id, metric, variant, area })}`
      if (entry.matched) return unfitted(name, entry)
      return `${name} matches no case. Ids look like ${quote(example)}; in a glob * stops at a slash and ** does not.`
    })
    return [...unfitted('The configuration', this.#globals), ...ofRules]
  }
}

function entryOf(rule: Rule, prefix: string): RuleEntry {
  const idle = new Set(AMOUNTS.filter((key) => rule[key] !== undefined))
  return { rule, prefix, selects: subjectMatcherOf(rule), overrides: overridesOf(rule), matched: false, idle }
}

function withAmounts(policy: Policy, entry: RuleEntry, subject: PolicySubject): Policy {
  let result = policy
  for (const key of AMOUNTS) {
    const amount = amountFor(subject, entry, key)
    if (amount === undefined) continue
    result = { ...result, [key]: amount }
    entry.idle.delete(key)
  }
  return result
}

function overridesOf({ threshold, noise, missing, gate, ignore, flaky, better }: Rule): Policy {
  const fraction = threshold === undefined ? undefined : fractionOf(threshold)
  const fields = { threshold: fraction, noise, missing, gate, ignore, flaky, better }
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined))
}

function subjectMatcherOf(rule: Rule): (subject: PolicySubject) => boolean {
  const matcher = (globs: Rule['case'], flat: boolean): ((text: string) => boolean) =>
    globs === undefined ? () => true : globMatcher(listOf(globs), flat)
  const [id, name, variant] = [matcher(rule.case, false), matcher(rule.metric, true), matcher(rule.variant, true)]
  return ({ item, metric, area }) =>
    (rule.area ?? area) === area && name(metric) && variant(item.variant ?? '') && id(item.id)
}

/**
 * A rule's amount in the metric's base unit. Undefined if the units do not fit, as for `max: 5ms` and a metric in
 * bytes. If the rule names that very metric, the mismatch is a mistake, and it throws.
 */
function amountFor(subject: PolicySubject, { rule, prefix }: RuleEntry, key: Amount): number | undefined {
  const written = rule[key]
  if (written === undefined || !subject.measured) return undefined
  const { value, unit: writtenUnit } = parseQuantity(String(written))!
  const { unit } = subject.measured
  if (writtenUnit === '' && (value === 0 || !(isTiming(unit) || unit === 'B'))) return value
  const parsed = parseUnit(writtenUnit)
  if (writtenUnit !== '' && fits(parsed.base, unit)) return toBase(value, parsed)
  if (!listOf(rule.metric).includes(subject.metric)) return undefined

  const metric = `${quote(subject.metric)} of ${quote(subject.item.id)}`
  const cure = unit
    ? `is in ${unit}. Write it with a unit that converts to that.`
    : 'has no unit. Write a bare number, or give the metric its unit in a mapping.'
  throw new DeltagateError(`${prefix}${key} is ${quote(written)}, but ${metric} ${cure}`)
}

/**
 * Whether a written unit fits a metric's unit. For example, `1000/s` fits any counted rate, and `5 allocs` fits
 * `allocs/op`.
 */
function fits(written: string, unit: string | undefined): boolean {
  if (unit === undefined) return false
  if (written === 'ops/s') return unit.endsWith('/s') && unit !== 'B/s'
  return unit === written || (unit.startsWith(`${written}/`) && !unit.endsWith('/s'))
}
