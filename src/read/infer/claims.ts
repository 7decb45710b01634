// Sets aside ("claims") the columns with a plain purpose, such as statuses and arms. The id and the metrics come from
// the `free` columns that remain. Facts about the hardware are found here too, in the columns or around the records.
import { isObject } from '../../model/collections.ts'
import type { Condition, Mapping } from '../../model/mapping.ts'
import { ARCH_KEY, CORES_KEY, CPU_KEY, GPU_KEY, ISA_KEY } from '../../words/lexicon/layout.ts'
import { wordsOf } from '../../words/vocabulary.ts'
import { isNumber } from '../mapping/cells.ts'
import { stepTo } from '../mapping/records.ts'
import { type Column, distinctTexts, sparseField } from './columns.ts'
import type { Group } from './groups.ts'
import { findLongForm, type LongForm } from './long-form.ts'
import { findArm, pairSides, type SideNames, sidesAmong } from './sides.ts'
import { findComputed, findExclusions, findHashes, findSameOutput, findStatusColumns } from './statuses.ts'

export interface Claims {
  free: Column[]
  /** Whether each record holds both sides. */
  isPaired: boolean
  sides?: SideNames
  arm?: Column
  exclude: Condition[]
  /** A hash of what the case was given. */
  input?: Column
  hardware: Record<string, string>
  longForm: LongForm
  mapping: Pick<Mapping, 'status' | 'error' | 'message' | 'output' | 'same-output' | 'gate-output'>
}

const isModel = (value: unknown): boolean => typeof value === 'string' && /\p{L}/u.test(value) && !isNumber(value)
const isFlags = (value: unknown): boolean =>
  isObject(value) && Object.values(value).every((flag) => typeof flag === 'boolean')

/**
 * Each fact about the hardware, the words that end its path, and what its value looks like. Only stable facts are
 * listed: one that varies, such as a clock rate, would stop timings from gating.
 */
const FACTS: [name: string, path: RegExp, fits: (value: unknown) => boolean][] = [
  ['cpu', CPU_KEY, isModel],
  ['gpu', GPU_KEY, isModel],
  ['arch', ARCH_KEY, (value) => /^(?:x86|x64|amd64|arm|aarch64)/i.test(String(value))],
  ['cores', CORES_KEY, (value) => /^\d+$/.test(String(value))],
  ['isa', ISA_KEY, isFlags],
]
const DEEPEST_FACT = 3
const MOST_KEYS = 100

export function claimColumns(group: Group, key: Column | undefined, mayCompare: boolean): Claims {
  const pairing = mayCompare ? pairSides(group.columns) : undefined
  let free = pairing ? [...pairing.paired, ...pairing.shared] : group.columns
  const take = (...taken: (Column | undefined)[]): void => {
    free = free.filter(({ name }) => !taken.some((column) => column?.name === name))
  }

  const exclusions = findExclusions(free)
  const sameOutput = pairing && findSameOutput(pairing.shared)
  const { output: hash, input } = findHashes(free)
  take(...exclusions.used, sameOutput, hash, input)
  const statuses = findStatusColumns(
    free.map((column) => (pairing?.shared.includes(column) ? ofCurrent(column) : column)),
  )
  take(...statuses.used)
  const output = hash ?? findComputed(free) ?? statuses.expected
  take(output)
  const hardware = group.kind === 'single' ? [] : findHardwareColumns(free)
  const longForm = findLongForm(free)
  take(...hardware.map(([, column]) => column), longForm.name, longForm.better, ...longForm.units)

  const keySides = key && sidesAmong(distinctTexts(key))
  const armColumn = mayCompare && !pairing && !keySides ? findArm(free) : undefined
  take(armColumn?.column)
  const arm = mayCompare && !pairing && keySides ? { column: key, sides: keySides } : armColumn
  const asides = group.asides.length > 0 ? [{ field: '~', is: group.asides }] : []
  return {
    free,
    isPaired: pairing !== undefined,
    sides: pairing?.sides ?? arm?.sides,
    arm: arm?.column,
    exclude: [...asides, ...exclusions.conditions, ...longForm.exclude],
    input,
    hardware: Object.fromEntries(hardware.map(([fact, { field }]) => [fact, field as string])),
    longForm,
    mapping: {
      ...statuses.mapping,
      ...(output && { output: sparseField(output) }),
      ...(sameOutput && !output && { 'same-output': sameOutput.field }),
      ...((output ?? sameOutput) && { 'gate-output': false }),
    },
  }
}

/** Assigns a column to the current side. In a record with two sides, a status that names neither is about that side. */
function ofCurrent(column: Column): Column {
  return { ...column, field: { sides: [null, column.field as string] } }
}

/** The hardware facts that the file states outside its records, each with its shallowest path. */
export function findEnvironment(data: unknown): Record<string, string> {
  const found: Record<string, string> = {}
  let level: [keys: string[], value: unknown][] = [[[], data]]
  for (let depth = 0; depth < DEEPEST_FACT; depth++) {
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

/** The columns in which every record names the same hardware. A column whose hardware varies tells cases apart. */
function findHardwareColumns(columns: Column[]): [fact: string, column: Column][] {
  return columns.flatMap((column): [string, Column][] => {
    const fact = column.kind === 'text' && factOf(column.words, column.sample[0])
    return fact && typeof column.field === 'string' && distinctTexts(column).size === 1 ? [[fact, column]] : []
  })
}

function factOf(words: string[], value: unknown): string | undefined {
  const path = words.join(' ')
  return FACTS.find(([, ending, fits]) => ending.test(path) && value !== null && fits(value))?.[0]
}
