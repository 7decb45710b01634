import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'

/** Serves on a free loopback port. `handle` gets each request once it has arrived whole. */
export async function listen(handle) {
  const server = createServer((incoming, response) => {
    const url = new URL(incoming.url, origin())
    const token = incoming.headers.authorization?.split(' ')[1]
    const request = {
      method: incoming.method,
      url,
      path: url.pathname,
      query: Object.fromEntries(url.searchParams),
      token,
      accept: incoming.headers.accept,
    }
    buffer(incoming).then(
      (bytes) => handle({ ...request, bytes }, response),
      () => response.destroy(),
    )
  })
  const origin = () => `http://127.0.0.1:${server.address().port}`
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve))
  return {
    origin: origin(),
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}

export function serialize({ status = 200, headers, json, bytes = Buffer.from(json ? JSON.stringify(json) : '') }) {
  const type = json ? 'application/json' : 'application/zip'
  return { status, bytes, headers: { 'content-type': type, ...headers, 'content-length': bytes.length } }
}

export function send(response, reply) {
  const { status, headers, bytes } = serialize(reply)
  response.writeHead(status, headers).end(bytes)
}
