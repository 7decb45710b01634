// The one comment that a step keeps on a pull request.
import { type Api, hasNextPage, PAGE_SIZE, type RestClient, type Scope } from './api.ts'

/** GitHub's limit is 65,536 characters, and the marker takes some. */
export const MOST_COMMENT_BYTES = 63_000

const DEFAULT_AUTHOR = 'github-actions[bot]'

export interface Comment {
  pull: number
  /** The step's name. */
  name: string
  /** The commit that the comment is about. */
  head: string
  runId: number
  /** Names the results that the comment is about, if they are known. */
  about: string | undefined
  /** Writes the comment's text. `displaced` is what `postComment` will return. */
  markdown(displaced: string | undefined): string
  /** Whether a new comment may be made. If not, only an existing comment is updated. */
  mayCreate: boolean
}

interface Posted {
  id: number
  body?: string
  user: { login: string; type: string } | null
}

/**
 * Posts or updates the step's comment. If it replaces a comment about other results of the same commit, it returns the
 * name of those results. A retry starts again from listing the comments, since a request that failed may still have
 * made the comment.
 */
export function postComment(api: Api, comment: Comment): Promise<string | undefined> {
  const { pull, name, head, runId, about = '' } = comment
  const marker = `<!-- deltagate name=${encodeURIComponent(name)} `
  const firstLine = `${marker}head=${head} run=${runId} about=${Buffer.from(about).toString('base64')} -->`
  const call = { purpose: 'post the comment', permission: 'pull-requests: write' }
  return api.call(call, async (rest, scope) => {
    const marked = await listMarked(rest, scope, pull, marker)
    const existing = await findOwn(rest, scope, marked)
    // An app's token can replace its comment only by making a new one.
    const mayCreate = comment.mayCreate || marked.some(({ user }) => user?.type === 'Bot')
    if (existing ? await isOvertaken(rest, scope, existing, comment) : !mayCreate) return undefined

    const displaced = existing && otherResultsIn(existing, comment)
    const body = `${firstLine}\n${comment.markdown(displaced)}`
    const { data: posted } = existing
      ? await rest.issues.updateComment({ ...scope, comment_id: existing.id, body })
      : await rest.issues.createComment({ ...scope, issue_number: pull, body })
    // Delete duplicates. Steps that race each make a comment. So does an app's token, which learns its own login only
    // from its new comment.
    for (const { id, user } of marked) {
      const isLeftOver = id !== posted.id && user !== null && user.login === posted.user?.login
      if (isLeftOver) await rest.issues.deleteComment({ ...scope, comment_id: id })
    }
    return displaced
  })
}

function readMarker({ body = '' }: Posted): { head?: string; runId: number; about: string } {
  const [, head, runId, about = ''] = /^.* head=(\w+) run=(\d+) about=(\S*) -->/.exec(body) ?? []
  return { head, runId: Number(runId), about: Buffer.from(about, 'base64').toString() }
}

function otherResultsIn(posted: Posted, comment: Comment): string | undefined {
  const { head, about } = readMarker(posted)
  return head === comment.head && about && comment.about && about !== comment.about ? about : undefined
}

/** The comments that start with the marker. Listing stops at the page that has one by `DEFAULT_AUTHOR`. */
async function listMarked(rest: RestClient, scope: Scope, pull: number, marker: string): Promise<Posted[]> {
  const marked: Posted[] = []
  for (let page = 1; ; page++) {
    const answer = await rest.issues.listComments({ ...scope, issue_number: pull, per_page: PAGE_SIZE, page })
    marked.push(...answer.data.filter(({ body }) => body?.startsWith(marker)))
    if (!hasNextPage(answer) || writtenBy(marked, DEFAULT_AUTHOR)) return marked
  }
}

/**
 * The step's own comment among the marked ones. Anyone can paste the marker, so the author must be the workflow's bot,
 * or the owner of a personal token.
 */
async function findOwn(rest: RestClient, { request }: Scope, marked: Posted[]): Promise<Posted | undefined> {
  const usual = writtenBy(marked, DEFAULT_AUTHOR)
  if (usual || !marked.some(({ user }) => user?.type === 'User')) return usual
  try {
    return writtenBy(marked, (await rest.users.getAuthenticated({ request })).data.login)
  } catch (error) {
    if ((error as { status?: number }).status === 403) return undefined
    throw error
  }
}

function writtenBy(comments: Posted[], login: string): Posted | undefined {
  return comments.find(({ user }) => user?.login === login)
}

/** Whether a later run has commented on another commit, and this step's commit is indeed no longer the head. */
async function isOvertaken(rest: RestClient, scope: Scope, posted: Posted, comment: Comment): Promise<boolean> {
  const theirs = readMarker(posted)
  if (theirs.head === comment.head || !(theirs.runId > comment.runId)) return false
  const { data } = await rest.pulls.get({ ...scope, pull_number: comment.pull })
  return data.head.sha !== comment.head
}
