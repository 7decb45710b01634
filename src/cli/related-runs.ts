import { located, readPath } from '../files/read-path.ts'
import { LayoutError } from '../model/error.ts'
import type { Settings } from '../model/settings.ts'
import type { Reading } from '../read/types.ts'

/** Reads further runs the way that the newest one was read, and gathers what the reader should know about them. */
export class RelatedRuns {
  readonly newest: Reading
  readonly #settings: Settings
  readonly #warnings: Set<string>

  constructor(newestPath: string, settings: Settings) {
    this.#settings = settings
    this.newest = readPath(newestPath, settings)
    this.#warnings = new Set(this.newest.warnings)
  }

  get warnings(): string[] {
    return [...this.#warnings]
  }

  read(path: string): Reading {
    const reading = readPath(path, this.#settings, this.newest)
    for (const warning of reading.warnings) {
      if (!this.newest.warnings.includes(warning)) this.#warnings.add(located(warning, path))
    }
    return reading
  }

  /** An older run may be in an older layout. Then it is left out, with a warning. */
  readOlder(path: string): Reading | undefined {
    try {
      return this.read(path)
    } catch (error) {
      if (!(error instanceof LayoutError)) throw error
      this.#warnings.add(`An older run is in another layout and was left out. ${error.message}`)
      return undefined
    }
  }
}
