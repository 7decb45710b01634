// The input `run`: when it may run, what its commands get, and the commit that they are paired with.
import { context } from '@actions/github'
import { findBaseCommit } from '../baseline/branch/base-commit.ts'
import { type Recordings, recordingUpload } from '../baseline/paired.ts'
import type { BaselineRequest } from '../baseline/source.ts'
import { commandLine, flagsOf, type Plan } from '../measure/plan.ts'
import { Session } from '../measure/session.ts'
import { DeltagateError } from '../model/error.ts'
import { type Inputs, readSettings, settingsAsFlags } from './inputs.ts'
import { log } from './log.ts'
import type { Step } from './step.ts'

/** These run with the base repository's secrets, whoever wrote the code that is checked out. */
const PRIVILEGED_EVENTS = new Set(['pull_request_target', 'workflow_run'])
/** Our inputs, the runner's tokens, and the files through which a step commands the runner. */
const WITHHELD = /^(?:INPUT_|ACTIONS_|GITHUB_(?:OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)$)/
const MOST_LEGS = 32
const MOST_LINES_LOGGED = 500

export function openSession({ run, token }: Step, plan: Plan): Session {
  if (PRIVILEGED_EVENTS.has(run.event)) {
    throw new DeltagateError(
      `\`run\` is refused on ${run.event}, where a pull request's code would run with this repository's secrets. ` +
        'Measure on `pull_request`, and leave `run` out here: this step then judges what that one stored.',
    )
  }
  const isSafe = ([name, value = '']: [string, string | undefined]): boolean =>
    !WITHHELD.test(name) && !(token && value.includes(token))
  return new Session(plan, readSettings(), {
    env: Object.fromEntries(Object.entries(process.env).filter(isSafe)),
    credentials: {
      GIT_TERMINAL_PROMPT: '0',
      GIT_CONFIG_COUNT: '1',
      GIT_CONFIG_KEY_0: `http.${context.serverUrl}/.extraheader`,
      GIT_CONFIG_VALUE_0: `Authorization: basic ${btoa(`x-access-token:${token}`)}`,
    },
    mayMoveTree: true,
    mostLegs: MOST_LEGS,
    progress: log.info,
    output: (text) => {
      for (const line of text.split('\n').filter(Boolean).slice(-MOST_LINES_LOGGED)) log.info(`| ${line}`)
    },
  })
}

/** Measures the change against its base, and stores that. Undefined if there is no commit before it. */
export async function pairWithBase(
  step: Step,
  { artifact, branch, plan }: Inputs,
  session: Session,
  request: BaselineRequest,
): Promise<{ recordings: Recordings; reproduce: string } | undefined> {
  const { sha, ref } = await findBaseCommit(request, branch)
  if (!sha) return undefined
  // The author has the head, and not the test merge, so the same change starts at the merge-base there.
  const isMerge = step.subject.kind === 'pull request' && branch.measured === 'merge' && !branch.ref
  const base = isMerge ? await step.commits.mergeBase(sha, step.subject.head) : sha

  const recording = await session.pair({ commit: sha, ref })
  step.uploads.start(recordingUpload(recording), artifact.text)
  return {
    recordings: new Map([[artifact.text, recording]]),
    reproduce: commandLine(plan!, [...flagsOf({ base }), ...settingsAsFlags()]),
  }
}
