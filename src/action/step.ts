import type { Api } from '../github/api.ts'
import type { Commits } from '../github/commits.ts'
import type { Subject, ThisRun } from '../github/event.ts'
import type { Catalog } from '../store/catalog.ts'
import type { Posting } from './inputs.ts'
import type { Uploads } from './uploads.ts'

/** What every part of one execution of the action works with. */
export interface Step extends Posting {
  api: Api
  catalog: Catalog
  commits: Commits
  run: ThisRun
  subject: Subject
  uploads: Uploads
}
