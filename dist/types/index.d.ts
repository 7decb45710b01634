import type { Backtest } from './model/backtest.ts';
import { DeltagateError } from './model/error.ts';
import type { Report } from './model/report.ts';
import type { Run } from './model/run.ts';
import type { Config } from './model/settings.ts';
export { DeltagateError };
export type { Backtest, Config, Report, Run };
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
/** Replays runs, oldest first, as if each were a pull request against the one before it. */
export declare function backtest({ runs, config }: {
    runs: readonly Run[];
    config?: Config;
}): Backtest;
/** Reads a file or a folder in any supported format. What may need mending is emitted as a process warning. */
export declare function readRun(path: string, config?: Config): Run;
/** Reads several runs of one suite so that their ids line up: a mapping inferred from the last one reads them all. */
export declare function readRuns(paths: readonly string[], config?: Config): Run[];
/** A report as people read it. The text has no colour. */
export declare function render(report: Report, format: 'text' | 'markdown' | 'html'): string;
