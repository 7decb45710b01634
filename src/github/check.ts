import { randomUUID } from 'node:crypto'
import type { Api, Rest, Scope } from './api.ts'

export const MOST_CHECK_BYTES = 65_000
/** What one request may carry. */
export const MOST_ANNOTATIONS = 50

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
  /** An earlier step may have left this check in progress, to be completed now. */
  mayBePending: boolean
}

export async function postCheck(api: Api, check: Check): Promise<void> {
  const { name, head, conclusion, title, summary, annotations } = check
  const state = conclusion ? ({ status: 'completed', conclusion } as const) : ({ status: 'in_progress' } as const)
  const fields = { ...state, name, external_id: randomUUID(), output: { title, summary, annotations } }
  await api.call({ purpose: 'post the check', permission: 'checks: write' }, async (rest, scope, isRetry) => {
    const existing = isRetry || check.mayBePending ? await listChecks(rest, scope, check) : []
    // The request that failed may still have made it.
    if (existing.some(({ external_id }) => external_id === fields.external_id)) return
    const pending = check.mayBePending && existing.find(({ status }) => status === 'in_progress')
    if (pending) await rest.checks.update({ ...scope, ...fields, check_run_id: pending.id })
    else await rest.checks.create({ ...scope, ...fields, head_sha: head })
  })
}

async function listChecks(
  rest: Rest,
  scope: Scope,
  { name, head }: Check,
): Promise<{ id: number; status: string; external_id: string | null }[]> {
  const { data } = await rest.checks.listForRef({ ...scope, ref: head, check_name: name })
  return data.check_runs
}
