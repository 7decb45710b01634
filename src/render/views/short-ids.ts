import { clip } from '../printable.ts'

/** Characters kept on each side of the part that tells look-alikes apart. */
const CONTEXT = 4
const LONGEST_ID = 400

export type Shorten = (id: string) => string

/** Ids with the same two ends, and how much more they all share at each end. */
interface LookAlikes {
  first: string
  prefix: number
  suffix: number
}

/**
 * Shortens the long ones among `shown` to about `length` by cutting their middle. Where another of `everyCase`
 * would then read the same, the part that tells them apart stays.
 */
export function shortenIds(shown: { case: string }[], everyCase: { case: string }[], length: number): Shorten {
  const head = Math.floor(length * 0.4)
  const tail = length - head - 1
  const endsOf = (id: string): string => id.slice(0, head) + id.slice(-tail)
  const groups = new Map<string, LookAlikes>()
  for (const { case: id } of shown) {
    if (id.length > length) groups.set(endsOf(id), { first: id, prefix: id.length, suffix: id.length })
  }
  if (groups.size === 0) return (id) => id

  for (const { case: id } of everyCase) {
    const group = id.length > length && groups.get(endsOf(id))
    if (group) narrow(group, id)
  }
  return (id) => {
    const group = id.length > length && groups.get(endsOf(id))
    if (!group) return id
    const alone = group.prefix === id.length && group.suffix === id.length
    const differs = [group.prefix, id.length - group.suffix]
    const [from, to] = alone ? [head, head] : [Math.min(...differs) - CONTEXT, Math.max(...differs) + CONTEXT]
    return clip(cut(cut(id, Math.max(to, head), id.length - tail), head, from), LONGEST_ID)
  }
}

function narrow(group: LookAlikes, id: string): void {
  const { first } = group
  let prefix = 0
  while (prefix < group.prefix && id[prefix] === first[prefix]) prefix++
  let suffix = 0
  while (suffix < group.suffix && id[id.length - 1 - suffix] === first[first.length - 1 - suffix]) suffix++
  group.prefix = prefix
  group.suffix = suffix
}

/** Replaces a stretch with an ellipsis if that saves room, keeping surrogate pairs whole. */
function cut(text: string, from: number, to: number): string {
  if (to - from <= CONTEXT) return text
  const splitsPair = (at: number): boolean => /[\udc00-\udfff]/.test(text.charAt(at))
  return `${text.slice(0, splitsPair(from) ? from + 1 : from)}…${text.slice(splitsPair(to) ? to - 1 : to)}`
}
