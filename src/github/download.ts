// Downloads files over REST. They are read as streams, because Octokit turns a body that is cut off into an empty
// success.
import { LIMITS, tooLarge } from '../read/limits.ts'
import type { Api, Scope } from './api.ts'
import { unlessAbsent } from './failure.ts'

/** A file of unknown size gets the download time of this many bytes. */
const USUAL_FILE_BYTES = 30e6

export function streaming({ request }: Scope): Scope['request'] & { parseSuccessResponseBody: false } {
  return { ...request, parseSuccessResponseBody: false }
}

export async function bytesOf(stream: unknown, source: string): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  let received = 0
  for await (const chunk of stream as AsyncIterable<Uint8Array>) {
    received += chunk.length
    if (received > LIMITS.fileBytes) throw tooLarge(source)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/**
 * A file of the repository, or undefined if there is no such file or ref. It is fetched raw, since GitHub serves no
 * file over 1 MB as JSON.
 */
export function downloadFile(api: Api, ref: string, path: string): Promise<Buffer | undefined> {
  const call = { purpose: `read ${path} on ${ref}`, permission: 'contents: read', bytes: USUAL_FILE_BYTES }
  return unlessAbsent(
    api.call(call, async (rest, scope) => {
      const raw = { mediaType: { format: 'raw' }, request: streaming(scope) }
      return bytesOf((await rest.repos.getContent({ ...scope, ...raw, ref, path })).data, path)
    }),
  )
}
