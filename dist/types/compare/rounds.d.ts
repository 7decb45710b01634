import { type Case, type Run } from '../model/run.ts';
export declare const SIDES: readonly ['baseline', 'current'];
export type Side = (typeof SIDES)[number];
/**
 * How the sides were run. `alone` is a run outside the rounds, and `look` is a very short one, which proves no
 * slowdown. A round is in `turns` on all cores, in turns `pinned` to one core, or `together` on one core.
 */
export declare const KINDS: readonly ['alone', 'look', 'turns', 'pinned', 'together'];
export type Kind = (typeof KINDS)[number];
/** Why a case's rounds cannot earn a tick. docs/verdicts.md explains each. */
export declare const CAVEATS: readonly ['shared-core', 'other-benchmark', 'not-reached'];
export type Caveat = (typeof CAVEATS)[number];
export interface Conditions {
    kind: Kind;
    /** The time that each case was given, where we chose it. */
    ms?: number;
}
/** One run of each side, or of one. It may hold any part of the suite. */
export interface Measurement extends Conditions, Partial<Record<Side, Run>> {
    /** The whole suite ran, so a test that is listed only when it fails has passed if it is absent. */
    isWhole?: boolean;
    /** By id, of any cases so far. */
    caveats?: Record<string, Caveat>;
}
/** One case in one measurement. */
export interface Entry extends Conditions, Partial<Record<Side, Case>> {
    /** A side printed the very timings of all its earlier runs, as a task runner does from its cache. */
    isRepeat?: boolean;
}
export interface CaseRounds {
    entries: Entry[];
    /** How often each side ran the whole suite to its end. */
    wholeRuns: Record<Side, number>;
    /** The most rounds that it could have had. */
    mostRounds: number;
    caveat?: Caveat;
}
export declare function isRound({ kind }: Conditions): boolean;
/** The measurements of one machine. Ids are the current side's: rename the baseline's first. */
export declare class Rounds {
    #private;
    /** By the key of each case. */
    readonly cases: Map<string, CaseRounds>;
    readonly mostRounds: number;
    constructor(mostRounds: number);
    add(measurement: Measurement): void;
    /** All of a side's runs as one. Undefined if it has none. */
    pooled(side: Side): Run | undefined;
}
/** A case whose metrics have one sample for each run, and whose status is `flaky` if the runs disagree. */
export declare function pooledCase({ entries }: CaseRounds, side: Side): Case | undefined;
