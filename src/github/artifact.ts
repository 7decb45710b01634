// What the artifacts of this run and of other runs have in common: their type, and how their bytes are checked and
// unpacked.
import { createHash } from 'node:crypto'
import { inflateRawSync } from 'node:zlib'
import { type Entry, fromBufferPromise } from 'yauzl'
import { DeltagateError, messageOf } from '../model/error.ts'
import { LIMITS, tooLarge } from '../read/limits.ts'
import type { ResultFile } from '../read/syntax/source.ts'
import { count } from '../words/numbers.ts'
import { GitHubError } from './failure.ts'

/**
 * Artifacts are unpacked in memory, so no entry can land on disk. docs/internals/security.md states the same figures.
 */
const MOST_UNPACKED_BYTES = 1e9
const ZIP_SIGNATURE = /^PK[\u0003\u0005]/ // oxlint-disable-line no-control-regex

export const DOWNLOADS_AT_ONCE = 6

export interface ArtifactInfo {
  id: number
  name: string
  size: number
  /** `sha256:` and hex digits. */
  digest: string | undefined
  /** When it was uploaded, in milliseconds since 1970. Zero if GitHub does not say. */
  createdAt: number
}

export interface Artifact extends ArtifactInfo {
  /** Throws a GitHubError if it cannot be fetched, and a plain DeltagateError if what came cannot be unpacked. */
  download(): Promise<ResultFile[]>
}

/** Orders artifacts by the time of upload. Ids are not in time order, so they only settle a tie. */
export function oldestFirst(a: ArtifactInfo, b: ArtifactInfo): number {
  return a.createdAt - b.createdAt || a.id - b.id
}

/** A re-run can leave several artifacts of one name. Keeps the latest of each, in order of name. */
export function latestByName<T extends ArtifactInfo>(artifacts: T[]): T[] {
  const byName = new Map(artifacts.toSorted(oldestFirst).map((artifact) => [artifact.name, artifact]))
  return [...byName.values()].toSorted((a, b) => (a.name < b.name ? -1 : 1))
}

export function downloadable(info: ArtifactInfo, fetchBytes: () => Promise<Buffer>): Artifact {
  return {
    ...info,
    async download() {
      if (info.size > LIMITS.fileBytes) throw tooLarge(`The artifact ${info.name}`)
      return filesIn(await fetchBytes(), info.name)
    },
  }
}

/**
 * The files of a zip. Bytes that are no zip are one file that was uploaded without an archive, and get the artifact's
 * name.
 */
export async function filesIn(bytes: Buffer, name: string): Promise<ResultFile[]> {
  return ZIP_SIGNATURE.test(bytes.toString('latin1', 0, 3)) ? unzip(bytes, name) : [{ path: name, bytes }]
}

/** Throws unless these are the bytes that were uploaded. */
export function verified(bytes: Buffer, { digest, size }: ArtifactInfo): Buffer {
  const isIntact = digest?.startsWith('sha256:')
    ? digest === `sha256:${createHash('sha256').update(bytes).digest('hex')}`
    : bytes.length >= size
  if (!isIntact) throw new GitHubError('garbled', 'what arrived does not match its digest or size')
  return bytes
}

async function unzip(bytes: Buffer, name: string): Promise<ResultFile[]> {
  const source = `The artifact ${name}`
  try {
    // Paths are left undecoded, because yauzl refuses a whole archive over one odd path, and here a path is only a
    // label.
    const zip = await fromBufferPromise(bytes, { decodeStrings: false })
    if (zip.entryCount > LIMITS.files) {
      throw new DeltagateError(`${source} holds more than ${count(LIMITS.files, 'file')}. Upload only the results.`)
    }
    const files: ResultFile[] = []
    let unpacked = 0
    for await (const entry of zip.eachEntry()) {
      const path = entry.fileNameRaw.toString().replaceAll('\\', '/')
      if (path.endsWith('/')) continue
      unpacked += entry.uncompressedSize
      if (entry.uncompressedSize > LIMITS.fileBytes) throw tooLarge(`${path} in the artifact ${name}`)
      if (unpacked > MOST_UNPACKED_BYTES) throw tooLarge(`${source}, unpacked,`, MOST_UNPACKED_BYTES)
      const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true })
      files.push({ path: path.replace(/^(?:\.*\/)+/, ''), bytes: unpackEntry(entry, bytes.subarray(fileDataStart)) })
    }
    return files.toSorted((a, b) => (a.path < b.path ? -1 : 1))
  } catch (error) {
    if (error instanceof DeltagateError) throw error
    throw new DeltagateError(`${source} is a damaged zip file (${messageOf(error)}). Re-run the job that uploads it.`)
  }
}

/**
 * Unpacks one entry, and never more bytes than the entry declares. For many small files this is ten times as fast as
 * yauzl's streams.
 */
function unpackEntry(entry: Entry, data: Buffer): Buffer {
  if (!entry.canDecodeFileData()) throw new Error('an entry is encrypted, or packed in an unknown way')
  const packed = data.subarray(0, entry.compressedSize)
  const isDeflated = entry.isCompressed() && packed.length > 0
  const bytes = isDeflated ? inflateRawSync(packed, { maxOutputLength: entry.uncompressedSize + 1 }) : packed
  if (bytes.length !== entry.uncompressedSize) throw new Error('an entry is not of the size that it declares')
  return bytes
}
