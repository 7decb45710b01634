import type { Api } from '../github/api.ts'
import type { Subject, ThisRun } from '../github/event.ts'
import type { Posting } from './inputs.ts'
import type { Uploads } from './uploads.ts'

/** What every part of one execution of the action works with. */
export interface Step extends Posting {
  api: Api
  run: ThisRun
  subject: Subject
  uploads: Uploads
}
