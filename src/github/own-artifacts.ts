// The artifacts of this run, through the artifact service. It needs no permission and spends no API request.
import { subscribe, unsubscribe } from 'node:diagnostics_channel'
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import type { IncomingMessage } from 'node:http'
import { join } from 'node:path'
import client from '@actions/artifact'
import { context } from '@actions/github'
import { compressionLevelFor } from '../model/compression.ts'
import { DeltagateError, messageOf } from '../model/error.ts'
import { type Artifact, type ArtifactInfo, downloadable, latestByName, verified } from './artifact.ts'
import { failedAs, GitHubError } from './failure.ts'
import { withRetry } from './retry.ts'
import { allowingFor, type Timeouts, WAITS } from './timeouts.ts'
import { type FileSet, tempFolder } from '../files/file-set.ts'

let uploadTimeouts = WAITS.upload

/**
 * The diagnostics channel on which Node announces each response to `node:http`. Only the artifact client uses that
 * module.
 */
const HTTP_ANSWERS = 'http.client.response.finish'

/** Whether the server has the artifact service. `@actions/artifact` refuses every host but these. */
export function hasArtifactService(): boolean {
  return /^github\.com$|\.ghe\.com$|\.localhost$/.test(new URL(context.serverUrl).hostname)
}

export function requireArtifactService(): void {
  if (hasArtifactService()) return
  throw new DeltagateError(
    'GitHub Enterprise Server lacks the artifact service that deltagate keeps results in. ' +
      'Measure both sides in one job, and set `path` with `baseline-path` or `arms`.',
  )
}

export async function listOwnArtifacts(): Promise<Artifact[]> {
  const { artifacts } = await callService("list this run's artifacts", WAITS.request, () => client.listArtifacts())
  return latestByName(
    artifacts.map(({ id, name, size, digest, createdAt }) => {
      const info = { id, name, size, digest, createdAt: createdAt?.getTime() ?? 0 }
      return downloadable(info, () => fetchBytes(info))
    }),
  )
}

/** What an earlier step or attempt of this run stored under the name. */
export async function findOwnArtifact(name: string): Promise<Artifact | undefined> {
  return (await listOwnArtifacts()).find((artifact) => artifact.name === name)
}

/** The most days that the repository keeps an artifact. */
export function retentionDays(): number {
  return Number(process.env.GITHUB_RETENTION_DAYS) || 90
}

export interface UploadOptions {
  days?: number
  /**
   * Uploads a single file without zipping it, so that a browser can open it. The file must have the artifact's name.
   */
  skipArchive?: boolean
}

/** Returns the new artifact's id. A name that this run already has is a `conflict`. */
export async function uploadArtifact(
  name: string,
  { root, paths }: FileSet,
  { days, skipArchive }: UploadOptions = {},
): Promise<number | undefined> {
  // The client warns if it is asked for more days than the repository allows.
  const kept = days && Math.min(days, retentionDays())
  const bytes = paths.reduce((total, path) => total + statSync(path).size, 0)
  const options = { retentionDays: kept, skipArchive, compressionLevel: compressionLevelFor(bytes) }
  try {
    const upload = (): Promise<{ id?: number }> => client.uploadArtifact(name, paths, root, options)
    return (await callService(`upload the artifact ${name}`, allowingFor(bytes, uploadTimeouts), upload)).id
  } catch (error) {
    if (failedAs(error, 'transient')) uploadTimeouts = WAITS.uploadInOutage
    throw error
  }
}

/** Uploads in place of what an earlier step of this run stored under the name. */
export async function replaceArtifact(
  name: string,
  files: FileSet,
  options: UploadOptions,
): Promise<number | undefined> {
  try {
    return await uploadArtifact(name, files, options)
  } catch (error) {
    if (!failedAs(error, 'conflict')) throw error
    await callService(`replace the artifact ${name}`, WAITS.upload, () => client.deleteArtifact(name))
    return uploadArtifact(name, files, options)
  }
}

function fetchBytes(info: ArtifactInfo): Promise<Buffer> {
  return callService(`download the artifact ${info.name}`, allowingFor(info.size, WAITS.request), async () => {
    const path = tempFolder()
    // The client's own unzipping has no limits, and never ends on an archive that is cut off.
    await client.downloadArtifact(info.id, { path, skipDecompress: true })
    const bytes = readFileSync(join(path, readdirSync(path)[0]!))
    rmSync(path, { recursive: true })
    return verified(bytes, info)
  })
}

/**
 * Calls the artifact service, with retries. The client retries a refused request by itself, for longer than the
 * timeouts allow, so its refusals are watched on the diagnostics channel.
 */
async function callService<T>(purpose: string, timeouts: Timeouts, send: () => Promise<T>): Promise<T> {
  requireArtifactService()
  let refusal: IncomingMessage | undefined
  const watch = (message: unknown): void => {
    const { response } = message as { response: IncomingMessage }
    // A 409, for a name that is taken, is handled elsewhere, and may be the answer to another upload.
    if (response.statusCode! >= 400 && response.statusCode !== 409) refusal = response
  }
  subscribe(HTTP_ANSWERS, watch)
  try {
    return await withRetry(purpose, timeouts, async (_, isRetry) => {
      if (refusal?.statusCode === 429)
        throw new GitHubError('transient', 'the rate limit was reached', timeouts.totalMs)
      try {
        return await send()
      } catch (error) {
        throw error instanceof GitHubError ? error : classifyServiceError(messageOf(error), isRetry)
      }
    })
  } catch (error) {
    if (!refusal || !failedAs(error, 'transient') || error.message.includes(`(${refusal.statusCode})`)) throw error
    const answer = `GitHub answered ${refusal.statusCode} (${refusal.statusMessage})`
    throw new GitHubError('transient', `Could not ${purpose}: ${answer}. Re-run the job later.`)
  } finally {
    unsubscribe(HTTP_ANSWERS, watch)
  }
}

/** The client throws plain errors, so their text is all there is to go by. */
function classifyServiceError(message: string, isRetry: boolean): GitHubError {
  const cause = message.split('\n')[0]!
  // On a retry, the name may have been taken by this upload's own first try.
  if (cause.includes('(409)') && !isRetry) return new GitHubError('conflict', cause)
  const isLasting = /non-retryable|quota|not valid|env variable|JWT|No artifacts found|not found/i.test(cause)
  return new GitHubError(isLasting ? 'refused' : 'transient', cause)
}
