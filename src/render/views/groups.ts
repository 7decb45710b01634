// Groups case ids by their folders. The pages' script uses this too, so it imports no schema.

/** The longest start, up to a slash, that every id has. */
export function sharedFolder(rows: { case: string }[]): string {
  const parent = (path: string): string => path.slice(0, path.slice(0, -1).lastIndexOf('/') + 1)
  let folder = parent(rows[0]?.case ?? '')
  for (const row of rows) while (!row.case.startsWith(folder)) folder = parent(folder)
  return folder
}

/** An id as far as the first slash after `shared`; empty if it has none. */
export function groupOf(id: string, shared: string): string {
  return id.slice(0, id.indexOf('/', shared.length) + 1)
}
