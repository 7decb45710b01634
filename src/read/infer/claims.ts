// Sets aside the columns that have a plain purpose. The id and the metrics come from those that remain.
import type { Condition, Mapping } from '../../model/mapping.ts'
import { type Column, distinctTexts, sparseField } from './columns.ts'
import { findHardwareColumns } from './environment.ts'
import type { Group } from './groups.ts'
import { findLongForm, type LongForm } from './long-form.ts'
import { findExclusions, findHashes, findOutcome, findSameOutput } from './outcome.ts'
import { findArm, pairSides, type Sides, sidesAmong } from './sides.ts'

export interface Claims {
  free: Column[]
  /** Whether each record holds both sides. */
  isPaired: boolean
  sides?: Sides
  arm?: Column
  exclude: Condition[]
  /** A hash of what the case was given. */
  input?: Column
  hardware: Record<string, string>
  longForm: LongForm
  mapping: Pick<Mapping, 'status' | 'error' | 'message' | 'output' | 'same-output' | 'gate-output'>
}

export function claimColumns(group: Group, key: Column | undefined, mayCompare: boolean): Claims {
  const pairing = mayCompare ? pairSides(group.columns) : undefined
  let free = pairing ? [...pairing.paired, ...pairing.shared] : group.columns
  const take = (...taken: (Column | undefined)[]): void => {
    free = free.filter(({ name }) => !taken.some((column) => column?.name === name))
  }

  const exclusions = findExclusions(free)
  const sameOutput = pairing && findSameOutput(pairing.shared)
  const { output, input } = findHashes(free)
  take(...exclusions.used, sameOutput, output, input)
  const outcome = findOutcome(free.map((column) => (pairing?.shared.includes(column) ? ofCurrent(column) : column)))
  take(...outcome.used)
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
      ...outcome.mapping,
      ...(output && { output: sparseField(output) }),
      ...(sameOutput && !output && { 'same-output': sameOutput.field }),
      ...((output ?? sameOutput) && { 'gate-output': false }),
    },
  }
}

/** In a record with two sides, a verdict that names neither is about the current one. */
function ofCurrent(column: Column): Column {
  return { ...column, field: { sides: [null, column.field as string] } }
}
