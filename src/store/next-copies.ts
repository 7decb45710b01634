// What a branch's run stores: the two parts of its history, made from the copies that the run found and from its own
// results.
//
// GitHub bills bytes times days, and any run may be the last before a long pause. So the small recent part is always
// kept for the whole retention period. The large timeline is kept that long only about once a day, and that copy is the
// lasting copy. Other copies of the timeline expire after a day, because the lasting copy and the recent part together
// hold everything in them.
import { emptyHistory, type History } from '../history/file.ts'
import { matrixOf, type ReadWith } from '../history/read-with.ts'
import { filterLegs, inCommitOrder, mergedRuns, placesIn, type StoredRun, summarizedRun } from '../history/runs.ts'
import { LARGEST_WINDOW, withoutOldSamples, trimmedToWindow, USUAL_WINDOW } from '../history/window.ts'
import type { Attempts, Carrier, Copies } from './copies.ts'
import type { FoundHistory } from './search.ts'

/** A lasting copy is renewed after this share of the retention period: one day of the usual ninety. */
const LASTING_SHARE = 1 / 90
const DAY_MS = 86_400_000

/** What a run adds to its branch's history. A run that crashed adds nothing, and still carries the history on. */
export interface Additions {
  /** The run's own results, and how they were read. */
  own?: { run: StoredRun; readWith: ReadWith }
  /** The earlier runs that the run was compared with. Some may be in no stored copy. */
  earlier?: StoredRun[]
  /** The ids of the earlier runs whose results could not be read. */
  unreadable?: number[]
  /** How many runs the step compares with. */
  window?: number
}

/** Where a run stands on its branch. */
export interface Position {
  carrier: Carrier
  /** First-parent commits, newest first. It starts at the branch's tip if that has moved on from the run's commit. */
  line: string[]
}

/**
 * `runs` with the additions, in the order of the commits. The run's own results replace those that an earlier step or
 * attempt of it stored.
 */
function withAdditions(runs: StoredRun[], { own, earlier = [] }: Additions, { line }: Position): StoredRun[] {
  const isReplaced = ({ id, commit, attempt }: StoredRun): boolean =>
    own !== undefined && id === own.run.id && commit === own.run.commit && attempt! <= own.run.attempt!
  const others = mergedRuns(runs, earlier).filter((run) => !isReplaced(run))
  return inCommitOrder(mergedRuns(others, own ? [own.run] : []), line)
}

/**
 * The next copy of the timeline, as a lasting copy. `asBriefCopy` decides whether it has to be one, and settles
 * `lasting` and `pending`.
 */
export function nextTimeline(found: FoundHistory, additions: Additions, position: Position): History {
  const { copies, continuity } = found.timeline
  const taken = copies.taken.map(({ history }) => history)
  const told = new Map(taken.flatMap((history) => history.told).map((each) => [JSON.stringify(each), each]))
  return {
    ...emptyHistory('timeline'),
    ...sourcesOf(copies, position.carrier, () => true),
    continuity,
    lasting: position.carrier.id,
    hasLostRuns: taken.some((history) => history.hasLostRuns),
    importedUntil: Object.assign({}, ...taken.toReversed().map(({ importedUntil }) => importedUntil)) as Record<
      string,
      string
    >,
    told: [...told.values()],
    searches: Object.fromEntries(taken.flatMap(({ searches }) => Object.entries(searches))),
    readWith: additions.own?.readWith ?? found.latest?.readWith,
    runs: withAdditions(found.runs, additions, position).map(summarizedRun),
  }
}

/**
 * The next copy of the recent part. If the window is short of runs, as after an import, summaries from the timeline
 * fill it.
 */
