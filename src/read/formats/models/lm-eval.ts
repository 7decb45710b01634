import * as z from 'zod'
import { isObject } from '../../../model/collections.ts'
import type { Metric } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import { hardware, hasFiniteSample, metric, NO_RESULT } from '../cases.ts'
import { type DataFormat, figure, hasKeys, label, remark, statedFigure } from '../format.ts'

const byTask = <T>(value: z.ZodType<T>): z.ZodType<Record<string, T | undefined> | undefined> =>
  z.record(z.string(), value.optional().catch(undefined)).optional().catch(undefined)

const fileSchema = z.object({
  results: z.record(label, z.record(z.string(), z.unknown())),
  higher_is_better: byTask(z.record(z.string(), z.unknown())),
  'n-shot': byTask(figure),
  'n-samples': byTask(z.object({ effective: figure })),
  pretty_env_info: remark,
})

// Before version 0.4 a file did not say which way is better.
const LOWER_IS_BETTER = /perplexity|ppl|bits_per_byte|brier|loss|^(?:ter|wer|cer|ece)$|likelihood_diff/
const NOT_SCORES = /_stderr(?:,|$)|^(?:alias|name|samples|sample_len|sample_count|\s*)$/
// A task's scores move together, so one gates: the first of these, or else the first by name.
const HEADLINES = ['acc', 'exact_match', 'acc_norm', 'pass@1', 'f1', 'word_perplexity']

const isScoreKey = (key: string): boolean => !NOT_SCORES.test(key)

export const lmEval: DataFormat = {
  name: 'lm-eval',
  syntax: 'data',
  recognises(data) {
    if (!hasKeys(data, 'results') || !isObject(data.results)) return false
    const tasks = Object.values(data.results)
    const { versions } = data
    const isVersioned = Object.keys(data.results).some((task) => hasKeys(versions, task))
    return (
      tasks.every(isObject) &&
      (isVersioned || tasks.some((scores) => Object.keys(scores).some((key) => /_stderr\b|,none$/.test(key))))
    )
  },
  read(data, path) {
    const file = validate(fileSchema, data, path)
    // A group with no score of its own is only a heading.
    const tasks = Object.entries(file.results).filter(([, scores]) => Object.keys(scores).some(isScoreKey))
    const observations = tasks.map(([id, scores]) => {
      const [shots, size] = [file['n-shot']?.[id], file['n-samples']?.[id]?.effective]
      const work = size === undefined ? undefined : `${size} questions, ${shots ?? 0}-shot`
      const metrics = readScores(scores, file.higher_is_better?.[id] ?? {})
      return metrics.some(hasFiniteSample) ? { id, work, metrics } : { id, ...NO_RESULT }
    })
    const gpu = /^GPU (?:0|models and configuration): (?:GPU 0: )?(\S.*)/m.exec(file.pretty_env_info ?? '')?.[1]
    return { observations, environment: hardware({ gpu }) }
  },
}

/** From version 0.4 a key is `metric,filter`, and its error is `metric_stderr,filter`. */
function readScores(scores: Record<string, unknown>, higherIsBetter: Record<string, unknown>): Metric[] {
  const valueAt = (key: string): number | undefined => statedFigure(scores[key])
  const keys = Object.keys(scores)
    .filter((key) => isScoreKey(key) && valueAt(key) !== undefined)
    .toSorted()
  const nameOf = (key: string): string => key.split(',')[0]!
  const headline = HEADLINES.flatMap((name) => keys.filter((key) => nameOf(key) === name))[0] ?? keys[0]
  return keys.map((key) => {
    const name = nameOf(key)
    const declared = higherIsBetter[name]
    const higher = typeof declared === 'boolean' ? declared : !LOWER_IS_BETTER.test(name)
    return metric(key.replace(/(?<=.),none$/, ''), valueAt(key), {
      better: higher ? 'higher' : 'lower',
      area: 'correctness',
      spread: valueAt(`${name}_stderr${key.slice(name.length)}`),
      ...(key === headline ? {} : { gate: false }),
    })
  })
}
