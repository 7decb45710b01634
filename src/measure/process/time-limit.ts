// The time that measuring may take. Setting up and building are not counted.

/** What the limit ends after this many times the longest measurement so far did not just run late. */
const HANG = 5

export class TimeLimit {
  readonly ms: number
  leftMs: number
  /** The longest measurement that came to its end. */
  longestMs = 0
  /** Something was not measured for want of time. */
  wasReached = false

  constructor(ms: number) {
    this.ms = this.leftMs = ms
  }

  /** Whether there is time for what should take so long. */
  allows(ms: number): boolean {
    this.wasReached ||= this.leftMs <= ms
    return this.leftMs > ms
  }

  /** The signal comes at the limit, or after `mostMs`. */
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

  /** Whether a command that the limit ended after so long must have hung. */
  isHang(ms: number): boolean {
    return ms > HANG * this.longestMs
  }
}
