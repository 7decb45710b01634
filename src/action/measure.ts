// The input `run`: when it may run, what its commands get, the commit that they are paired with, and what is stored.
import { findBaseCommit } from '../baseline/branch/base-commit.ts'
import { type Recordings, recordingUpload } from '../baseline/paired.ts'
import type { CheckedOut } from '../baseline/source.ts'
import { writeTempFiles } from '../files/file-set.ts'
import { isProposal } from '../github/event.ts'
import { listOwnArtifacts } from '../github/own-artifacts.ts'
import { isSameLabel } from '../github/pull-request.ts'
import type { CommandResults as Measured } from '../measure/whole/command.ts'
import { commandLine, flagsOf, type Plan } from '../measure/plan.ts'
import { type Recording, replay } from '../measure/recording.ts'
import { Session } from '../measure/session.ts'
import { DeltagateError } from '../model/error.ts'
import type { Run } from '../model/run.ts'
import type { Settings } from '../model/settings.ts'
import { openSource, type ResultFile } from '../read/syntax/source.ts'
import { shellWord } from '../words/shell.ts'
import { checkedOut, gitConfigFor } from './checked-out.ts'
import { input, type Inputs, readSettings, settingsAsFlags } from './inputs.ts'
import { log } from './log.ts'
import { type FoundResults, uploadResults } from './results.ts'
import type { Step } from './step.ts'

/** These run with the base repository's secrets, whoever wrote the code that is checked out. */
const PRIVILEGED_EVENTS = new Set(['pull_request_target', 'workflow_run'])
/**
 * The environment variables that the measured commands do not get: the action's inputs, the runner's tokens, and the
 * files through which a step commands the runner. sccache's switches go too: with them it would stop for want of those
 * tokens, and without them it caches on disk.
 */
const WITHHELD = /^(?:INPUT_|ACTIONS_|SCCACHE_GHA_|GITHUB_(?:OUTPUT|ENV|PATH|STATE|STEP_SUMMARY|ARTIFACTS)$)/
const FILE_COMMANDS = '_runner_file_commands'
const MOST_LEGS = 32
/** The most lines that are logged of a command that succeeds. */
const MOST_LINES_LOGGED = 500

export class Measurer {
  /** What the workspace has checked out, for a proposed change. */
  readonly checkedOut: CheckedOut | undefined
  /** The rounds, once they are measured. */
  recordings: Recordings = new Map()
  /** A command that measures the rounds again on the author's machine. */
  reproduce: string | undefined
  readonly #step: Step
  readonly #inputs: Inputs
  readonly #settings: Settings
  readonly #session: Session

  /**
   * The step's measurer. Undefined without `run`, and on a label event that only judges the stored rounds again. Adding
   * any label but the accept label asks for a measurement, if the commit has none yet or the job is re-run.
   */
  static async of(step: Step, inputs: Inputs, hasStoredResults: () => Promise<boolean>): Promise<Measurer | undefined> {
    const { event, isLabelEvent, addedLabel, attempt } = step.run
    if (!inputs.plan) return undefined
    if (PRIVILEGED_EVENTS.has(event)) {
      throw new DeltagateError(
        `\`run\` is refused on ${event}, where a pull request's code would run with this repository's secrets. ` +
          'Measure on `pull_request`, and leave `run` out here: this step then judges what that one stored.',
      )
    }
    const isRequest = addedLabel !== undefined && !isSameLabel(step.acceptLabel, addedLabel)
    const measures = !isLabelEvent || (isRequest && (attempt > 1 || !(await hasStoredResults())))
    return measures ? new Measurer(step, inputs, inputs.plan) : undefined
  }

  private constructor(step: Step, inputs: Inputs, plan: Plan) {
    const isSafe = ([name, value = '']: [string, string | undefined]): boolean =>
      !WITHHELD.test(name) && !value.includes(FILE_COMMANDS) && !(step.token && value.includes(step.token))
    this.#step = step
    this.#inputs = inputs
    this.#settings = readSettings()
    this.#session = new Session(plan, this.#settings, {
      env: Object.fromEntries(Object.entries(process.env).filter(isSafe)),
      gitConfig: gitConfigFor(step),
      isRunner: true,
      mostLegs: MOST_LEGS,
      progress: log.info,
      log(output, hasFailed) {
        const lines = output.split('\n').filter(Boolean)
        for (const line of hasFailed ? lines : lines.slice(-MOST_LINES_LOGGED)) log.info(`| ${line}`)
      },
    })
    this.checkedOut = isProposal(step.subject) ? checkedOut(this.#session.tree, step) : undefined
  }

  /** Reasons to doubt that the workspace holds the change. */
  get doubts(): string[] {
    if (this.checkedOut || !isProposal(this.#step.subject)) return []
    const head = this.#session.tree.commitOf('HEAD')!.slice(0, 7)
    return [
      `The workspace is at \`${head}\`, which is neither this change nor a merge of it. Check the \`ref\` of actions/checkout.`,
    ]
  }

  /** Measures and uploads the results. A change is paired at once, unless history is to be asked first. */
  async measure(): Promise<FoundResults> {
    const step = this.#step
    const recording = isProposal(step.subject) && !this.#inputs.pairsOnlyInDoubt ? await this.pair() : undefined
    const whole = recording ? this.#session.wholeRun : await this.#session.measureAlone()
    const run = whole?.run ?? replay(this.recordings, this.#settings).current
    const stored = whole && isOnlyResults(whole) ? whole.files! : [nativeFile(run)]
    await uploadResults(step, this.#inputs, writeTempFiles(stored))
    const legs = [{ name: this.#inputs.artifact.text, files: whole?.files ?? stored }]
    return { legs, artifacts: listOwnArtifacts, isFromWorkspace: true }
  }

  /** Measures the change against its base, and stores that. Undefined if there is no commit before it. */
  async pair(): Promise<Recording | undefined> {
    const step = this.#step
    const { artifact, branch, plan } = this.#inputs
    const request = { ...step, storedBy: undefined, artifacts: listOwnArtifacts, checkedOut: this.checkedOut }
    const { sha, ref } = await findBaseCommit(request, branch)
    if (!sha) return undefined
    // The command to reproduce needs another base. The author has the head and not the test merge, so there the same
    // change starts at the merge-base.
    const isMerge = step.subject.kind === 'pull request' && this.checkedOut?.kind !== 'head' && !branch.ref
    const base = isMerge ? await step.commits.mergeBase(sha, step.subject.head) : sha

    const recording = await this.#session.pair({ commit: sha, ref })
    const { doubts: incomplete } = this
    if (incomplete.length > 0)
      recording.measurements.push({ kind: 'alone', current: { deltagate: 1, cases: [], incomplete } })
    step.uploads.start(recordingUpload(recording), artifact.text)
    this.recordings = new Map([[artifact.text, recording]])
    const folder = input('working-directory')
    this.reproduce = `${folder ? `cd ${shellWord(folder)} && ` : ''}${commandLine(plan!, [...flagsOf({ base }), ...settingsAsFlags()])}`
    return recording
  }
}

/**
 * Whether the files may be stored as they are. Standard output that is not all JSON may echo a command, so only what
 * was read from it is stored.
 */
function isOnlyResults({ files }: Measured): boolean {
  return files?.every((file) => file.path !== 'stdout' || openSource(file)?.json !== undefined) ?? false
}

function nativeFile(run: Run): ResultFile {
  return { path: 'results.json', bytes: Buffer.from(JSON.stringify(run)) }
}
