import type { Report, Row } from '../../model/report.ts';
import type { Rule } from '../../model/settings.ts';
import type { Change } from '../trend/result.ts';
type MetricName = Pick<Row, 'case' | 'variant' | 'metric'>;
/** A regression that would have failed a replayed run. */
export interface Alarm extends MetricName, Pick<Row, 'changePercent' | 'evidence' | 'reason'> {
    /**
     * Whether the regression lasted. True if it began one of `lastingChanges`, or if the next runs keep a failure that is
     * no change of level, such as a broken budget. False if the next runs went back. Absent if they cannot tell.
     */
    lasted?: boolean;
}
/** One run of the history, judged as if it were a pull request against the run before it. */
export interface Replay {
    /** The run's index in `runs`. */
    run: number;
    failed: boolean;
    /** The run failed, and none of its alarms lasted. */
    falseAlarm: boolean;
    remeasureAdvised: boolean;
    alarms: Alarm[];
}
/** How one gating metric behaved over the history. */
export interface MetricHistory extends MetricName, Pick<Row, 'unit' | 'better'> {
    /** One value for each of `runs`. */
    values: (number | null)[];
    /** The mean change from one run to the next. */
    noisePercent: number;
    /** The smallest worsening that would fail, typical of the latest replays. */
    detectablePercent?: number;
    /** How many alarms the metric had in the replays that were false alarms. */
    falseAlarms: number;
}
/** What some settings would have done over a history, and how finely they would have judged its timings. */
export interface Backtest extends Pick<Report['summary'], 'detectablePercent' | 'coarse'> {
    deltagate: 1;
    /** Oldest first. `name` is the path given, or else the commit or the run's number. */
    runs: (Report['current'] & {
        name: string;
    })[];
    /** One replay for each run but the first. */
    replays: Replay[];
    /** Noisiest first. */
    metrics: MetricHistory[];
    /** In the order of their runs, then largest first. */
    lastingChanges: Change[];
    /** Rules that would have prevented the false alarms of single cases. */
    rules: Rule[];
    /** The same rules, as a `rules:` block ready to paste. */
    rulesYaml: string;
    warnings: string[];
    notes: string[];
}
export {};
