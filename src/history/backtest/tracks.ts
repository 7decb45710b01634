import { detectablePercent } from '../../compare/summary.ts'
import { type Row, rowKey, WHOLE_SUITE } from '../../model/report.ts'
import { findSteps } from '../../stats/change-points.ts'

type Name = Pick<Row, 'case' | 'variant' | 'metric'>

/** One metric, status or output across a whole history. */
export interface Track {
  /** Its row in the latest replay that measured it. */
  latest: Row
  /** By run. */
  values: Row['current'][]
  /** The smallest worsening that would have failed, in each replay that could tell. */
  detectable: number[]
}

export interface GatingTrack extends Track {
  /** By run, with NaN for a gap. */
  numbers: number[]
  steps: ReturnType<typeof findSteps>
}

/** Gathers the rows of every replay, so that the replays need not be kept. */
export class Tracks {
  readonly #byKey = new Map<string, Track>()
  readonly #runs: number

  constructor(runs: number) {
    this.#runs = runs
  }

  record(run: number, rows: Row[]): void {
    for (const row of rows) {
      if (row.case === WHOLE_SUITE || row.current === undefined) continue
      const track = this.get(row) ?? { latest: row, values: Array.from({ length: this.#runs }), detectable: [] }
      this.#byKey.set(rowKey(row), track)
      track.latest = row
      track.values[run] = row.current
      if (run === 1) track.values[0] = row.baseline
      const detectable = detectablePercent(row)
      if (Number.isFinite(detectable)) track.detectable.push(detectable)
    }
  }

  get(name: Name): Track | undefined {
    return this.#byKey.get(rowKey(name))
  }

  /** The numeric tracks that can fail a check. */
  gating(): GatingTrack[] {
    return [...this.#byKey.values()]
      .filter(
        ({ latest }) => typeof latest.current === 'number' && !latest.informational && latest.evidence !== 'tolerance',
      )
      .map((track) => {
        const numbers = track.values.map((value) => (typeof value === 'number' ? value : NaN))
        return { ...track, numbers, steps: findSteps(numbers) }
      })
  }
}
