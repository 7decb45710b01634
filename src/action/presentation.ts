import { isProposal } from '../github/event.ts'
import { longerLimits } from '../measure/longer.ts'
import { renderHtml } from '../render/html/index.ts'
import { type MarkdownOptions, renderMarkdown } from '../render/markdown.ts'
import { conflictsWithRun, DEFAULT_NAME } from './inputs.ts'
import type { Judgement } from './judge.ts'
import type { Step } from './step.ts'
import { hasNews, withWarnings } from './verdict.ts'

/** A report, ready to be shown. */
export interface Presentation extends Judgement {
  /** The report as Markdown of at most `maxBytes`. `warnings` go before the report's own. */
  markdown(maxBytes: number, warnings?: string[]): string
}

/**
 * Uploads the HTML report and waits for every upload, so that the Markdown can link to that page and warn of failed
 * uploads.
 */
export async function present(step: Step, judgement: Judgement): Promise<Presentation> {
  const { report: judged, reproduce, plan } = judgement
  const { name, acceptLabel, subject, run, uploads } = step
  const context: MarkdownOptions = {
    name: name === DEFAULT_NAME ? undefined : name,
    acceptLabel,
    subject: isProposal(subject) ? 'pull request' : 'commit',
    runUrl: run.url,
    reproduce,
    run: plan && { longerLimits: longerLimits(plan) },
    conflictsWithRun: conflictsWithRun(),
  }
  const page =
    judged.rows.length > 0 && (await uploads.keepPage('report', renderHtml(judged, context), hasNews(judged)))
  const report = withWarnings(judged, await uploads.finish())
  const options = { ...context, htmlReportUrl: page ? `${run.url}/artifacts/${page}` : undefined }
  return {
    ...judgement,
    report,
    markdown: (maxBytes, warnings = []) => renderMarkdown(withWarnings(report, warnings), { ...options, maxBytes }),
  }
}
