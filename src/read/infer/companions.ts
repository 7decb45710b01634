// Attaches to each measure the columns that say how to judge it: its reference, tolerance and work.
import { parseUnit } from '../../model/units.ts'
import {
  LIBRARIES,
  NUMERICAL_ERRORS,
  PROMPT_AMOUNTS,
  PROMPTS,
  REFERENCES,
  RELATIVE,
  SCORED_ERRORS,
} from '../../words/lexicon/measures.ts'
import { ERRORS } from '../../words/lexicon/statuses.ts'
import { has, mentions } from '../../words/vocabulary.ts'
import { type Column, numbersOf } from './columns.ts'
import type { Measure } from './measures.ts'

/** Returns the measures that are not another's reference. */
export function attachReferences(measures: Measure[]): Measure[] {
  const timings = measures.filter(({ quantity, spec }) => /time|rate/.test(quantity) && spec.gate !== false)
  const isLibrary = ({ subject }: Measure): boolean => mentions(subject, LIBRARIES)
  const named = timings.filter(({ subject }) => mentions(subject, REFERENCES))
  // Among many contenders, a library is one of them and not the yardstick.
  const references = named.length > 0 ? named : timings.filter(isLibrary)
  const used = new Set<Measure>()
  for (const reference of references) {
    const own = reference.subject.filter((word) => !REFERENCES.has(word) && !LIBRARIES.has(word))
    const matches = timings.filter(
      (measure) =>
        !references.includes(measure) &&
        baseOf(measure) === baseOf(reference) &&
        measure.quantity === reference.quantity &&
        measure.subject.length <= own.length + 1 &&
        own.every((word) => measure.subject.includes(word)),
    )
    const timed = matches.filter(({ subject }) => !subject.includes('wall') || matches.length === 1)
    if (timed.length === 0 || (named.length === 0 && timed.length > 1)) continue
    for (const measure of timed) measure.spec.reference ??= reference.column.field
    used.add(reference)
  }
  return measures.filter((measure) => !used.has(measure))
}

/** A rounding error gates only on its tolerance: without one, its wandering would pass for a falling score. */
export function attachTolerances(measures: Measure[], tolerances: Column[]): void {
  const errors = measures.filter(
    ({ quantity, better, column }) =>
      quantity === 'score' &&
      better === 'lower' &&
      (has(column.words, NUMERICAL_ERRORS) || (has(column.leaf, ERRORS) && !isScored(column))),
  )
  const unused = new Set(tolerances)
  for (const error of errors) {
    const isRelative = has(error.column.leaf, RELATIVE)
    const fits = ({ leaf, above }: Column): boolean =>
      above.join() === error.column.above.join() &&
      (has(leaf, RELATIVE) === isRelative || (isRelative && errors.length === 1))
    const tolerance = [...unused].find(fits)
    if (tolerance) error.spec.tolerance = tolerance.field as string
    else error.spec.gate = false
    if (tolerance) unused.delete(tolerance)
  }
}

/** The speed of reading a prompt depends on how much of it was read, which a cache changes. */
export function attachWork(measures: Measure[], counters: Column[]): void {
  const sizes = counters.filter(({ leaf }) => has(leaf, PROMPTS) && has(leaf, PROMPT_AMOUNTS))
  for (const { column, quantity, spec } of measures) {
    if (!has(column.leaf, PROMPTS) || (quantity !== 'rate' && !column.leaf.includes('per'))) continue
    const fit = ({ leaf }: Column): number => 2 * leaf.filter((word) => column.leaf.includes(word)).length - leaf.length
    const [size] = sizes.toSorted((a, b) => fit(b) - fit(a))
    if (size) spec.work = size.field
  }
}

/** An error rate, a count of errors or a model's mean error is a score, not a rounding error. */
function isScored(column: Column): boolean {
  const isCounted = numbersOf(column).every(Number.isInteger) && !column.leaf.includes('max')
  return (
    has(column.leaf, SCORED_ERRORS) ||
    /(?:error|failure)s$/i.test(column.name) ||
    (isCounted && column.leaf.join() === 'err')
  )
}

function baseOf({ unit }: Measure): string {
  return parseUnit(unit ?? '').base
}
