// The time that measuring may take. Setting up and building are not counted.

/** A command that the limit stops has hung if it ran this many times as long as the longest measurement so far. */
const HANG = 5

export class TimeLimit {
  readonly ms: number
  leftMs: number
  /** The longest measurement that finished. */
  longestMs = 0
  /** Whether something was not measured for lack of time. */
  wasReached = false

  constructor(ms: number) {
    this.ms = this.leftMs = ms
  }

  /** Whether there is time left for work that should take `ms`. If not, sets `wasReached`. */
  allows(ms: number): boolean {
    this.wasReached ||= this.leftMs <= ms
    return this.leftMs > ms
  }

  /** Does the work, and takes its time off what is left. The work's signal aborts at the limit, or after `mostMs`. */
  async spend<T>(work: (signal: AbortSignal) => Promise<T>, mostMs = Infinity): Promise<T> {
    const [started, allowedMs] = [performance.now(), Math.min(this.leftMs, mostMs)]
    const end = new AbortController()
    const timer = setTimeout(() => end.abort(), Math.max(0, allowedMs))
    try {
      return await work(end.signal)
    } finally {
      clearTimeout(timer)
      const ms = end.signal.aborted ? allowedMs : performance.now() - started
      this.leftMs -= ms
      if (end.signal.aborted) this.allows(0)
      else this.longestMs = Math.max(this.longestMs, ms)
    }
  }

  /** Whether a command that the limit stopped after `ms` must have hung. */
  isHang(ms: number): boolean {
    return ms > HANG * this.longestMs
  }
}
