// What load tests have in common.
import type { Metric } from '../../../model/run.ts'
import type { Observation } from '../../observations.ts'
import { recorded, shareMetric } from '../cases.ts'

/**
 * The case of a load test. A few failed requests leave the other requests' figures valid, so they become a failure
 * rate. The case fails only if no request succeeded.
 */
export function loadCase(
  id: string,
  { sent, failed }: { sent: number; failed: number },
  ...metrics: Metric[]
): Observation {
  if (!(failed < sent))
    return { id, status: 'fail', message: sent > 0 ? 'every request failed' : 'no request was answered' }
  const rate = shareMetric('failure rate', Number((failed / sent).toPrecision(15)), sent, { better: 'lower' })
  return { id, status: 'pass', metrics: [metrics[0]!, ...recorded(...metrics.slice(1)), rate] }
}

/** The URL without its host and port, which differ from run to run. */
export function routeOf(url: string): string {
  return url.replace(/^(?:\w+:\/\/)?[^/]*/, '') || '/'
}
