// What a step stores for later runs. A failure never changes the verdict, and becomes a warning in the report.
import type { Upload } from '../baseline/source.ts'
import { ownArtifactName, type OwnKind, RETENTION_DAYS } from '../github/artifact-names.ts'
import { failedAs } from '../github/failure.ts'
import { hasArtifactService, type Keeping, replaceArtifact, uploadArtifact } from '../github/own-artifacts.ts'
import { type FileSet, writeTempFile } from '../files/file-set.ts'
import { messageOf } from '../model/error.ts'
import { orWarn } from './log.ts'

export class Uploads {
  readonly #stepName: string
  readonly #started: Promise<unknown>[] = []
  readonly #warnings: string[] = []

  constructor(stepName: string) {
    this.#stepName = stepName
  }

  /** Throws only if the run already has an artifact of this name. */
  async storeResults(name: string, files: FileSet): Promise<void> {
    try {
      await uploadArtifact(name, files)
    } catch (error) {
      if (failedAs(error, 'conflict')) throw error
      this.#warnings.push(`${messageOf(error)} Later runs cannot count on these results.`)
    }
  }

  /** Uploads one of the action's own artifacts in the background. */
  start(upload: Upload, key = this.#stepName): void {
    void this.keep(upload, key)
  }

  /** Uploads one of the action's own artifacts, and returns its id if that succeeded. */
  keep(upload: Upload, key = this.#stepName): Promise<number | undefined> {
    const kept = this.#keep(upload, key)
    this.#started.push(kept)
    return kept
  }

  async #keep({ kind, writeFiles, findDisplaced }: Upload, key: string): Promise<number | undefined> {
    if (!hasArtifactService()) return undefined
    const displaced = findDisplaced && (await orWarn(findDisplaced))
    if (displaced) this.#warnings.push(nameClashWarning(this.#stepName, displaced))
    return this.#replace(ownArtifactName(kind, key), writeFiles, { days: RETENTION_DAYS[kind] })
  }

  /** The same for a page, which goes up unzipped so that its link opens in a browser. */
  async keepPage(kind: OwnKind, html: string): Promise<number | undefined> {
    if (!hasArtifactService()) return undefined
    const name = `${ownArtifactName(kind, this.#stepName)}.html`
    return this.#replace(name, () => writeTempFile(name, html), { days: RETENTION_DAYS[kind], skipArchive: true })
  }

  async #replace(name: string, writeFiles: () => FileSet, keeping: Keeping): Promise<number | undefined> {
    try {
      return await replaceArtifact(name, writeFiles(), keeping)
    } catch (error) {
      this.#warnings.push(messageOf(error))
      return undefined
    }
  }

  /** Waits for the uploads in the background, and returns the warnings that it has not returned before. */
  async finish(): Promise<string[]> {
    await Promise.all(this.#started)
    return this.#warnings.splice(0)
  }
}

/**
 * Steps that share a `name` replace each other's comment, check and carried history. That is meant only when they judge
 * the same results, as a label's step or a second measurement's does.
 */
export function nameClashWarning(name: string, replaced: string): string {
  return (
    `Another step is also named \`${name}\` and judges other results, so this one replaced its ${replaced}. ` +
    'Give each step its own `name`, or compare all legs of a matrix in one later job, with a glob as `artifact`.'
  )
}
