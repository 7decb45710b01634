import type { Side } from './compare/rounds.ts';
import type { Backtest } from './history/backtest/result.ts';
import type { Trend } from './history/trend/result.ts';
import { DeltagateError } from './model/error.ts';
import type { Report } from './model/report.ts';
import type { Run } from './model/run.ts';
import { type Config } from './model/settings.ts';
export { DeltagateError };
export type { Backtest, Config, Report, Run, Trend };
export type { Change, Since } from './history/trend/result.ts';
export type { Row } from './model/report.ts';
export type { Case, Metric } from './model/run.ts';
export interface CompareInput {
    current: Run;
    /** Without one the verdict is `no-baseline`, unless a budget fails. */
    baseline?: Run;
    /** Base-branch runs before the baseline, oldest first. */
    history?: readonly Run[];
    /** Further measurements of the current commit. */
    remeasured?: readonly Run[];
    /** The same keys as `deltagate.yml`. */
    config?: Config;
}
/** Judges the current run against its baseline. Bad input throws a `DeltagateError`. */
export declare function compare({ current, baseline, history, remeasured, config }: CompareInput): Report;
/** Both sides, measured once each. */
export interface Round {
    baseline: Run;
    current: Run;
}
export interface RoundRequest {
    /** The side to start first. */
    first: Side;
    /** Undefined for all cases; later, the ids that are still undecided. Measuring more than these does no harm. */
    cases: string[] | undefined;
}
export interface PairedInput {
    /** Measures both sides once, on one machine. */
    round: (request: RoundRequest) => Round | Promise<Round>;
    /** The same keys as `deltagate.yml`. */
    config?: Config;
    /** The most rounds to ask for. Default: 30. */
    rounds?: number;
    /** Fixes which side goes first in each round. Default: random. */
    seed?: number;
}
/** Measures both sides in rounds until every case is decided, and judges them. Bad input throws a `DeltagateError`. */
export declare function comparePaired(input: PairedInput): Promise<Report>;
/** Replays runs, oldest first, as if each were a pull request against the one before it. */
export declare function backtest({ runs, config }: {
    runs: readonly Run[];
    config?: Config;
}): Backtest;
export interface TrendInput {
    /** Oldest first. */
    runs: readonly Run[];
    /** The same keys as `deltagate.yml`. */
    config?: Config;
    /** A run's commit, which may be abbreviated, or a date as YYYY-MM-DD, to compare the latest runs with. */
    since?: string;
}
/** Finds the lasting changes in runs, and the run in which each began. */
export declare function trend({ runs, config, since }: TrendInput): Trend;
/** Reads a file or a folder in any supported format. What may need mending is emitted as a process warning. */
export declare function readRun(path: string, config?: Config): Run;
/**
 * Reads several runs of one suite, oldest first, so that their ids line up: a mapping inferred from the last one reads
 * them all. An older run that crashed is left out with a warning, unless no other remains to compare the last with.
 * A timeline, or github-action-benchmark's data, gives all its runs; `suite` picks among several.
 */
export declare function readRuns(paths: readonly string[], config?: Config, { suite }?: {
    suite?: string;
}): Run[];
/** A report as people read it. The text has no colour. */
export declare function render(report: Report, format: 'text' | 'markdown' | 'html'): string;
