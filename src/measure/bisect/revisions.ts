// Commits that are each checked out beside the working tree, set up and built once, and measured against each other.
import { mkdtempSync, realpathSync } from 'node:fs'
import { join, relative } from 'node:path'
import { tempRoot } from '../../files/file-set.ts'
import type { Harness } from '../../harness/harness.ts'
import { filterFor, harnessFor } from '../../harness/index.ts'
import type { Side } from '../../compare/rounds.ts'
import type { Settings } from '../../model/settings.ts'
import type { Driver } from '../driven/driver.ts'
import type { Host } from '../host.ts'
import { measurePair, type Pair } from '../paired.ts'
import { type Plan, timeLimitMs } from '../plan.ts'
import { undoAfter } from '../process/cleanup.ts'
import { TimeLimit } from '../process/time-limit.ts'
import type { Recording } from '../recording.ts'
import { Checkout, Crash, crashOr } from '../sides/checkout.ts'
import { checkOut, reset } from '../sides/clone.ts'
import { Edits } from '../sides/edits.ts'
import { removeFolder, twinOf } from '../sides/folders.ts'
import { Git } from '../sides/git.ts'
import { byMounting, byMoving, type Hide } from '../sides/hide.ts'
import { Installs } from '../sides/installs.ts'
import { Command } from '../whole/command.ts'
import { SuiteRuns } from '../whole/suite-runs.ts'

interface Revision {
  git: Git
  scratch: string
  /** What to remove afterwards. */
  folders: string[]
  isSetUp: boolean
}

export interface Comparison extends Record<Side, string> {
  settings: Settings
  /** Globs of the only cases to run, where the harness can be told. */
  cases: string[] | undefined
  isProfiled: boolean
  borrows?: boolean
}

export class Revisions {
  readonly #tree: Git
  readonly #plan: Plan
  readonly #host: Host
  readonly #harness: Harness | undefined
  /** An install that leads into the working tree would have every commit run the same code. */
  readonly #hideTree: Hide | undefined
  readonly #revisions = new Map<string, Revision>()
  readonly #builds = new Map<string, Driver>()
  /** `setup` installs outside the checkout, so each comparison must set both sides up again. */
  #isShared = false
  /** The format that a command which we do not drive writes. */
  #format: string | undefined
  #filter: string | undefined

  /** Every checkout is removed when `work` ends. */
  static use<T>(
    tree: Git,
    plan: Plan,
    settings: Settings,
    host: Host,
    work: (revisions: Revisions) => Promise<T>,
  ): Promise<T> {
    const revisions = new Revisions(tree, plan, settings, host)
    return undoAfter(
      () => revisions.keepOnly([]),
      () => work(revisions),
    )
  }

  private constructor(tree: Git, plan: Plan, settings: Settings, host: Host) {
    this.#tree = tree
    this.#plan = plan
    this.#host = host
    this.#harness = harnessFor(plan, settings, host.env)
    this.#hideTree = byMounting(tree.root)
  }

  /**
   * Throws `Crash` if a side cannot run the benchmark. The time limit is for each comparison. A baseline that is new and
   * `borrows` is first tried with the current side's benchmark files, so that one build is enough.
   */
  async compare(comparison: Comparison): Promise<Recording> {
    const [base, change] = [this.#revision(comparison.baseline), this.#revision(comparison.current)]
    const edits = new Edits(change.git, base.git, [])
    const files = comparison.borrows && !base.isSetUp && this.#harness ? edits.benchmarks(this.#harness) : []
    if (files.length === 0) return this.#compare(comparison)
    edits.lend(files)
    const recording = await crashOr(this.#compare(comparison))
    if (!(recording instanceof Crash)) return recording
    reset(base.git)
    base.isSetUp = false
    this.#builds.delete(base.git.root)
    return this.#compare(comparison)
  }

  async #compare({ baseline, current, settings, cases, isProfiled }: Comparison): Promise<Recording> {
    const [base, change] = [this.#revision(baseline), this.#revision(current)]
    const plan = { ...this.#plan, profile: isProfiled ? this.#plan.profile : ('false' as const) }
    const sides = {
      baseline: this.#checkout('baseline', baseline, plan),
      current: this.#checkout('current', current, plan),
    }
    const lent = [base, change].flatMap(({ git }) => git.uncommitted().map(({ path }) => path))
    const installs = new Installs(sides.current)
    const resetBaseline = (): void => reset(base.git)
    if (!change.isSetUp || this.#isShared) await installs.setUp(sides.current)
    change.isSetUp = true
    if (!base.isSetUp || this.#isShared) await installs.setUp(sides.baseline, resetBaseline)
    base.isSetUp = true
    this.#isShared ||= installs.shared !== undefined

    const limit = new TimeLimit(timeLimitMs(plan))
    const suite = new SuiteRuns(new Command(settings, this.#harness), sides.current, limit, this.#host)
    const pair: Pair = {
      sides,
      hide: { baseline: [this.#hiding(base)], current: [this.#hiding(change)] },
      resetBaseline,
      edits: new Edits(change.git, base.git, lent),
      installs,
      suite,
      limit,
      settings,
      host: this.#host,
      builds: this.#builds,
      cases,
    }
    const recording = await measurePair(pair, this.#harness)
    this.#format ??= suite.known?.files && suite.command.reader!.current.files[0]!.format
    return { ...recording, commit: baseline }
  }

  /** From now on a command that we do not drive gets a `DELTAGATE_FILTER` for these cases, if `commit` still runs them with it. */
  async narrowTo(ids: string[], commit: string, settings: Settings): Promise<void> {
    if (this.#format === undefined) return
    this.#filter = undefined
    const filter = filterFor(ids, this.#format)
    const checkout = this.#checkout('current', commit, this.#plan)
    const results = await crashOr(
      checkout.prepare('run', (signal) => new Command(settings, this.#harness).run(checkout, { signal, filter })),
    )
    if (!(results instanceof Crash) && ids.every((id) => results.run.cases.some((item) => item.id === id)))
      this.#filter = filter
  }

  /** Removes the checkouts of all other commits. */
  keepOnly(commits: string[]): void {
    for (const [commit, { git, folders }] of this.#revisions) {
      if (commits.includes(commit)) continue
      for (const folder of folders) if (!removeFolder(folder)) this.#host.progress(`Could not remove ${folder}`)
      this.#builds.delete(git.root)
      this.#revisions.delete(commit)
    }
  }

  #revision(commit: string): Revision {
    if (!this.#revisions.has(commit)) {
      const { root, made } = twinOf(this.#tree.root)
      const scratch = mkdtempSync(join(realpathSync(tempRoot()), 'deltagate-'))
      // It is listed before the checkout, which may fail, so that its folders are removed then too.
      this.#revisions.set(commit, { git: new Git(root), scratch, folders: [made, scratch], isSetUp: false })
      checkOut(commit, this.#tree, root, this.#host.gitConfig)
    }
    return this.#revisions.get(commit)!
  }

  #checkout(side: Side, commit: string, plan: Plan): Checkout {
    const { git, scratch } = this.#revision(commit)
    const tree = this.#tree.root
    const workspace = {
      tree,
      prefix: relative(tree, process.cwd()),
      scratch,
      plan,
      host: this.#host,
      filter: this.#filter,
    }
    return new Checkout(side, git.root, workspace, commit.slice(0, 7))
  }

  #hiding({ git }: Revision): Hide {
    return (work) => byMoving(git.root)(() => this.#hideTree?.(work) ?? work([]))
  }
}
