// The check run. Every job is a check run too, perhaps of the same name, so deltagate marks its own checks in
// `external_id`.
import { randomUUID } from 'node:crypto'
import { type Api, PAGE_SIZE, type RestClient, type Scope } from './api.ts'

export const MOST_CHECK_BYTES = 65_000
/** The most annotations that one request may carry. */
export const MOST_ANNOTATIONS = 50

const MARK = /^deltagate:(\w[\w-]*):(\d+):(\d+):/

/**
 * What a check was about, as stored in its `external_id`. The mark outlives the artifacts, and a fork cannot write it.
 */
export interface CheckMark {
  verdict: string
  /** The run that measured the results. */
  runId: number
  /** How many artifacts of results that run had. */
  legs: number
}

/** A check that deltagate posted. */
export interface PostedCheck {
  id: number
  externalId: string
  /** Null while the check is in progress. */
  conclusion: string | null
  mark: CheckMark
}

export interface Annotation {
  path: string
  start_line: number
  end_line: number
  annotation_level: 'warning' | 'failure'
  title: string
  message: string
}

export interface Check {
  name: string
  head: string
  /** Undefined leaves the check in progress. */
  conclusion: 'success' | 'failure' | 'neutral' | undefined
  title: string
  summary: string
  annotations: Annotation[]
  mark: CheckMark
  /** An earlier step may have left this check in progress, to be completed now. */
  mayBePending: boolean
}

export async function postCheck(api: Api, check: Check): Promise<void> {
  const { name, head, conclusion, title, summary, annotations, mark } = check
  const state = conclusion ? ({ status: 'completed', conclusion } as const) : ({ status: 'in_progress' } as const)
  const id = `deltagate:${mark.verdict}:${mark.runId}:${mark.legs}:${randomUUID()}`
  const fields = { ...state, name, external_id: id, output: { title, summary, annotations } }
  await api.call({ purpose: 'post the check', permission: 'checks: write' }, async (rest, scope, isRetry) => {
    const posted = isRetry || check.mayBePending ? await listMarkedChecks(rest, scope, name, head) : []
    // A request that failed may still have made the check.
    if (posted.some(({ externalId }) => externalId === id)) return
    // GitHub shows the newest check, so completing an older check would hide this verdict.
    const [newest] = posted
    const isPending = check.mayBePending && newest?.conclusion === null
    if (isPending) await rest.checks.update({ ...scope, ...fields, check_run_id: newest.id })
    else await rest.checks.create({ ...scope, ...fields, head_sha: head })
  })
}

/** The checks that steps of this name have posted on a commit, newest first. */
export function listPostedChecks(api: Api, name: string, head: string): Promise<PostedCheck[]> {
  const call = { purpose: 'list the earlier checks', permission: 'checks: write' }
  return api.call(call, (rest, scope) => listMarkedChecks(rest, scope, name, head))
}

async function listMarkedChecks(rest: RestClient, scope: Scope, name: string, head: string): Promise<PostedCheck[]> {
  const query = { ref: head, check_name: name, filter: 'all', per_page: PAGE_SIZE } as const
  const { data } = await rest.checks.listForRef({ ...scope, ...query })
  return data.check_runs
    .flatMap(({ id, external_id, conclusion }) => {
      const externalId = external_id ?? ''
      const mark = readMark(externalId)
      return mark ? [{ id, externalId, conclusion, mark }] : []
    })
    .toSorted((a, b) => b.id - a.id)
}

function readMark(externalId: string): CheckMark | undefined {
  const [, verdict, runId, legs] = MARK.exec(externalId) ?? []
  return verdict ? { verdict, runId: Number(runId), legs: Number(legs) } : undefined
}
