// What a page shows is in its address after the #, so that it can be linked to, and Back and Forward restore it.

const listeners: (() => void)[] = []
let shown = location.hash

export function addressed(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1))
}

/** Calls `show` now, and whenever the address changes. */
export function follow(show: () => void): void {
  listeners.push(show)
  show()
}

/** An empty value removes its key. `replaces` makes no new step for Back, as suits typing. */
export function go(changes: Record<string, string | string[] | undefined>, { replaces = false } = {}): void {
  const parameters = addressed()
  for (const [key, values] of Object.entries(changes)) {
    parameters.delete(key)
    for (const value of [values || []].flat()) parameters.append(key, value)
  }
  const hash = `#${parameters.toString() || '-'}`
  if (replaces) location.replace(hash)
  else location.assign(hash)
  update()
}

/** A row's name in the address. */
export function keyOf(entry: { case: string; variant?: string; metric: string }): string {
  return [entry.case, entry.metric, entry.variant].filter(Boolean).join(' ')
}

function update(): void {
  if (shown === location.hash) return
  shown = location.hash
  for (const show of listeners) show()
}

addEventListener('hashchange', update)
