import { DeltagateError } from '../../model/error.ts'
import { closestTo, quote } from '../../model/validate.ts'
import * as all from './all.ts'
import type { Format } from './format.ts'

const FORMATS: Format[] = Object.values(all)

export const NATIVE = 'native'

const namesOf = ({ name, aliases = [] }: Format): string[] => [name, ...aliases]

/** The formats that the `format` setting allows: all of them when it is not set. */
export function formatsNamed(setting: string | undefined): Format[] {
  const wanted = setting?.toLowerCase()
  if (wanted === undefined) return FORMATS
  const named = FORMATS.filter((format) => namesOf(format).some((name) => name.toLowerCase() === wanted))
  if (named.length > 0 || wanted === NATIVE) return named

  const near = closestTo(wanted, [NATIVE, ...FORMATS.flatMap(namesOf)])
  const all = [...new Set([NATIVE, ...FORMATS.map(({ name }) => name)])].toSorted().join(', ')
  const cure = near ? `Did you mean "${near}"?` : `Use one of ${all}.`
  throw new DeltagateError(`Unknown format ${quote(setting)}. ${cure} Without the setting, the format is detected.`)
}
