import { type Run } from '../model/run.ts';
import type { Settings } from '../model/settings.ts';
import { type Decision, type Lines } from '../stats/paired.ts';
import { type Runs, type Series } from './align.ts';
/** Both sides, measured once each. */
export interface Round {
    baseline: Run;
    current: Run;
}
/** What the rounds show of one metric. */
export interface Trial {
    series: Series;
    /** A fraction of the baseline, with `min-change` allowed for. */
    threshold: number;
    lines: Lines;
    /** For each round that measured it, up to the one that decided it: the log of its slowdown. */
    differences: number[];
    decision: Decision | undefined;
}
export declare class Rounds {
    #private;
    /** `first` says which cases there are, and gives their statuses, outputs, counts and values. It is no round itself. */
    constructor(first: Round, most: number, settings: Settings);
    /** A second measurement of the change. A failure gets this one more try, since with many it would pass in the end. */
    retry(current: Run): void;
    add(round: Round): void;
    /** The ids that the next round should measure, as either side names them. None when there is to be no next round. */
    get open(): string[];
    /** Takes the last look, and gives what to judge. With too few rounds for the test, only the first values count. */
    finish(): Runs;
}
