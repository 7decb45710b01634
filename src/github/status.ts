// The commit status. Unlike a check run it belongs to no workflow, so it stays in view when a pull request is reopened.
import { clip } from '../render/printable.ts'
import type { Api } from './api.ts'

const LONGEST_DESCRIPTION = 140
/** GitHub refuses a description with a character that takes four bytes. */
const FOUR_BYTES = /[\u{10000}-\u{10ffff}]/gu

export interface CommitStatus {
  context: string
  head: string
  state: 'success' | 'failure' | 'pending' | 'error'
  description: string
  url: string
}

/** Posts the status. Only the latest status of a context counts, so a retry that posts it twice does no harm. */
export async function postStatus(api: Api, { context, head, state, description, url }: CommitStatus): Promise<void> {
  const fields = { context, state, description: clip(description.replace(FOUR_BYTES, '?'), LONGEST_DESCRIPTION) }
  await api.call({ purpose: 'post the commit status', permission: 'statuses: write' }, (rest, scope) =>
    rest.repos.createCommitStatus({ ...scope, ...fields, sha: head, target_url: url }),
  )
}
