// What a step stores for later runs. A failure never changes the verdict, and becomes a warning in the report.
import type { Upload } from '../baseline/source.ts'
import { ownArtifactName, type OwnKind } from '../model/artifact-names.ts'
import { failedAs } from '../github/failure.ts'
import { hasArtifactService, type UploadOptions, replaceArtifact, uploadArtifact } from '../github/own-artifacts.ts'
import { type FileSet, writeTempFile } from '../files/file-set.ts'
import { messageOf } from '../model/error.ts'

/**
 * For how many days the action's own artifacts are kept. GitHub allows a re-run for 30 days. Kinds that are not listed
 * are needed for as long as results are, and get the repository's retention.
 */
const RETENTION_DAYS: Partial<Record<OwnKind, number>> = { merge: 30, label: 30 }
/**
 * For how many days a page is kept. A page with a finding is read for as long as its pull request is open. Few people
 * open the other pages.
 */
const PAGE_DAYS = { withFinding: 14, other: 2 }

export class Uploads {
  readonly #stepName: string
  readonly #started: Promise<unknown>[] = []
  readonly #warnings: string[] = []

  constructor(stepName: string) {
    this.#stepName = stepName
  }

  /** Uploads the results. Throws only if the run already has an artifact of this name. */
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
  keep({ kind, writeFiles, days = RETENTION_DAYS[kind] }: Upload, key = this.#stepName): Promise<number | undefined> {
    const kept = this.#replace(ownArtifactName(kind, key), writeFiles, { days })
    this.#started.push(kept)
    return kept
  }

  /** Like `keep`, for an HTML page. The page is not zipped, so that its link opens in a browser. */
  keepPage(kind: OwnKind, html: string, hasFinding: boolean): Promise<number | undefined> {
    const name = `${ownArtifactName(kind, this.#stepName)}.html`
    const days = hasFinding ? PAGE_DAYS.withFinding : PAGE_DAYS.other
    return this.#replace(name, () => writeTempFile(name, html), { days, skipArchive: true })
  }

  async #replace(name: string, writeFiles: () => FileSet, options: UploadOptions): Promise<number | undefined> {
    if (!hasArtifactService()) return undefined
    try {
      return await replaceArtifact(name, writeFiles(), options)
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
 * The warning for two steps with one `name`. Such steps replace each other's comment, check and stored history. That is
 * intended only when they judge the same results, as the step for a label or for a second measurement does.
 */
export function nameClashWarning(name: string, replaced: string): string {
  return (
    `Another step is also named \`${name}\` and judges other results, so this one replaced its ${replaced}. ` +
    'Give each step its own `name`, or compare all legs of a matrix in one later job, with a glob as `artifact`.'
  )
}
