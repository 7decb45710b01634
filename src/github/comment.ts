// The one comment that a step keeps on a pull request.
import { type Api, hasNextPage, PAGE_SIZE, type Rest, type Scope } from './api.ts'

/** GitHub's limit is 65,536 characters, and the marker takes some. */
export const MOST_COMMENT_BYTES = 63_000

const DEFAULT_AUTHOR = 'github-actions[bot]'

export interface Comment {
  pull: number
  /** The step's name. */
  name: string
  /** The commit that it is about. */
  head: string
  runId: number
  markdown: string
  /** Otherwise only an existing comment is updated. */
  mayCreate: boolean
}

interface Posted {
  id: number
  body?: string
  user: { login: string; type: string } | null
}

/** A retry starts again from the list, since a request that failed may still have made the comment. */
export async function postComment(api: Api, comment: Comment): Promise<void> {
  const marker = `<!-- deltagate name=${encodeURIComponent(comment.name)} `
  const body = `${marker}head=${comment.head} run=${comment.runId} -->\n${comment.markdown}`
  const call = { purpose: 'post the comment', permission: 'pull-requests: write' }
  await api.call(call, async (rest, scope) => {
    const marked = await listMarked(rest, scope, comment.pull, marker)
    const own = await findOwn(rest, scope, marked)
    if (own) {
      if (await isOvertaken(rest, scope, own, comment)) return
      await rest.issues.updateComment({ ...scope, comment_id: own.id, body })
    } else if (comment.mayCreate) {
      const { data } = await rest.issues.createComment({ ...scope, issue_number: comment.pull, body })
      // An app's token cannot ask who it is. Its new comment shows that, and so which older one to remove.
      for (const { id } of marked.filter(({ user }) => user && user.login === data.user?.login)) {
        await rest.issues.deleteComment({ ...scope, comment_id: id })
      }
    }
  })
}

/** The comments that start with the marker, up to the page that has the usual author's. */
async function listMarked(rest: Rest, scope: Scope, pull: number, marker: string): Promise<Posted[]> {
  const marked: Posted[] = []
  for (let page = 1; ; page++) {
    const answer = await rest.issues.listComments({ ...scope, issue_number: pull, per_page: PAGE_SIZE, page })
    marked.push(...answer.data.filter(({ body }) => body?.startsWith(marker)))
    if (!hasNextPage(answer) || writtenBy(marked, DEFAULT_AUTHOR)) return marked
  }
}

/** Anyone can paste the marker, so the author must be the workflow's bot, or the owner of a personal token. */
async function findOwn(rest: Rest, { request }: Scope, marked: Posted[]): Promise<Posted | undefined> {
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

/** Whether a later run has commented on another commit, and ours is indeed no longer the head. */
async function isOvertaken(rest: Rest, scope: Scope, { body = '' }: Posted, comment: Comment): Promise<boolean> {
  const [, theirHead, theirRun] = / head=(\w+) run=(\d+) -->/.exec(body) ?? []
  if (theirHead === comment.head || !(Number(theirRun) > comment.runId)) return false
  const { data } = await rest.pulls.get({ ...scope, pull_number: comment.pull })
  return data.head.sha !== comment.head
}
