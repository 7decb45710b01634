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
  /** Budgets, in the metric's base unit. */
  max?: number
  min?: number
}

/** The row that a policy is wanted for. `measured` is absent for statuses and outputs, which have no budgets. */
export interface Subject {
  item: Pick<Case, 'id' | 'variant'>
  metric: string
  area: Area
  measured?: { unit?: string }
}

interface Entry {
  rule: Rule
  selects: (subject: Subject) => boolean
  overrides: Policy
  matched: boolean
  budgeted: boolean
}

export class RuleBook {
  readonly #globals: Policy
  readonly #entries: Entry[]

  constructor(settings: Settings) {
    this.#globals = overridesOf(settings.globals)
    this.#entries = settings.rules.map((rule) => ({
      rule,
      selects: selector(rule),
      overrides: overridesOf(rule),
      matched: false,
      budgeted: false,
    }))
  }

  policyFor(subject: Subject): Policy {
    let policy = this.#globals
    for (let index = 0; index < this.#entries.length; index++) {
      const entry = this.#entries[index]!
      if (!entry.selects(subject)) continue
      entry.matched = true
      policy = { ...policy, ...entry.overrides }
      for (const side of ['max', 'min'] as const) {
        const budget = budgetFor(subject, entry.rule, side, index)
        if (budget === undefined) continue
        policy[side] = budget
        entry.budgeted = true
      }
    }
    return policy
  }

  /** One warning for each rule that has had no effect so far. `example` is a real id, to show what ids look like. */
  warnings(example: string): string[] {
    return this.#entries.flatMap(({ rule, matched, budgeted }, index) => {
      const { case: id, metric, variant, area } = rule
      const name = `rules[${index}] ${JSON.stringify({ case: id, metric, variant, area })}`
      if (!matched) {
        return `${name} matches no case. Ids look like ${quote(example)}; in a glob * stops at a slash and ** does not.`
      }
      if (budgeted || (rule.max ?? rule.min) === undefined) return []
      return `${name} has a budget that fits no measured metric. Write it in the unit of the metric that it is for.`
    })
  }
}

function overridesOf({ threshold, noise, missing, gate, ignore, flaky, better }: Rule): Policy {
  const fraction = threshold === undefined ? undefined : fractionOf(threshold)
  const fields = { threshold: fraction, noise, missing, gate, ignore, flaky, better }
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined))
}

function selector(rule: Rule): (subject: Subject) => boolean {
  const matcher = (globs: Rule['case'], flat: boolean): ((text: string) => boolean) =>
    globs === undefined ? () => true : globMatcher(listOf(globs), flat)
  const [id, name, variant] = [matcher(rule.case, false), matcher(rule.metric, true), matcher(rule.variant, true)]
  return ({ item, metric, area }) =>
    (rule.area ?? area) === area && name(metric) && variant(item.variant ?? '') && id(item.id)
}

/** A budget passes over metrics of another unit, unless its rule names that very metric: then it is a mistake. */
function budgetFor(subject: Subject, rule: Rule, side: 'max' | 'min', index: number): number | undefined {
  const written = rule[side]
  if (written === undefined || !subject.measured) return undefined
  const { value, unit: writtenUnit } = parseQuantity(String(written))!
  const { unit } = subject.measured
  if (writtenUnit === '' && (value === 0 || !(isTiming(unit) || unit === 'B'))) return value
  const parsed = parseUnit(writtenUnit)
  if (writtenUnit !== '' && fits(parsed.base, unit)) return toBase(value, parsed)
  if (!listOf(rule.metric).includes(subject.metric)) return undefined

  const metric = `${quote(subject.metric)} of ${quote(subject.item.id)}`
  const cure = unit
    ? `is in ${unit}. Write the budget with a unit that converts to that.`
    : 'has no unit. Write a bare number, or give the metric its unit in a mapping.'
  throw new DeltagateError(`rules[${index}].${side} is ${quote(written)}, but ${metric} ${cure}`)
}

/** `1000/s` fits any counted rate, and `5 allocs` fits `allocs/op`. */
function fits(budgetUnit: string, unit: string | undefined): boolean {
  if (unit === undefined) return false
  if (budgetUnit === 'ops/s') return unit.endsWith('/s') && unit !== 'B/s'
  return unit === budgetUnit || (unit.startsWith(`${budgetUnit}/`) && !unit.endsWith('/s'))
}
