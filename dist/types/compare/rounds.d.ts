import type { Row } from '../model/report.ts';
import { type Case, type Run } from '../model/run.ts';
export declare const SIDES: readonly ['baseline', 'current'];
export type Side = (typeof SIDES)[number];
/**
 * How the sides were run. `alone` is a run outside the rounds, and `look` is a very short one, which proves no
 * slowdown. A round is in `turns` on all cores, in turns `pinned` to one core, or `together` on one core.
 */
export declare const KINDS: readonly ['alone', 'look', 'turns', 'pinned', 'together'];
export type Kind = (typeof KINDS)[number];
/** Why a case's rounds cannot earn a tick. docs/internals/verdicts.md explains each. */
export declare const CAVEATS: readonly ['shared-core', 'other-benchmark', 'not-reached'];
export type Caveat = (typeof CAVEATS)[number];
/** How one measurement was run. */
export interface RunConditions {
    kind: Kind;
    /** The time that each case was given to run, if deltagate chose it. */
    ms?: number;
}
/** One run of each side, or of one. It may hold any part of the suite. */
export interface Measurement extends RunConditions, Partial<Record<Side, Run>> {
    /** The whole suite ran, so a test that is listed only when it fails has passed if it is absent. */
    isWhole?: boolean;
    /** Caveats by case id. They may be about any case that was measured so far. */
    caveats?: Record<string, Caveat>;
}
/** One case in one measurement. */
export interface CaseEntry extends RunConditions, Partial<Record<Side, Case>> {
    /** A side printed exactly the timings of all its earlier runs, as a task runner does from its cache. */
    isRepeat?: boolean;
}
export interface CaseRounds {
    entries: CaseEntry[];
    /** How often each side ran the whole suite to its end. */
    wholeRuns: Record<Side, number>;
    /** The most rounds that the case could have had. */
    mostRounds: number;
    caveat?: Caveat;
    /** What profiles say about the case's slowdown. */
    profiled?: Pick<Row, 'causes' | 'profile'>;
}
export declare function countsAsRound({ kind }: RunConditions): boolean;
/**
 * The measurements of one machine, collected by case. Ids are the current side's, so apply `renames` to the baseline
 * before adding it.
 */
export declare class Rounds {
    #private;
    /** The rounds of each case, by the case's key. */
    readonly cases: Map<string, CaseRounds>;
    readonly mostRounds: number;
    constructor(mostRounds: number);
    add(measurement: Measurement): void;
    /** All of a side's runs pooled into one run. Undefined if the side has none. */
    pooled(side: Side): Run | undefined;
}
/**
 * One side's runs of a case, pooled. Each metric has one sample for each run, and the status is `flaky` if the runs
 * disagree.
 */
export declare function pooledCase({ entries }: CaseRounds, side: Side): Case | undefined;
