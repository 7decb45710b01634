import * as z from 'zod'
import { type Mapping, mappingSchema } from './mapping.ts'
import { type Area, areaSchema, directionSchema } from './run.ts'
import { parseQuantity } from './units.ts'
import { quote, validate } from './validate.ts'

const PERCENTAGE = /^(?:\d+(?:\.\d+)?|\.\d+) ?%$/
const AREA_LIST = /^(?:none|(?:speed|correctness)(?:(?:, *| +)(?:speed|correctness))?)$/

const percentageCure = ({ input }: { input?: unknown }): string =>
  `write a percentage with its sign, such as 5%, not ${quote(input)}`
const percentage = z.string({ error: percentageCure }).regex(PERCENTAGE, { error: percentageCure, abort: true })

const globs = z.union([z.string().min(1), z.array(z.string().min(1)).min(1)])
const quantity = z.union([
  z.string().refine((text) => parseQuantity(text) !== undefined, 'write a number and its unit, such as 200ms'),
  z.number(),
])

const tunable = {
  threshold: percentage.optional().describe('Changes smaller than this never fail. 0% means any worsening.'),
  'min-change': quantity
    .refine((written) => !String(written).trim().startsWith('-'), 'write a size that is not negative, such as 1kB')
    .optional()
    .describe('Changes smaller than this amount, such as 1kB or 10ns, never fail. For the metrics that its unit fits.'),
  noise: z.enum(['auto', 'off']).optional().describe('off makes the threshold a hard limit.'),
  missing: z
    .enum(['warn', 'fail', 'ignore'])
    .optional()
    .describe('What to do when a case, variant or gating metric is gone.'),
}

const ruleSchema = z.strictObject({
  case: globs.optional().describe('Selects case ids: * stops at a slash, ** does not.'),
  metric: globs.optional().describe('Selects metric names; status and output are metrics too.'),
  variant: globs.optional().describe('Selects matrix legs.'),
  area: areaSchema.optional().describe('Selects speed or correctness.'),
  ...tunable,
  gate: z.boolean().optional().describe('false shows findings without failing; true makes a shown-only metric gate.'),
  ignore: z.boolean().optional().describe('Leaves the selection out of the report.'),
  flaky: z.boolean().optional().describe('Whether a failure or a changed output may be chance.'),
  better: directionSchema.optional().describe('Which direction is better.'),
  max: quantity.optional().describe('A budget, such as 200ms: fails whatever the noise, even with no baseline.'),
  min: quantity.optional().describe('A budget, such as 1000 ops/s: fails whatever the noise, even with no baseline.'),
})

export const configSchema = z.strictObject({
  $schema: z.string().optional(),
  ...tunable,
  'false-alarm-rate': percentage
    .refine((text) => parseFloat(text) >= 0.1 && parseFloat(text) <= 50, 'use a rate from 0.1% to 50%')
    .optional()
    .describe('The share of harmless pull requests that noise may fail, once there is history. Default: 2%.'),
  'fail-on': z
    .union([z.string().regex(AREA_LIST, 'use speed, correctness, both with a comma, or none'), z.array(areaSchema)])
    .optional()
    .describe('Which regressions fail. Default: speed, correctness.'),
  'same-machine': z.boolean().optional().describe('Whether both sides were measured on one machine.'),
  shards: z.boolean().optional().describe('The artifacts are parts of one suite, not variants.'),
  renames: z.record(z.string(), z.string()).optional().describe('Old id to new id, for the baseline and history.'),
  format: z.string().optional().describe('The format of the result files. Default: detected.'),
  arms: z
    .union([
      z.string().regex(/^[^,]+,[^,]+$/, 'name two arms, the baseline first, such as A,B'),
      z.array(z.union([z.string(), z.number()])).length(2, 'name two arms, the baseline first, such as [A, B]'),
    ])
    .optional()
    .describe('BASELINE,CURRENT: the two arms to compare when one file holds several.'),
  'same-id': z
    .enum(['separate', 'repetitions'])
    .optional()
    .describe("What one id in two files means: different cases, told apart by the file's path (the default), or one."),
  read: z.array(mappingSchema).optional().describe("Mappings for the project's own result files."),
  rules: z.array(ruleSchema).optional().describe('Overrides for some cases or metrics. Later rules win.'),
})

/** Settings as the user writes them, in YAML or as an object. */
export type Config = z.infer<typeof configSchema>
export type Rule = z.infer<typeof ruleSchema>

/** Settings from every source, merged and with their defaults. */
export interface Settings {
  /** The global `threshold`, `min-change`, `noise` and `missing`, which rules override. */
  globals: Pick<Rule, 'threshold' | 'min-change' | 'noise' | 'missing'>
  rules: Rule[]
  /** A fraction: 0.02 is 2%. */
  falseAlarmRate: number
  failOn: Area[]
  /** Undefined leaves it to the caller, who knows where the two sides came from. */
  sameMachine: boolean | undefined
  shards: boolean
  renames: Map<string, string>
  format: string | undefined
  arms: [baseline: string, current: string] | undefined
  sameId: 'separate' | 'repetitions'
  read: Mapping[]
}

export function parseConfig(value: unknown, source: string): Config {
  return validate(configSchema, value ?? {}, source)
}

/** Merges settings. A later layer overrides each key that it sets, except that `rules` and `renames` accumulate. */
export function mergeConfigs(...layers: Config[]): Config {
  const config: Config = Object.fromEntries(
    layers.flatMap((layer) => Object.entries(layer)).filter(([, value]) => value !== undefined),
  )
  if (config.rules) config.rules = layers.flatMap((layer) => layer.rules ?? [])
  if (config.renames)
    config.renames = Object.fromEntries(layers.flatMap((layer) => Object.entries(layer.renames ?? {})))
  return config
}

export function resolveSettings(...layers: Config[]): Settings {
  const config = mergeConfigs(...layers)
  const failOn = config['fail-on'] ?? 'speed, correctness'
  const arms = typeof config.arms === 'string' ? config.arms.split(',') : config.arms
  return {
    globals: {
      threshold: config.threshold,
      'min-change': config['min-change'],
      noise: config.noise,
      missing: config.missing,
    },
    rules: config.rules ?? [],
    falseAlarmRate: fractionOf(config['false-alarm-rate'] ?? '2%'),
    failOn: (['speed', 'correctness'] as const).filter((area) => failOn.includes(area)),
    sameMachine: config['same-machine'],
    shards: config.shards ?? false,
    renames: new Map(Object.entries(config.renames ?? {})),
    format: config.format,
    arms: arms && [String(arms[0]).trim(), String(arms[1]).trim()],
    sameId: config['same-id'] ?? 'separate',
    read: config.read ?? [],
  }
}

/** `5%` as 0.05. */
export function fractionOf(percentage: string): number {
  return parseFloat(percentage) / 100
}
