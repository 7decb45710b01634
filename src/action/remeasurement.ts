// The second measurement, named by `remeasure-artifact`.
import type { Suite } from '../baseline/suite.ts'
import { awaitRemeasurement } from '../compare/index.ts'
import { DeltagateError } from '../model/error.ts'
import type { Report } from '../model/report.ts'
import type { Leg, Run } from '../model/run.ts'
import { quote } from '../model/validate.ts'
import { armsToCompare } from '../read/reader.ts'
import type { Inputs } from './inputs.ts'
import { downloadAll, isSecondMeasurement, type FoundResults } from './results.ts'
import type { Step } from './step.ts'
import { withWarnings } from './verdict.ts'

const IF_IT_NEVER_CAME = 'Check that the job that measures again ran, and that this job waits for it.'

/** The further measurements. Empty when none is asked for, or none was uploaded. */
export async function loadRemeasured(inputs: Inputs, results: FoundResults, suite: Suite): Promise<Run[]> {
  const pattern = inputs.remeasureArtifact
  if (!pattern) return []
  suite.checkLinesUp(pattern, 'remeasure-artifact')
  const artifacts = (await results.artifacts()).filter(({ name }) => isSecondMeasurement(name, inputs))
  const legs = (await downloadAll(artifacts)).map(({ name: artifact, files }): Leg => {
    const name = suite.legName(artifact, pattern)
    const reading = suite.read({ name, files })
    const sides = inputs.baselinePath ? undefined : armsToCompare(reading, suite.settings)
    return { name, run: sides?.current ?? reading.run }
  })
  // With one plain artifact, each match is a further measurement of it.
  if (!inputs.artifact.isGlob && !suite.settings.shards) return legs.map(({ run }) => run)
  checkLegsExist(legs, suite)
  return legs.length > 0 ? [suite.join(legs)] : []
}

/**
 * Defers the verdict if the step may wait for a second measurement. Throws if a second measurement was due and never
 * came.
 */
export function settleRemeasurement({ run }: Step, inputs: Inputs, report: Report, [second]: Run[]): Report {
  if (!inputs.remeasureArtifact) return inputs.remeasure ? awaitRemeasurement(report) : report
  if (second) return requireEveryLeg(report, second, run.isLabelEvent)

  const missing = `No artifact matches the \`remeasure-artifact\` ${quote(inputs.remeasureArtifact.text)}`
  const deferred = awaitRemeasurement(report)
  if (deferred.verdict !== 'pending') return { ...report, notes: [...report.notes, `${missing}, and none is needed.`] }
  // A label can come while the second measurement is under way, and may accept the first as it is.
  if (run.isLabelEvent) return deferred
  throw new DeltagateError(`${missing}, though a second measurement is advised. ${IF_IT_NEVER_CAME}`)
}

/**
 * Requires a second measurement of every variant that is in doubt, since one leg's second measurement does not settle
 * another's.
 */
function requireEveryLeg(report: Report, second: Run, mayBeUnderWay: boolean): Report {
  const variants = new Set(second.cases.map(({ variant }) => variant))
  const open = report.rows.find(
    (row) =>
      row.outcome === 'suspect' &&
      row.area === 'speed' &&
      !row.informational &&
      !row.missing &&
      !variants.has(row.variant),
  )
  if (!open) return report
  const message = `${quote(open.variant)} looks slower, but has no second measurement. ${IF_IT_NEVER_CAME}`
  if (report.verdict === 'pass' && !mayBeUnderWay) throw new DeltagateError(message)
  return withWarnings({ ...report, verdict: report.verdict === 'pass' ? 'pending' : report.verdict }, [message])
}

function checkLegsExist(legs: Leg[], suite: Suite): void {
  const stray = legs.find(({ name }) => !suite.legs.some((leg) => leg.name === name))
  if (!stray || suite.settings.shards) return
  const cure = 'The * of `remeasure-artifact` must match the same text as the * of `artifact`.'
  throw new DeltagateError(`There is a second measurement of ${quote(stray.name)}, but no first. ${cure}`)
}
