import { type Api, PAGE_SIZE } from './api.ts'
import { unlessAbsent } from './failure.ts'

const permission = 'contents: read'

interface CommitJson {
  parents: { sha: string }[]
  committer: { date?: string } | null
}

/** The repository's commits and their parents, fetched a page at a time. */
export class Commits {
  readonly #api: Api
  readonly #parents = new Map<string, string[]>()
  readonly #dates = new Map<string, string | undefined>()

  constructor(api: Api) {
    this.#api = api
  }

  /** The commit's parents. The same request loads its nearest ancestors too. */
  async parentsOf(sha: string): Promise<string[]> {
    if (!this.#parents.has(sha)) {
      await this.#api.call({ purpose: `list the commits before ${sha}`, permission }, async (rest, scope) => {
        const { data } = await rest.repos.listCommits({ ...scope, sha, per_page: PAGE_SIZE })
        for (const { sha: id, parents, commit } of data) this.#remember(id, { parents, committer: commit.committer })
        // The list is in date order, and a commit can be dated before its ancestors.
        if (!this.#parents.has(sha)) this.#remember(sha, (await rest.git.getCommit({ ...scope, commit_sha: sha })).data)
      })
    }
    return this.#parents.get(sha) ?? []
  }

  /** The first-parent line from `sha`, newest first, as far as it is known without a request. */
  lineFrom(sha: string): string[] {
    const line: string[] = []
    for (let next: string | undefined = sha; next; next = this.#parents.get(next)?.[0]) line.push(next)
    return line
  }

  /** Whether the commit is known to have no parent. */
  isRoot(sha: string): boolean {
    return this.#parents.get(sha)?.length === 0
  }

  /** The commit that a branch, tag or short id names. */
  async resolve(ref: string): Promise<string | undefined> {
    const answer = await unlessAbsent(
      this.#api.call({ purpose: `look up ${ref}`, permission }, (rest, scope) =>
        rest.repos.getCommit({ ...scope, ref, per_page: 1 }),
      ),
    )
    return answer?.data.sha
  }

  /** The branch's recent first-parent line. Empty if there is no such branch. */
  async lineOfBranch(branch: string): Promise<string[]> {
    const tip = await this.resolve(branch)
    if (!tip) return []
    await this.parentsOf(tip)
    return this.lineFrom(tip)
  }

  /** The branch's recent first-parent line, without the commits that are dated after `time`. */
  async lineUntil(branch: string, time: string): Promise<string[]> {
    return (await this.lineOfBranch(branch)).filter((sha) => (this.#dates.get(sha) ?? time) <= time)
  }

  async mergeBase(base: string, head: string): Promise<string> {
    const call = { purpose: `find where ${head} left ${base}`, permission }
    const { data } = await this.#api.call(call, (rest, scope) =>
      rest.repos.compareCommitsWithBasehead({ ...scope, basehead: `${base}...${head}`, per_page: 1 }),
    )
    return data.merge_base_commit.sha
  }

  #remember(sha: string, { parents, committer }: CommitJson): void {
    const parentIds = parents.map((parent) => parent.sha)
    this.#parents.set(sha, parentIds)
    this.#dates.set(sha, committer?.date)
  }
}
