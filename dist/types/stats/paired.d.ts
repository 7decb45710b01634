export declare const FEWEST_ROUNDS = 3;
export type Decision = 'worse' | 'better' | 'clear';
/** Logs of slowdowns. A change counts from `worse` or `better` on, and a case is clear once it is under `margin`. */
export interface Lines {
    better: number;
    worse: number;
    margin: number;
}
/**
 * Splits the chance of a false alarm between the looks, as a Haybittle-Peto boundary does: early looks are strict.
 * The parts add up to the whole, so it does not matter how the looks are correlated, or when the last one comes.
 */
export declare function chancesOf(chance: number, mostRounds: number): {
    early: number;
    last: number;
};
/** What the differences so far prove, if anything. At the last look, a gain that is only likely is clear. */
export declare function look(differences: number[], lines: Lines, chance: number, isLast: boolean): Decision | undefined;
/** Whether the change lies beyond `line` in a direction (1 is slower), at a one-sided chance of being wrong. */
export declare function isBeyond(differences: number[], line: number, direction: number, chance: number): boolean;
/** The robust estimate of the change, and its 95% interval: the values that the test would not reject. */
export declare function estimate(differences: number[]): {
    low: number;
    centre: number;
    high: number;
};
