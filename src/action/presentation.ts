import { writeTempFile } from '../github/workspace.ts'
import { renderHtml } from '../render/html/index.ts'
import { type MarkdownOptions, renderMarkdown } from '../render/markdown.ts'
import { DEFAULT_NAME } from './inputs.ts'
import type { Judgement } from './judge.ts'
import { keepArtifact, type Step } from './step.ts'

/** A report, ready to be shown. */
export interface Presentation extends Judgement {
  /** Cut to the limit of the place that it goes to. `warnings` go before the report's own. */
  markdown(maxBytes: number, warnings?: string[]): string
}

/** Uploads the HTML report first, so that the Markdown can link to it. */
export async function present(step: Step, judgement: Judgement): Promise<Presentation> {
  const { report, reproduce } = judgement
  const { name, acceptLabel, subject, run } = step
  const page =
    report.rows.length > 0 &&
    (await keepArtifact(step, { kind: 'report', writeFiles: () => writeTempFile('report.html', renderHtml(report)) }))
  const options: MarkdownOptions = {
    name: name === DEFAULT_NAME ? undefined : name,
    acceptLabel,
    subject: subject.kind === 'pull request' || subject.kind === 'merge queue' ? 'pull request' : 'commit',
    htmlReportUrl: page ? `${run.url}/artifacts/${page}` : undefined,
    runUrl: run.url,
    reproduce,
  }
  return {
    ...judgement,
    markdown: (maxBytes, warnings = []) =>
      renderMarkdown({ ...report, warnings: [...warnings, ...report.warnings] }, { ...options, maxBytes }),
  }
}
