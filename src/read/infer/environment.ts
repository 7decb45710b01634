// Finds the stable facts about the hardware. Anything that moves, such as a clock rate, would stop timings from gating.
import { isObject } from '../../model/collections.ts'
import { ARCH_KEY, CORES_KEY, CPU_KEY, GPU_KEY, ISA_KEY } from '../../words/lexicon/layout.ts'
import { wordsOf } from '../../words/vocabulary.ts'
import { stepTo } from '../mapping/no-records.ts'
import { type Column, distinctTexts, isNumber } from './columns.ts'

const isModel = (value: unknown): boolean => typeof value === 'string' && /\p{L}/u.test(value) && !isNumber(value)
const isFlags = (value: unknown): boolean =>
  isObject(value) && Object.values(value).every((flag) => typeof flag === 'boolean')

/** Each fact, the words that end its path, and what its value looks like. */
const FACTS: [name: string, path: RegExp, fits: (value: unknown) => boolean][] = [
  ['cpu', CPU_KEY, isModel],
  ['gpu', GPU_KEY, isModel],
  ['arch', ARCH_KEY, (value) => /^(?:x86|x64|amd64|arm|aarch64)/i.test(String(value))],
  ['cores', CORES_KEY, (value) => /^\d+$/.test(String(value))],
  ['isa', ISA_KEY, isFlags],
]
const DEEPEST = 3
const MOST_KEYS = 100

/** The facts that the file states outside its records, each by its shallowest path. */
export function findEnvironment(data: unknown): Record<string, string> {
  const found: Record<string, string> = {}
  let level: [keys: string[], value: unknown][] = [[[], data]]
  for (let depth = 0; depth < DEEPEST; depth++) {
    level = level.flatMap(([keys, value]) =>
      Object.entries(isObject(value) ? value : {})
        .slice(0, MOST_KEYS)
        .map(([key, child]): [string[], unknown] => [[...keys, key], child]),
    )
    for (const [keys, value] of level) {
      const fact = factOf(keys.flatMap(wordsOf), value)
      if (fact) found[fact] ??= `$${keys.map(stepTo).join('')}`
    }
  }
  return found
}

/** The columns in which every record names the same hardware. Where they differ, they tell cases apart instead. */
export function findHardwareColumns(columns: Column[]): [fact: string, column: Column][] {
  return columns.flatMap((column): [string, Column][] => {
    const fact = column.kind === 'text' && factOf(column.words, column.sample[0])
    return fact && typeof column.field === 'string' && distinctTexts(column).size === 1 ? [[fact, column]] : []
  })
}

function factOf(words: string[], value: unknown): string | undefined {
  const path = words.join(' ')
  return FACTS.find(([, ending, fits]) => ending.test(path) && value !== null && fits(value))?.[0]
}
