// A baseline and history from the base branch's earlier runs.
import type { ArtifactPattern } from '../github/artifact-names.ts'
import type { BaseCommit } from '../github/base-commit.ts'
import { Commits } from '../github/commits.ts'
import { requireArtifactService } from '../github/own-artifacts.ts'
import { listOf, type Run } from '../model/run.ts'
import { count } from '../words/numbers.ts'
import type { Baseline } from './baseline.ts'
import { carryHistory } from './history/carry.ts'
import { gatherBaseRuns } from './history/index.ts'
import { keysOf, type MeasuredRun, trim, variantKey, type Window } from './history/window.ts'
import type { Inputs } from './inputs.ts'
import type { Results } from './results.ts'
import type { Step } from './step.ts'
import type { Suite } from './suite.ts'
import { baselineRef, wantedCommit } from './wanted-commit.ts'

export async function branchBaseline(step: Step, inputs: Inputs, results: Results, suite: Suite): Promise<Baseline> {
  requireArtifactService()
  suite.checkLinesUp(inputs.baselineArtifact, 'baseline-artifact')
  const window = { size: inputs.history, shards: suite.settings.shards }
  const commits = new Commits(step.api)
  const wanted = await wantedCommit(step, inputs, results, commits)
  const judged = results.storedBy ?? step.run
  const found = await gatherBaseRuns(step, inputs, { wanted, commits, suite, window, judged })
  const { baseline, commitsBack, outage } = found

  // Runs of another line, workflow or artifact are not this run's predecessors.
  const continues =
    !baselineRef(step, inputs) &&
    baseline?.workflow === step.run.workflow &&
    inputs.baselineArtifact.text === inputs.artifact.text
  const predecessors = continues ? found : { runs: [], unreadable: [] }
  const [run, ...history] = forComparison(found.runs, suite, window)
  return {
    run,
    history: history.toReversed(),
    sameMachine: false,
    origin: { ref: wanted.ref, commitsBack: commitsBack || undefined },
    warnings: [...listOf(wanted.warning), ...missingShards(found.runs[0], suite, window), ...found.warnings],
    notes: commitsBack ? [staleNote(wanted, commitsBack)] : [],
    reproduce: baseline && reproduceCommand(inputs, baseline.id, judged.id),
    outage,
    keep: step.run.isTrusted ? () => carryHistory(step, inputs, suite, predecessors) : undefined,
  }
}

/** The baseline keeps all its variants, so that a missing one is noticed. Older runs keep those that ran now. */
function forComparison(runs: MeasuredRun[], suite: Suite, window: Window): Run[] {
  const variants = new Set(suite.legs.map(({ name }) => variantKey(name, window)))
  const cases = new Set(keysOf(suite.legs, window))
  const relevant = runs.map((run, index) => ({
    ...run,
    legs: run.legs.filter(({ name }) => index === 0 || variants.has(variantKey(name, window))),
  }))
  return trim(relevant, window, (key) => cases.has(key)).map(({ legs, commit, time }) => ({
    ...suite.join(legs),
    commit,
    time,
  }))
}

/** The comparison knows only that cases are gone. A shard whose cases all moved to others is not missing. */
function missingShards(baseline: MeasuredRun | undefined, { legs, settings }: Suite, window: Window): string[] {
  if (!baseline || !window.shards || settings.globals.missing === 'ignore') return []
  const cases = new Set(keysOf(legs, window))
  return baseline.legs
    .filter((shard) => !legs.some(({ name }) => name === shard.name))
    .filter((shard) => keysOf([shard], window).some((key) => !cases.has(key)))
    .map(({ name }) => `The shard \`${name}\` has no results. Check that its job ran.`)
}

function reproduceCommand({ artifact, baselineArtifact }: Inputs, baselineRun: number, currentRun: number): string {
  const download = (run: number, { text, isGlob }: ArtifactPattern, folder: string): string => {
    const name = /^[\w.-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`
    return `gh run download ${run} ${isGlob ? '-p' : '-n'} ${name} -D ${folder}`
  }
  return `${download(baselineRun, baselineArtifact, 'old')} && ${download(currentRun, artifact, 'new')} && deltagate compare old new`
}

function staleNote({ sha = '' }: BaseCommit, commitsBack: number): string {
  const standIn = `the baseline is ${count(commitsBack, 'commit')} older, and a change may come from one in between`
  return `No earlier results were found for \`${sha.slice(0, 7)}\`, so ${standIn}.`
}
