import type { Report, Row } from '../../model/report.ts';
type MetricName = Pick<Row, 'case' | 'variant' | 'metric' | 'unit' | 'better'>;
export interface TrendRun extends Pick<Report['current'], 'commit' | 'time'> {
    /** The path given, or else the commit or the run's number. */
    name: string;
    /** Another tool recorded it. */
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
/** A lasting change. One of all a variant's timings together has the case `*`. */
export interface Change extends MetricName, Onset {
    outcome: 'regressed' | 'improved';
    /** From `baseline` to `current`, less `machinePercent`. Of a whole suite, its typical case's. Absent from zero. */
    changePercent?: number;
    /** How much slower the machine was after the change. Present only where `changePercent` leaves that share out. */
    machinePercent?: number;
    /** The medians of the measured values before and after. */
    baseline?: number;
    current?: number;
    /** How many runs have measured it from `run` on. */
    runsSince: number;
    /** The machine changed at the same time, or the whole suite moved and nothing records that it stayed the same. */
    mayBeHardware?: true;
}
/** A lasting move of a variant's timings that the machine explains. */
export interface MachineChange extends Onset {
    variant?: string;
    /** Of the typical timing. Above zero is slower. */
    changePercent: number;
    runsSince: number;
    /** The machines, where they were recorded. */
    from?: string;
    to?: string;
}
export interface TrendMetric extends MetricName {
    /** It does not gate, and is not searched for changes. */
    informational?: true;
    /** It is a time or a rate, which follows the machine's speed. */
    timing?: true;
    /** Its place in `machines`. */
    machine: number;
    /** One value for each run from `firstRun` to its last. */
    firstRun: number;
    values: (number | null)[];
}
/** The latest runs against those at an earlier commit or date. */
export interface Since {
    /** The geometric mean over the timings that both ends have. Above zero is slower. Absent if they share none. */
    changePercent?: number;
    /** The runs of each end, as indexes in `runs`. */
    baselineRuns: number[];
    currentRuns: number[];
    rows: SinceRow[];
}
/** Each end is the median of a few runs. An end that lacks the metric is absent. */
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
    /** For each variant or shard, and each run, a place in `hardware`. */
    machines: (number | null)[][];
    /** Present if an earlier commit or date was asked for. */
    since?: Since;
    warnings: string[];
    notes: string[];
}
export {};
