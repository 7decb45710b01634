// A GitHub on loopback for one repository: the REST API, the artifact service, blob storage and a runner.
import { setTimeout as sleep } from 'node:timers/promises'
import { listen, send } from './http.js'
import { Refusal } from './refusal.js'
import { Repository } from './repository.js'
import { routeRest } from './rest.js'
import { execute, runStep } from './runner.js'
import { routeStorage } from './storage.js'

export { faults } from './faults.js'

export class LocalGitHub extends Repository {
  jobs = []
  unfinishedUploads = []
  /** Every request, with the `name` of its operation and its `time`. */
  requests = []
  /** Requests that GitHub has no route for, or whose shape its description forbids. */
  violations = []
  requestsLeft = 1000
  latencyMs = 0
  /** How a step's process is run. */
  execute = execute
  /** Replaces some of the action's waits: see `src/github/timeouts.ts`. */
  waits = {}
  #faults = []
  #servers = []

  static async start() {
    const hub = new LocalGitHub()
    // Storage has an origin of its own, as on GitHub, where a redirect to it must not carry the token.
    hub.#servers = await Promise.all(
      [routeRest, routeStorage].map((route) => listen((request, response) => hub.#serve(route, request, response))),
    )
    ;[hub.apiOrigin, hub.storageOrigin] = hub.#servers.map(({ origin }) => origin)
    return hub
  }

  stop() {
    for (const server of this.#servers) server.close()
  }

  blobUrl = (id) => `${this.storageOrigin}/store/artifacts/${id}?sig=signature`

  /** Runs the action as a step of `run`. */
  step(run, options) {
    return runStep(this, run, options)
  }

  /** Makes requests for an operation go wrong in one of the ways in `faults`. `only` picks them by an id in the path. */
  fail(operation, fault, { times = 1, only } = {}) {
    this.#faults.push({ operation, fault, times, only })
  }

  async #serve(route, request, response) {
    if (this.latencyMs > 0) await sleep(this.latencyMs)
    const { name, answer } = this.#guarded(() => route(this, request)) ?? {}
    this.requests.push({ name, token: request.token, time: performance.now() })
    if (!answer) {
      this.violations.push(`No route for ${request.method} ${request.path}`)
      return send(response, { status: 404 })
    }
    const isDue = ({ operation, times, only }) =>
      operation === name && times > 0 && (only === undefined || request.path.split('/').includes(`${only}`))
    const due = this.#faults.find(isDue)
    if (!due) return send(response, this.#guarded(answer))
    due.times--
    return due.fault(response, () => this.#guarded(answer))
  }

  #guarded(work) {
    try {
      return work()
    } catch (error) {
      if (error instanceof Refusal) return error.reply
      this.violations.push(error.message)
      return new Refusal(400, error.message).reply
    }
  }
}
