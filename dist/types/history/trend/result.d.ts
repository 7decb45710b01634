import type { Report, Row } from '../../model/report.ts';
type MetricName = Pick<Row, 'case' | 'variant' | 'metric' | 'unit' | 'better'>;
export interface TrendRun extends Pick<Report['current'], 'commit' | 'time'> {
    /** The path given, or else the commit or the run's number. */
    name: string;
    /** Another tool recorded the run. */
    imported?: true;
}
/** Where a change began. Each run is an index in `runs`. */
export interface Onset {
    /** The first run at the new level, and its commit. */
    run: number;
    commit?: string;
    /** The last run that was surely at the old level, and the first that was surely at the new. */
    lastBefore: number;
    firstAfter: number;
}
/** A lasting change. A change of all of a variant's timings together has the case `*`. */
export interface Change extends MetricName, Onset {
    outcome: 'regressed' | 'improved';
    /**
     * The change from `baseline` to `current`, less `machinePercent`. For a whole suite it is the typical case's change.
     * Absent if the baseline is zero.
     */
    changePercent?: number;
    /** How much slower the machine was after the change. Present only where `changePercent` leaves that share out. */
    machinePercent?: number;
    /** The medians of the measured values before and after. */
    baseline?: number;
    current?: number;
    /** How many runs have measured the metric from `run` on. */
    runsSince: number;
    /**
     * The machine changed at the same time, or the whole suite moved and no record shows that the machine stayed the
     * same.
     */
    mayBeHardware?: true;
}
/** A lasting move of a variant's timings that the machine explains. */
export interface MachineChange extends Onset {
    variant?: string;
    /** The change of the typical timing. Above zero is slower. */
    changePercent: number;
    runsSince: number;
    /** The names of the machines before and after, where they were recorded. */
    from?: string;
    to?: string;
}
export interface TrendMetric extends MetricName {
    /** The metric does not gate, and is not searched for changes. */
    informational?: true;
    /** The metric is a time or a rate, which follows the machine's speed. */
    timing?: true;
    /** The index of the metric's variant or shard in `machines`. */
    machine: number;
    /** `values` has one value for each run, from `firstRun` to the metric's last run. */
    firstRun: number;
    values: (number | null)[];
}
/** A comparison of two ends: the runs at an earlier commit or date, and the latest runs. */
export interface Since {
    /** The geometric mean over the timings that both ends have. Above zero is slower. Absent if they share none. */
    changePercent?: number;
    /** The runs of each end, as indexes in `runs`. */
    baselineRuns: number[];
    currentRuns: number[];
    rows: SinceRow[];
}
/** One metric at both ends. Each value is the median of a few runs, and is absent if that end lacks the metric. */
export interface SinceRow extends MetricName {
    baseline?: number;
    current?: number;
    changePercent?: number;
}
/** What changed over a series of runs, and when. */
export interface Trend {
    deltagate: 1;
    /** Oldest first. */
    runs: TrendRun[];
    /** In the order of their runs, then largest first. */
    changes: Change[];
    machineChanges: MachineChange[];
    metrics: TrendMetric[];
    /** The names of the recorded kinds of machine. */
    hardware: string[];
    /** For each variant or shard, the machine of each run, as an index in `hardware`. */
    machines: (number | null)[][];
    /** Present if an earlier commit or date was asked for. */
    since?: Since;
    warnings: string[];
    notes: string[];
}
export {};
