import type { Report } from '../model/report.ts'
import { renderMarkdown } from '../render/markdown/index.ts'
import { DEFAULT_NAME } from './inputs.ts'
import type { Step } from './step.ts'

/** The report as this step shows it, within the limit of the place that it goes to. */
export function markdownFor(step: Step, report: Report, htmlReportUrl: string | undefined, maxBytes: number): string {
  const { name, acceptLabel, subject } = step
  return renderMarkdown(report, {
    maxBytes,
    name: name === DEFAULT_NAME ? undefined : name,
    acceptLabel,
    subject: subject.kind === 'pull request' || subject.kind === 'merge queue' ? 'pull request' : 'commit',
    htmlReportUrl,
    runUrl: step.run.url,
  })
}