export function nextRecent(found: FoundHistory, additions: Additions, position: Position, timeline: History): History {
  const { copies, continuity } = found.recent
  const { carrier, line } = position
  const { readWith } = timeline
  const taken = copies.taken.map(({ history }) => history)
  const window = Math.max(USUAL_WINDOW, additions.window ?? 0, ...taken.map((history) => history.window))
  const descendants = new Set(line.slice(0, Math.max(0, line.indexOf(carrier.commit))))
  const upToOwn = (runs: StoredRun[]): StoredRun[] =>
    runs.filter(({ id, commit }) => !descendants.has(commit) && !(commit === carrier.commit && id! > carrier.id))

  const onLine = copies.taken.map(({ runsOnLine }) => runsOnLine).reduce(mergedRuns, [])
  const full = filterLegs(upToOwn(withAdditions(onLine, additions, position)), ({ isSummary }) => !isSummary)
  const kept = withoutOldSamples(
    trimmedToWindow(full, { size: window, shards: Boolean(readWith && matrixOf(readWith)?.shards) }),
  )
  const placeOf = placesIn(kept)
  const room = window - kept.length
  const summaries = room > 0 ? upToOwn(timeline.runs).filter((run) => placeOf(run) === undefined) : []

  const unreadable = taken.flatMap((history) => (history.readWith === readWith ? history.unreadable : []))
  const isBefore = (id: number): boolean => {
    const commit = copies.taken.find((copy) => copy.carrier.id === id)?.carrier.commit ?? ''
    return !descendants.has(commit) && (id < carrier.id || line.includes(commit))
  }
  const shorterTimelines = timeline.continuity === 'whole' ? [] : taken.map(({ timelineRuns }) => timelineRuns)
  return {
    ...emptyHistory('recent'),
    // A later run's copy does not count as included, since only its part before this run was taken.
    ...sourcesOf(copies, carrier, isBefore),
    continuity,
    window,
    unreadable: [...new Set([...unreadable, ...(additions.unreadable ?? [])])]
      .sort((a, b) => a - b)
      .slice(-LARGEST_WINDOW),
    timelineRuns: Math.max(timeline.runs.length, ...shorterTimelines),
    readWith,
    runs: mergedRuns(summaries.slice(-room), kept),
  }
}

function sourcesOf(
  { included, withoutCopy }: Copies,
  { id: own, attempt }: Carrier,
  isKept: (id: number) => boolean,
): Pick<History, 'includes' | 'withoutCopy'> {
  const kept = (runs: Attempts): Map<number, number> => new Map([...runs].filter(([id]) => isKept(id)))
  const latest = (runs: Map<number, number>): History['includes'] =>
    [...runs].sort(([a], [b]) => a - b).slice(-LARGEST_WINDOW)
  return { includes: latest(kept(included).set(own, attempt)), withoutCopy: latest(kept(withoutCopy)) }
}

/**
 * The timeline as a copy that may expire after a day, or undefined if it must be a lasting copy. It may expire while
 * the lasting copy is young, and the recent part holds in full every run since then.
 */
export function asBriefCopy(
  found: FoundHistory,
  timeline: History,
  recent: History,
  retentionDays: number,
): History | undefined {
  const { copies } = found.timeline
  const [last, another] = copies.taken
  if (!last || another || timeline.continuity !== 'whole' || recent.continuity !== 'whole') return undefined
  const { lasting, pending: earlier, runs, told, hasLostRuns, continuity } = last.history
  const madeAt = copies.index.leads.find(({ id }) => id === lasting)?.artifact.createdAt ?? 0
  const isYoung = Date.now() - madeAt < retentionDays * LASTING_SHARE * DAY_MS
  // A re-run's upload replaces what its run stored before, which other copies may rely on.
  const replaces = last.carrier.id === timeline.lasting || lasting === timeline.lasting
  const saysMore =
    told.length !== timeline.told.length || hasLostRuns !== timeline.hasLostRuns || continuity !== 'whole'
  if (!isYoung || replaces || saysMore) return undefined

  const [placeBefore, placeInWindow] = [placesIn(runs), placesIn(recent.runs.slice(-recent.window))]
  const pending = timeline.runs.filter((run) => {
    const before = runs[placeBefore(run) ?? -1]
    return !before || before.attempt !== run.attempt || earlier.includes(run.id!)
  })
  const isCovered = pending.every((run) => run.id !== undefined && placeInWindow(run) !== undefined)
  return isCovered ? { ...timeline, lasting, pending: pending.map(({ id }) => id!) } : undefined
}
