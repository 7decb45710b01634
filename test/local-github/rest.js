// The REST API: routing, validation, tokens and paging around the operations.
import { describeOperations } from './openapi.js'
import { OPERATIONS } from './operations.js'
import { Refusal } from './refusal.js'

const scopeOf = (id) => Object.keys(OPERATIONS).find((scope) => id in OPERATIONS[scope])
const described = describeOperations(Object.values(OPERATIONS).flatMap(Object.keys))

/** Names the request's operation, and gives the function that answers it. */
export function routeRest(hub, request) {
  const operation = described.find((candidate) => candidate.match(request))
  if (!operation) return undefined
  const scope = scopeOf(operation.id)
  const answer = () => {
    const values = { ...request.query, ...operation.match(request) }
    const body = JSON.parse(request.bytes.toString() || '{}')
    const faults = operation.faultsOf(values, body)
    if (faults.length > 0) throw new Error(`${operation.id} breaks GitHub's description: ${faults.join('; ')}`)

    const job = hub.jobs.find(({ token }) => request.token === token)
    checkAccess(job, scope, request.method)
    if (hub.requestsLeft === 0) throw rateLimitRefusal(3600)
    hub.requestsLeft--
    const reply = OPERATIONS[scope][operation.id](hub, {
      values,
      body,
      job,
      accept: request.accept,
      blobUrl: hub.blobUrl,
    })
    const { headers, ...rest } = reply.list ? pageOf(reply, values, request.url) : reply
    return { ...rest, headers: { 'x-ratelimit-remaining': hub.requestsLeft, ...headers } }
  }
  return { name: operation.id, answer }
}

export function rateLimitRefusal(secondsToReset) {
  const reset = Math.ceil(Date.now() / 1000) + secondsToReset
  return new Refusal(403, 'API rate limit exceeded', { 'x-ratelimit-remaining': 0, 'x-ratelimit-reset': reset })
}

function checkAccess(job, scope, method) {
  if (!job) throw new Refusal(401, 'Bad credentials')
  const enough = method === 'GET' ? ['read', 'write'] : ['write']
  if (scope !== 'metadata' && !enough.includes(job.permissions[scope])) {
    throw new Refusal(403, 'Resource not accessible by integration')
  }
}

function pageOf({ list, as, key }, { page = 1, per_page: asked = 30 }, url) {
  const size = Math.min(asked, 100)
  const items = list.slice((page - 1) * size, page * size).map((item) => as(item))
  const next = new URL(url)
  next.searchParams.set('page', page + 1)
  return {
    json: key ? { total_count: list.length, [key]: items } : items,
    headers: page * size < list.length ? { link: `<${next.href}>; rel="next"` } : {},
  }
}
