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
    /** Without what the machine did. Absent for a change from zero. */
    changePercent?: number;
    /** The levels before and after. */
    baseline?: number;
    current?: number;
    /** How many runs have measured it from `run` on. */
    runsSince: number;
    /** Of a whole suite: nothing records that its hardware stayed the same. */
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
    /** Its place in `machines`. */
    machine: number;
    /** One value for each run from `firstRun` to its last. */
    firstRun: number;
    values: (number | null)[];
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
    warnings: string[];
    notes: string[];
}
export {};
