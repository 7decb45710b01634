import type { Mapping } from './mapping.ts'
import type { Area } from './run.ts'
import { type Config, configSchema, type Rule } from './settings.ts'
import { validate } from './validate.ts'

/** Settings from every source, merged and with their defaults. */
export interface Settings {
  /** The global `threshold`, `noise` and `missing`, which rules override. */
  globals: Pick<Rule, 'threshold' | 'noise' | 'missing'>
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

/** Later layers win key by key, except that rules and renames add up. */
export function resolveSettings(...layers: Config[]): Settings {
  const config: Config = Object.fromEntries(
    layers.flatMap((layer) => Object.entries(layer)).filter(([, value]) => value !== undefined),
  )
  const failOn = config['fail-on'] ?? 'speed, correctness'
  const arms = typeof config.arms === 'string' ? config.arms.split(',') : config.arms
  return {
    globals: { threshold: config.threshold, noise: config.noise, missing: config.missing },
    rules: layers.flatMap((layer) => layer.rules ?? []),
    falseAlarmRate: fractionOf(config['false-alarm-rate'] ?? '2%'),
    failOn: (['speed', 'correctness'] as const).filter((area) => failOn.includes(area)),
    sameMachine: config['same-machine'],
    shards: config.shards ?? false,
    renames: new Map(layers.flatMap((layer) => Object.entries(layer.renames ?? {}))),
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
