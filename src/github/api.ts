import { getOctokit } from '@actions/github'
import { DeltagateError, messageOf } from '../model/error.ts'
import { failedAs, GitHubError } from './failure.ts'
import { allowingFor, type Patience, USUAL_PATIENCE, withRetry } from './retry.ts'

export const PAGE_SIZE = 100

/** What a step may spend on history that it can do without. A token gets 1,000 requests an hour. */
const REQUEST_BUDGET = 45
/** The pull request, up to three pages of comments, the comment and the check. */
const RESERVED_FOR_POSTING = 6
/** Once a request has been given up, the rest of the step does not wait as long again. */
const PATIENCE_IN_OUTAGE: Patience = { attemptMs: 8000, totalMs: 12_000 }

export type Rest = ReturnType<typeof getOctokit>['rest']

/** What every request needs. Spread it into the parameters. */
export interface Scope {
  owner: string
  repo: string
  request: { signal: AbortSignal }
}

export interface Call {
  /** Completes the sentence "Could not …". */
  purpose: string
  /** As written under `permissions:`. */
  permission: string
  /** The size of a download. */
  bytes?: number
}

interface HttpFailure {
  status?: number
  response?: { url: string; headers: Record<string, string | undefined> }
}

/** GitHub's REST API for one repository, with retries, deadlines, plain errors and a count of requests. */
export class Api {
  requestsMade = 0
  readonly #rest: Rest
  readonly #owner: string
  readonly #repo: string
  #requestsLeft = Infinity
  #patience = USUAL_PATIENCE

  /** `repository` is `owner/name`. */
  constructor(token: string, repository: string) {
    ;[this.#owner = '', this.#repo = ''] = repository.split('/')
    // Octokit throws on an empty token. GitHub's refusal of a wrong one can be reported like any other.
    const octokit = getOctokit(token || 'none')
    octokit.hook.before('request', () => {
      this.requestsMade++
      this.#requestsLeft--
    })
    octokit.hook.after('request', ({ data, headers }) => {
      this.#requestsLeft = Number(headers['x-ratelimit-remaining'] ?? this.#requestsLeft)
      // Octokit hands back JSON that was cut off as text, and calls it a success.
      if (typeof data === 'string' && headers['content-type']?.includes('json')) {
        throw new GitHubError('transient', "GitHub's answer was cut off")
      }
    })
    this.#rest = octokit.rest
  }

  /** Whether this many optional requests fit in both the step's budget and the token's, and leave enough to post. */
  canSpend(requests: number): boolean {
    return requests + RESERVED_FOR_POSTING <= Math.min(REQUEST_BUDGET - this.requestsMade, this.#requestsLeft)
  }

  /** Whether the token has less left for this hour than the step's budget allows, or only enough to post. */
  get isNearRateLimit(): boolean {
    return this.#requestsLeft < REQUEST_BUDGET - this.requestsMade || this.#requestsLeft <= RESERVED_FOR_POSTING
  }

  /** Runs `send`, and all of it again after a passing fault. */
  async call<T>(call: Call, send: (rest: Rest, scope: Scope, isRetry: boolean) => Promise<T>): Promise<T> {
    try {
      return await withRetry(call.purpose, allowingFor(call.bytes ?? 0, this.#patience), async (signal, isRetry) => {
        try {
          return await send(this.#rest, { owner: this.#owner, repo: this.#repo, request: { signal } }, isRetry)
        } catch (error) {
          throw error instanceof DeltagateError ? error : classify(error, call.permission)
        }
      })
    } catch (error) {
      if (failedAs(error, 'transient')) this.#patience = PATIENCE_IN_OUTAGE
      throw error
    }
  }
}

export function hasNextPage({ headers }: { headers: { link?: string } }): boolean {
  return headers.link?.includes('rel="next"') ?? false
}

function classify(error: unknown, permission: string): GitHubError {
  const { status = 500, response } = error as HttpFailure
  const message = messageOf(error).slice(0, 200)
  if (!response) return new GitHubError('transient', `the connection failed (${message})`)

  const { headers, url } = response
  const answer = `GitHub answered ${status}${message ? ` (${message})` : ''}`
  if (status === 429 || (status === 403 && (headers['retry-after'] || /rate limit/i.test(message)))) {
    return new GitHubError('transient', `the token reached its rate limit (${message})`, waitAskedFor(headers))
  }
  // A download ends at blob storage, whose refusals say nothing about the artifact or the token.
  const fromStorage = new URL(url).searchParams.has('sig')
  if (status >= 500 || status === 408 || fromStorage) return new GitHubError('transient', answer)
  if (status === 403 && /not accessible/i.test(message)) {
    return new GitHubError(
      'permission',
      `the token lacks \`${permission}\`. Add that to the workflow's \`permissions\``,
    )
  }
  if (status === 401) return new GitHubError('refused', `${answer}. Check the \`github-token\` input`)
  const isAbsent = status === 404 || status === 410 || (status === 422 && /no commit found/i.test(message))
  return new GitHubError(isAbsent ? 'absent' : 'refused', answer)
}

function waitAskedFor(headers: Record<string, string | undefined>): number {
  const untilReset =
    headers['x-ratelimit-remaining'] === '0' ? Number(headers['x-ratelimit-reset']) * 1000 - Date.now() : 0
  return Math.max(Number(headers['retry-after']) * 1000 || untilReset || 0, 0)
}
