// The artifacts of this run, through the artifact service. It needs no permission and spends no API request.
import { readdirSync, readFileSync, rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import client from '@actions/artifact'
import { context } from '@actions/github'
import { DeltagateError, messageOf } from '../model/error.ts'
import { type Artifact, type ArtifactInfo, downloadable, latestByName, verified } from './artifact.ts'
import { failedAs, GitHubError } from './failure.ts'
import { allowingFor, type Timeouts, USUAL_TIMEOUTS, withRetry } from './retry.ts'
import { type FileSet, tempFolder } from './workspace.ts'

/** An abandoned upload would carry on and clash with the next try, so one try gets all the time. */
const UPLOAD_TIMEOUTS: Timeouts = { attemptMs: 30_000, totalMs: 30_000 }

/** Once an upload has been given up, the next ones do not hold up the verdict as long again. */
const UPLOAD_TIMEOUTS_IN_OUTAGE: Timeouts = { attemptMs: 5000, totalMs: 5000 }
let uploadTimeouts = UPLOAD_TIMEOUTS

/** `@actions/artifact` refuses every other host. */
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
  const { artifacts } = await callService("list this run's artifacts", USUAL_TIMEOUTS, () => client.listArtifacts())
  return latestByName(
    artifacts.map(({ id, name, size, digest, createdAt }) => {
      const info = { id, name, size, digest, createdAt: createdAt?.getTime() ?? 0 }
      return downloadable(info, () => fetchBytes(info))
    }),
  )
}

/** Returns the new artifact's id. A name that this run already has is a `conflict`. */
export async function uploadArtifact(name: string, { root, paths }: FileSet): Promise<number | undefined> {
  const bytes = paths.reduce((total, path) => total + statSync(path).size, 0)
  try {
    const upload = (): Promise<{ id?: number }> => client.uploadArtifact(name, paths, root)
    return (await callService(`upload the artifact ${name}`, allowingFor(bytes, uploadTimeouts), upload)).id
  } catch (error) {
    if (failedAs(error, 'transient')) uploadTimeouts = UPLOAD_TIMEOUTS_IN_OUTAGE
    throw error
  }
}

/** Uploads in place of what an earlier step of this run stored under the name. */
export async function replaceArtifact(name: string, files: FileSet): Promise<number | undefined> {
  try {
    return await uploadArtifact(name, files)
  } catch (error) {
    if (!failedAs(error, 'conflict')) throw error
    await callService(`replace the artifact ${name}`, UPLOAD_TIMEOUTS, () => client.deleteArtifact(name))
    return uploadArtifact(name, files)
  }
}

function fetchBytes(info: ArtifactInfo): Promise<Buffer> {
  return callService(`download the artifact ${info.name}`, allowingFor(info.size, USUAL_TIMEOUTS), async () => {
    const path = tempFolder()
    // The client's own unzipping has no limits, and never ends on an archive that is cut off.
    await client.downloadArtifact(info.id, { path, skipDecompress: true })
    const bytes = readFileSync(join(path, readdirSync(path)[0]!))
    rmSync(path, { recursive: true })
    return verified(bytes, info)
  })
}

function callService<T>(purpose: string, timeouts: Timeouts, send: () => Promise<T>): Promise<T> {
  requireArtifactService()
  return withRetry(purpose, timeouts, async (_, isRetry) => {
    try {
      return await send()
    } catch (error) {
      throw error instanceof GitHubError ? error : classify(messageOf(error), isRetry)
    }
  })
}

/** The client throws plain errors, so their text is all there is to go by. */
function classify(message: string, isRetry: boolean): GitHubError {
  const cause = message.split('\n')[0]!
  // On a retry, the name may have been taken by our own first try.
  if (cause.includes('(409)') && !isRetry) return new GitHubError('conflict', cause)
  const isLasting = /non-retryable|quota|not valid|env variable|JWT|No artifacts found|not found/i.test(cause)
  return new GitHubError(isLasting ? 'refused' : 'transient', cause)
}
