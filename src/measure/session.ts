// The working tree against a commit, from start to end: checks the commit out beside it, measures the two, and cleans up.
import { randomUUID } from 'node:crypto'
import { mkdirSync, realpathSync } from 'node:fs'
import { isAbsolute, join, relative } from 'node:path'
import { tempRoot, withSlashes } from '../files/file-set.ts'
import type { Harness } from '../harness/harness.ts'
import { harnessFor } from '../harness/index.ts'
import { DeltagateError } from '../model/error.ts'
import type { Settings } from '../model/settings.ts'
import { quote } from '../model/validate.ts'
import { Checkout, Crash, type Workspace } from './sides/checkout.ts'
import { undoAfter } from './process/cleanup.ts'
import { checkOut, FetchError, reset } from './sides/clone.ts'
import { Command, type CommandResults } from './whole/command.ts'
import { Edits } from './sides/edits.ts'
import { removeFolder, twinOf } from './sides/folders.ts'
import { type Git, workingTree } from './sides/git.ts'
import { byMounting, byMoving, type Hide } from './sides/hide.ts'
import type { Host } from './host.ts'
import { Installs } from './sides/installs.ts'
import { INSTALL_INTO_CHECKOUT } from './sides/isolation.ts'
import { SUITE_ROUNDS } from './loop.ts'
import { isWithin, pathsIn } from './sides/named-files.ts'
import { measurePair, type Pair } from './paired.ts'
import { type Plan, timeLimitMs } from './plan.ts'
import { hasBaseline, type Recording } from './recording.ts'
import { SuiteRuns } from './whole/suite-runs.ts'
import { TimeLimit } from './process/time-limit.ts'

const NOT_ALIKE =
  "The baseline could not be checked out on the working tree's file system, at a path of the same length. " +
  'What depends on either may differ. Make the folder that holds the working tree writable.'

type Base = Required<Pick<Recording, 'commit'>> & Pick<Recording, 'ref'>

export class Session {
  readonly tree: Git
  readonly #workspace: Workspace
  readonly #settings: Settings
  readonly #harness: Harness | undefined
  readonly #change: Checkout
  readonly #installs: Installs
  readonly #limit: TimeLimit
  readonly #suite: SuiteRuns
  readonly #uncommitted: ReturnType<Git['uncommitted']>
  #setUp: Promise<void> | undefined

  constructor(plan: Plan, settings: Settings, host: Host) {
    this.tree = workingTree()
    const { root } = this.tree
    const isElsewhere = (line: string): boolean => isAbsolute(line.trim()) && !isWithin(line.trim(), root)
    if (plan.pairing === 'together' && plan.path?.split('\n').some(isElsewhere)) {
      throw new DeltagateError('With `pairing: together` both sides would write one absolute `path`. Make it relative.')
    }
    const scratch = join(realpathSync(tempRoot()), `deltagate-${randomUUID()}`)
    this.#workspace = { tree: root, prefix: relative(root, process.cwd()), scratch, plan, host }
    this.#settings = settings
    this.#harness = harnessFor(plan, settings, host.env)
    this.#change = new Checkout('current', root, this.#workspace)
    this.#installs = new Installs(this.#change)
    this.#limit = new TimeLimit(timeLimitMs(plan))
    this.#suite = new SuiteRuns(new Command(settings, this.#harness), this.#change, this.#limit, host)
    this.#uncommitted = this.tree.uncommitted()
  }

  /** The whole suite's run on the working tree, if measuring took one. */
  get wholeRun(): CommandResults | undefined {
    return this.#suite.known
  }

  /** Sets the working tree up and runs the whole suite once, as the user wrote it. */
  measureAlone(): Promise<CommandResults> {
    return this.#withScratch(() => this.#runSuite())
  }

  /** Measures the working tree against a commit. */
  pair(base: Base): Promise<Recording> {
    return this.#withScratch(() => this.#pair(base))
  }

