// Ways for a request to go wrong. Each gets the HTTP response, and a function that does the work and gives the reply.
import { send, serialize } from './http.js'
import { Refusal } from './refusal.js'
import { rateLimitRefusal } from './rest.js'

const half = (bytes) => bytes.subarray(0, Math.floor(bytes.length / 2))

export const faults = {
  status: (status) => (response) => send(response, new Refusal(status, 'Made to fail').reply),

  /** The work is done, but the client is told that it failed. */
  lostReply: (response, answer) => {
    answer()
    faults.status(502)(response)
  },

  reset: (response) => response.destroy(),

  silence: () => {},

  /** The connection ends halfway through the body. */
  cutOff: (response, answer) => {
    const { status, headers, bytes } = serialize(answer())
    response.writeHead(status, headers).write(half(bytes), () => response.destroy())
  },

  /** Half of the body arrives as though it were all. */
  shortBody: (response, answer) => {
    const reply = serialize(answer())
    send(response, { ...reply, bytes: half(reply.bytes) })
  },

  /** A secondary rate limit. Without `seconds`, it does not say how long it lasts. */
  slowDown: (seconds) => (response) =>
    send(
      response,
      new Refusal(403, 'You have hit a secondary rate limit', seconds && { 'retry-after': seconds }).reply,
    ),

  outOfRequests: (secondsToReset) => (response) => send(response, rateLimitRefusal(secondsToReset).reply),

  /** Something else happens just before the request is answered. */
  after: (change) => (response, answer) => {
    change()
    send(response, answer())
  },
}
