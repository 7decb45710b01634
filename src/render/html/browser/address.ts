// What a page shows is in its address after the #, so that it can be linked to, and Back and Forward restore it.

/** `isNavigation` is true on loading, for a pasted link, and for Back and Forward. It is false for `setAddress`. */
type Listener = (isNavigation: boolean) => void

const listeners: Listener[] = []
let shownHash = location.hash

export function addressParameters(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1))
}

/** Calls `listener` now, and whenever the address changes. */
export function onAddressChange(listener: Listener): void {
  listeners.push(listener)
  listener(true)
}

/**
 * Sets some parameters, and removes those whose value is empty. With `replaces`, Back skips the change, as suits
 * typing.
 */
export function setAddress(changes: Record<string, string | string[] | undefined>, { replaces = false } = {}): void {
  const parameters = addressParameters()
  for (const [key, values] of Object.entries(changes)) {
    parameters.delete(key)
    for (const value of [values || []].flat()) parameters.append(key, value)
  }
  // An empty fragment would scroll the page to its top.
  const hash = `#${parameters.toString() || '-'}`
  if (replaces) location.replace(hash)
  else location.assign(hash)
  notifyListeners(false)
}

/** A row's name in the address. */
export function addressKey(entry: { case: string; variant?: string; metric: string }): string {
  return [entry.case, entry.metric, entry.variant].filter(Boolean).join(' ')
}

function notifyListeners(isNavigation: boolean): void {
  if (shownHash === location.hash) return
  shownHash = location.hash
  for (const listener of listeners) listener(isNavigation)
}

addEventListener('hashchange', () => notifyListeners(true))
