import { getOctokit } from '@actions/github'
import { DeltagateError, messageOf } from '../model/error.ts'
import { failedAs, GitHubError } from './failure.ts'
import { RateLimit } from './rate-limit.ts'
import { withRetry } from './retry.ts'
import { allowingFor, WAITS } from './timeouts.ts'

export const PAGE_SIZE = 100

export type RestClient = ReturnType<typeof getOctokit>['rest']

/** What every request needs. Spread it into the parameters. */
export interface Scope {
  owner: string
  repo: string
  request: { signal: AbortSignal }
}

export interface ApiCall {
  /** Completes the sentence "Could not …". */
  purpose: string
  /** The permission that the call needs, as written under `permissions:`. */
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
  readonly #rest: RestClient
  readonly #owner: string
  readonly #repo: string
  readonly #rateLimit = new RateLimit()
  #requestsMade = 0
  #requestsLeft = Infinity
  #timeouts = WAITS.request

  /** `repository` is `owner/name`. */
  constructor(token: string, repository: string) {
    ;[this.#owner = '', this.#repo = ''] = repository.split('/')
    // Octokit throws on an empty token. A wrong token is passed instead, since GitHub's refusal can be reported like
    // any other.
    const octokit = getOctokit(token || 'none')
    octokit.hook.before('request', () => {
      this.#requestsMade++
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

  /** The number of requests so far, retries included. */
  get requestsMade(): number {
    return this.#requestsMade
  }

  /** The number of requests that the token has left for this hour. Infinity until GitHub has said. */
  get requestsLeft(): number {
    return this.#requestsLeft
  }

  /** Runs `send`, and runs all of it again after a transient failure. */
  async call<T>(call: ApiCall, send: (rest: RestClient, scope: Scope, isRetry: boolean) => Promise<T>): Promise<T> {
    let tries = 0
    const attempt = async (signal: AbortSignal): Promise<T> => {
      this.#rateLimit.throwIfLimited()
      try {
        return await send(this.#rest, { owner: this.#owner, repo: this.#repo, request: { signal } }, tries++ > 0)
      } catch (error) {
        throw error instanceof DeltagateError ? error : classifyRestError(error, call.permission, this.#rateLimit)
      }
    }
    const timeouts = allowingFor(call.bytes ?? 0, this.#timeouts)
    try {
      return await this.#rateLimit.waitOut(() => withRetry(call.purpose, timeouts, attempt))
    } catch (error) {
      if (failedAs(error, 'transient')) this.#timeouts = WAITS.requestInOutage
      throw error
    }
  }
}

export function hasNextPage({ headers }: { headers: { link?: string } }): boolean {
  return headers.link?.includes('rel="next"') ?? false
}

function classifyRestError(error: unknown, permission: string, rateLimit: RateLimit): GitHubError {
  const { status = 500, response } = error as HttpFailure
  const message = messageOf(error).slice(0, 200)
  if (!response) return new GitHubError('transient', `the connection failed (${message})`)

  const { headers, url } = response
  const answer = `GitHub answered ${status}${message ? ` (${message})` : ''}`
  const saysLimit = headers['retry-after'] || headers['x-ratelimit-remaining'] === '0' || /rate limit/i.test(message)
  const lacksPermission = status === 403 && /not accessible/i.test(message)
  if (status === 429 || (status === 403 && saysLimit && !lacksPermission)) return rateLimit.met(message, headers)
  // A download ends at blob storage, whose refusals say nothing about the artifact or the token.
  const fromStorage = new URL(url).searchParams.has('sig')
  if (status >= 500 || status === 408 || fromStorage) return new GitHubError('transient', answer)
  if (lacksPermission) {
    return new GitHubError(
      'permission',
      `the token lacks \`${permission}\`. Add that to the workflow's \`permissions\``,
    )
  }
  if (status === 401) return new GitHubError('refused', `${answer}. Check the \`github-token\` input`)
  const isAbsent = status === 404 || status === 410 || (status === 422 && /no commit found/i.test(message))
  return new GitHubError(isAbsent ? 'absent' : 'refused', answer)
}
