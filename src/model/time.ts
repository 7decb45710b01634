// oxlint-disable no-restricted-globals -- these convert, and never read the clock

/** Milliseconds since 1970, or NaN. A time that names no zone is taken as UTC, so that it is the same everywhere. */
export function momentOf(time = ''): number {
  return Date.parse(/^[\d-]+[T ][\d:.]+$/.test(time) ? `${time}Z` : time)
}

export function isoTime(moment: number): string {
  return new Date(moment).toISOString()
}
