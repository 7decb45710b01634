// Talks to a hook that we load into a harness's process. The hook reads its job from one file, and writes notes to
// another.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { ResultFile } from '../read/syntax/source.ts'
import { filesWrittenTo } from './harness.ts'

/** The files that one side exchanges with its harness and hook. They serve one call at a time. */
export class Exchange<Note> {
  readonly folder: string

  constructor(folder: string) {
    this.folder = folder
  }

  /** Removes what the last call left. Returns the variable that tells the hook where its job is. */
  begin(job: object): NodeJS.ProcessEnv {
    for (const name of ['notes', 'results', 'profile']) rmSync(this.path(name), { force: true })
    writeFileSync(this.path('job'), JSON.stringify({ ...job, notes: this.path('notes') }))
    return { DELTAGATE_JOB: this.path('job') }
  }

  path(name: string): string {
    return join(this.folder, name)
  }

  /** The notes that the hook wrote, one for each line of JSON. */
  notes(): Note[] {
    const lines = existsSync(this.path('notes'))
      ? readFileSync(this.path('notes'), 'utf8').split('\n').slice(0, -1)
      : []
    return lines.map((line) => JSON.parse(line) as Note)
  }

  /** What the harness wrote to `path('results')`. */
  results(): ResultFile[] {
    return filesWrittenTo(this.path('results'))
  }
}
