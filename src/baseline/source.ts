// Where the other side of a comparison comes from: the base branch's earlier runs (branch/), files that this job
// measured (job.ts), another arm of the same results (arms.ts), or rounds that measured both sides (paired.ts).
import type { Runs } from '../compare/index.ts'
import type { Api } from '../github/api.ts'
import type { OwnKind } from '../model/artifact-names.ts'
import type { Artifact } from '../github/artifact.ts'
import type { Commits } from '../github/commits.ts'
import type { Subject, ThisRun } from '../github/event.ts'
import type { GitHubError } from '../github/failure.ts'
import type { WorkflowRun } from '../github/workflow-runs.ts'
import type { FileSet } from '../files/file-set.ts'
import type { Import } from '../history/import/index.ts'
import type { PackedLeg } from '../history/packed.ts'
import type { Report } from '../model/report.ts'
import type { Run } from '../model/run.ts'
import type { Catalog } from '../store/catalog.ts'
import type { Additions } from '../store/next-copies.ts'
import type { Suite } from './suite.ts'

/** A source of baselines. It logs and uploads nothing: its messages and its files to store are part of its answer. */
export interface BaselineSource {
  /** Throws if there may be a baseline that it cannot get, since that must not be taken for having no baseline. */
  find(): Promise<ComparedSides>
}

export interface ComparedSides {
  /** The side under judgement. Reading its baseline may have added to it. */
  current: Run
  /** What a history keeps of the current side, if that differs from the results as they were read. */
  currentLegs?: PackedLeg[]
  baseline: Baseline
  /** What a paired measurement adds. */
  paired?: Pick<Runs, 'rounds' | 'identical'>
}

/** What a pull request's benchmark had checked out. */
export type CheckedOut =
  | { kind: 'head' }
  /**
   * The test merge of this run, or a merge that its job made. `base` is the parent that is not the head, if git knows
   * it.
   */
  | { kind: 'merge'; sha: string; base?: string }
  /** The test merge of another run, as that run recorded it. */
  | { kind: 'recorded merge'; sha: string | undefined; time: string }
  /** Whatever a `pull_request_target` workflow chose. */
  | { kind: 'unknown'; time: string }

/** Which results need a baseline, and which step asks. */
export interface BaselineRequest {
  suite: Suite
  /** The run that measured the results, when that is not this one. */
  storedBy: WorkflowRun | undefined
  /** What was checked out. Known if this step measured the results itself. */
  checkedOut?: CheckedOut
  /** Every artifact of the run that measured the results. */
  artifacts: () => Promise<Artifact[]>
  /** The history that `import-history` names. */
  imported: Import | undefined
  api: Api
  catalog: Catalog
  commits: Commits
  run: ThisRun
  subject: Subject
  /** The step's name, which is part of the names of the action's own artifacts. */
  name: string
}

/** What the current results are compared with. */
export interface Baseline {
  /** The baseline run. Undefined when there is none, and a warning then says why. */
  run: Run | undefined
  /** The runs before the baseline, oldest first. They can be iterated only once. */
  history?: Iterable<Run>
  /** Whether both sides were measured on one machine, unless the settings say. */
  sameMachine: boolean
  origin?: Pick<NonNullable<Report['baseline']>, 'ref' | 'commitsBack'>
  warnings?: string[]
  notes?: string[]
  outage?: Outage
  /** The artifacts that later runs need from this run. */
  uploads?: Upload[]
  /** For a run on the base branch: what its stored history gets besides this run. */
  toStore?: Pick<Additions, 'earlier' | 'unreadable'>
}

/** Earlier runs exist that could not be fetched. */
export interface Outage {
  cause: GitHubError
  isSeveralRuns: boolean
  /** The number of current cases that no fetched run has. Their baseline may be in a run that could not be fetched. */
  casesWithoutBaseline: number
}

/** One of the action's own artifacts, still to be written. */
export interface Upload {
  kind: OwnKind
  writeFiles: () => FileSet
  /** How many days it is kept, where that differs between artifacts of its kind. */
  days?: number
}