  #withScratch<T>(work: () => Promise<T>): Promise<T> {
    const { scratch } = this.#workspace
    mkdirSync(scratch, { mode: 0o700 })
    return undoAfter(() => void removeFolder(scratch), work)
  }

  async #runSuite(): Promise<CommandResults> {
    await this.#setUpChange()
    return this.#suite.first()
  }

  async #pair(base: Base): Promise<Recording> {
    // The change is tried first, so that a command that cannot run is reported before anything is fetched.
    await (this.#harness ? this.#setUpChange() : this.#runSuite())
    const twin = twinOf(this.tree.root)
    const { host } = this.#workspace
    const remove = (): void => {
      if (!removeFolder(twin.made)) host.progress(`Could not remove ${twin.made}`)
    }
    const recording = await undoAfter(remove, () => this.#pairIn(twin.root, base.commit))
    const { warnings = [], notes = [] } = (this.wholeRun?.files && this.#suite.command.reader) ?? {}
    return {
      ...base,
      ...recording,
      warnings: [...recording.warnings, ...(twin.isAlike ? [] : [NOT_ALIKE]), ...warnings],
      notes: [...recording.notes, ...notes],
    }
  }

  async #pairIn(root: string, commit: string): Promise<Recording> {
    const { host } = this.#workspace
    const git = this.#checkOut(commit, root)
    const edits = new Edits(
      this.tree,
      git,
      this.#uncommitted.map(({ path }) => path),
    )
    const hideTree = [byMounting(this.tree.root), host.isRunner && byMoving(this.tree.root)].filter(
      (way): way is Hide => Boolean(way),
    )
    const pair: Pair = {
      sides: { baseline: new Checkout('baseline', root, this.#workspace), current: this.#change },
      hide: { baseline: [byMoving(root)], current: hideTree },
      resetBaseline: () => reset(git),
      edits,
      installs: this.#installs,
      suite: this.#suite,
      limit: this.#limit,
      settings: this.#settings,
      host,
    }
    const recording = await this.#measure(pair)
    const link = hideTree.length === 0 && hasBaseline(recording) && this.#installs.linkToChange(pair.sides.baseline)
    if (link) {
      const incomplete = [
        `\`${link}\` leads into the working tree, so it may have run the change's code. ${INSTALL_INTO_CHECKOUT}`,
      ]
      recording.measurements.push({ kind: 'alone', baseline: { deltagate: 1, cases: [], incomplete } })
    }
    const untracked = new Set(
      host.isRunner ? this.#uncommitted.flatMap(({ path, isTracked }) => (isTracked ? [] : path)) : [],
    )
    return {
      ...recording,
      identical: edits.paths.every((path) => untracked.has(path)) || undefined,
      warnings: [...recording.warnings, ...this.#namedEdits(edits, untracked)],
    }
  }

  async #measure(pair: Pair): Promise<Recording> {
    const { sides, installs, host } = pair
    try {
      if (sides.baseline.plan.setup !== undefined) host.progress('Setting up the baseline')
      await installs.setUp(sides.baseline, pair.resetBaseline)
      return await measurePair(pair, this.#harness)
    } catch (error) {
      if (!(error instanceof Crash) || error.side !== 'baseline') throw error
      await installs.install(this.#change)
      const { run } = await this.#runSuite()
      const cure =
        'If the benchmark is not new, install and build in `setup`: that checkout has only what is committed.'
      const warning = `The base commit could not be measured. ${error.message} ${this.#limit.wasReached ? '' : cure}`
      return {
        mostRounds: SUITE_ROUNDS,
        measurements: [{ kind: 'alone', current: run }],
        warnings: [warning.trim()],
        notes: [],
      }
    } finally {
      // Later steps of the job expect the change's build.
      await installs.install(this.#change).catch(() => undefined)
    }
  }

  #checkOut(commit: string, root: string): Git {
    const { host } = this.#workspace
    host.progress(`Checking out ${commit.slice(0, 7)}`)
    try {
      return checkOut(commit, this.tree, root, host.gitConfig)
    } catch (error) {
      if (error instanceof FetchError) host.log(error.complaint, true)
      throw error
    }
  }

  /** Each side runs its own version of a script that `run` names, so an edit to it can hide a slowdown. */
  #namedEdits({ paths, lent }: Edits, untracked: Set<string>): string[] {
    const named = pathsIn(this.#change.plan.run, this.#change).map((path) =>
      withSlashes(relative(this.tree.root, path)),
    )
    const edited = paths.filter(
      (path) => named.includes(path) && !untracked.has(path) && !lent.some((file) => file.path === path),
    )
    if (edited.length === 0) return []
    return [
      `The change edits ${edited.map(quote).join(', ')}, which \`run\` names. Each side ran its own version: check that both do the same work.`,
    ]
  }

  #setUpChange(): Promise<void> {
    if (!this.#setUp && this.#change.plan.setup !== undefined) this.#workspace.host.progress('Setting up the change')
    return (this.#setUp ??= this.#installs.setUp(this.#change))
  }
}
