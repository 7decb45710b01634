export type Direction = 'lower' | 'higher';
/** A unit as written, resolved to the unit that values are stored in. */
export interface Unit {
    /** `s`, `B`, something per second, or the unit as written when it is none of those. */
    base: string;
    /** A value in the written unit, times this, is the value in `base`. */
    factor: number;
    /** Absent when the unit alone does not tell. */
    better?: Direction;
}
/** Resolves a unit in any common spelling: `µs`, `ns/op`, `MiB`, `ops/ms`, `tokens per second`, `GFLOPS`. */
export declare function parseUnit(written: string): Unit;
/** Converts to the base unit, rounding off the multiplication's error so that 1000 us equals 1 ms exactly. */
export declare function toBase(value: number, unit: Unit): number;
/** Whether a base unit is a time or a rate, for which "slower" and "faster" are the right words. */
export declare function isTiming(unit: string | undefined): boolean;
/** Reads a number with an optional unit, such as `200ms` or `1.5 GiB`. */
export declare function parseQuantity(text: string): {
    value: number;
    unit: string;
} | undefined;
