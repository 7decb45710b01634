// Estimates how many cores a running command would use if it had the machine to itself, by sampling Linux's /proc.
import { fstatSync, readdirSync, readFileSync } from 'node:fs'

const SAMPLE_MS = 1
/** Listing every process costs more than the rest of a sample, so it is done only once in this many samples. */
const SAMPLES_PER_SEARCH = 4
const FEWEST_SAMPLES = 3
/** The shortest span over which CPU time is used. The kernel adds up a thread's time only every few milliseconds. */
const LEAST_TIMED_MS = 12

/** A case that keeps this many cores busy has threads. A garbage collector beside one thread stays below it. */
export const THREADED = 1.35

interface Sample {
  /** By `Date.now()`. */
  time: number
  /** Threads that are running, or waiting for a core. */
  runnable: number
  /** By thread: the milliseconds that it has run so far, and has waited for a core. */
  threads: Map<string, [ran: number, waited: number]>
  /** Bytes of standard output. */
  written: number
}

export class Activity {
  readonly #samples: Sample[] = []
  readonly #session: number
  readonly #stdout: number
  readonly #ours = new Set<string>()
  readonly #seen = new Set<string>()
  #timer: NodeJS.Timeout | undefined

  /** Starts to sample the processes in the session that `pid` leads. Undefined without a process, or outside Linux. */
  static watch(pid: number | undefined, stdout: number): Activity | undefined {
    return pid === undefined || process.platform !== 'linux' ? undefined : new Activity(pid, stdout)
  }

  private constructor(session: number, stdout: number) {
    this.#session = session
    this.#stdout = stdout
    // The first process may not have begun its session yet.
    this.#ours.add(String(session))
    this.#timer = setInterval(() => this.#sample(), SAMPLE_MS)
  }

  stop(): void {
    clearInterval(this.#timer)
  }

  /** The total time for which no thread was running or waiting for a core. */
  get idleMs(): number {
    return this.#samples.reduce(
      (sum, { time, runnable }, i) => sum + (runnable || i === 0 ? 0 : time - this.#samples[i - 1]!.time),
      0,
    )
  }

  /** When the output reached this many bytes: the time of the last sample in which it was shorter. */
  timeOfOutput(bytes: number): number | undefined {
    return this.#samples.findLast(({ written }) => written < bytes)?.time
  }

  /**
   * The mean number of cores used in the `ms` before `end`, by default the command's end. Undefined with too few
   * samples.
   */
  coresBefore(end: number | undefined, ms: number): number | undefined {
    const until = end ?? this.#samples.at(-1)?.time ?? 0
    const within = this.#samples.filter(({ time }) => time <= until && time >= until - ms)
    if (within.length < FEWEST_SAMPLES) return undefined
    const runnable = within.reduce((sum, each) => sum + each.runnable, 0) / within.length
    return Math.min(runnable, coresByTime(within) ?? Infinity)
  }

  /** The mean number of cores used during the silence that ended when the output reached `bytes`. */
  coresUntilOutput(bytes: number): number | undefined {
    const last = this.#samples.findLast(({ written }) => written < bytes)
    const first = this.#samples.find(({ written }) => written === last?.written)
    return last && this.coresBefore(last.time, last.time - first!.time + SAMPLE_MS)
  }

  #sample(): void {
    if (this.#samples.length % SAMPLES_PER_SEARCH === 0) this.#findProcesses()
    const sample: Sample = { time: 0, runnable: 0, threads: new Map(), written: 0 }
    for (const pid of this.#ours) {
      const threads = listed(`/proc/${pid}/task`)
      if (threads.length === 0) this.#ours.delete(pid)
      for (const thread of threads) {
        const [ran, waited] = readOrEmpty(`/proc/${pid}/task/${thread}/schedstat`).split(' ')
        if (waited) sample.threads.set(thread, [Number(ran) / 1e6, Number(waited) / 1e6])
        if (statOf(`/proc/${pid}/task/${thread}`)[0] === 'R') sample.runnable++
      }
    }
    this.#samples.push({
      ...sample,
      time: performance.timeOrigin + performance.now(),
      written: fstatSync(this.#stdout).size,
    })
  }

  #findProcesses(): void {
    for (const pid of listed('/proc')) {
      if (this.#seen.has(pid)) continue
      this.#seen.add(pid)
      if (Number(statOf(`/proc/${pid}`)[3]) === this.#session) this.#ours.add(pid)
    }
  }
}

/**
 * The cores used, as CPU time over wall time. A busy machine would hide threads, so the figure is scaled up by how long
 * the busiest thread had to wait. Unlike a count of runnable threads, it gives no weight to a runtime's helper threads,
 * which wait long and run little. Undefined for a very short span, and if a thread ended, since its time is then lost.
 */
function coresByTime(samples: Sample[]): number | undefined {
  const [first, last] = [samples[0]!, samples.findLast(({ threads }) => threads.size >= samples[0]!.threads.size)!]
  const hasEnded = (thread: string): boolean => !last.threads.has(thread)
  if (samples.some(({ threads }) => [...threads.keys()].some(hasEnded))) return undefined
  const spent = Array.from(last.threads, ([thread, [ran, waited]]) => {
    const [ranBefore, waitedBefore] = first.threads.get(thread) ?? [0, 0]
    return { ran: ran - ranBefore, waited: waited - waitedBefore }
  }).sort((a, b) => b.ran - a.ran)
  const [busiest] = spent
  if (!busiest?.ran || last.time - first.time < LEAST_TIMED_MS) return undefined
  const ran = spent.reduce((sum, each) => sum + each.ran, 0)
  return (ran / (last.time - first.time)) * (1 + busiest.waited / busiest.ran)
}

/** The ids in a folder of /proc. A process may end at any time. */
function listed(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => /^\d/.test(name))
  } catch {
    return []
  }
}

/** The fields after the name: state, parent, group, session and so on. See proc_pid_stat(5). */
function statOf(folder: string): string[] {
  const text = readOrEmpty(`${folder}/stat`)
  return text.slice(text.lastIndexOf(')') + 2).split(' ', 4)
}

function readOrEmpty(path: string): string {
  try {
    return readFileSync(path, 'utf8')
  } catch {
    return ''
  }
}
