import { type Area, type Case } from '../model/run.ts';
import { type Settings } from '../model/settings.ts';
import { type Direction } from '../model/units.ts';
/** What the globals and the rules together say about one row. */
export interface Policy {
    /** A fraction, present only if the maintainer set it. */
    threshold?: number;
    noise?: 'auto' | 'off';
    missing?: 'warn' | 'fail' | 'ignore';
    gate?: boolean;
    ignore?: boolean;
    flaky?: boolean;
    better?: Direction;
    /** Amounts in the metric's base unit: its budgets, and the smallest change that counts. */
    max?: number;
    min?: number;
    'min-change'?: number;
}
/** The row that a policy is wanted for. `measured` is absent for statuses and outputs, which have no amounts. */
export interface Subject {
    item: Pick<Case, 'id' | 'variant'>;
    metric: string;
    area: Area;
    measured?: {
        unit?: string;
    };
}
export declare class RuleBook {
    #private;
    constructor({ globals, rules }: Settings);
    policyFor(subject: Subject): Policy;
    /** One warning for each setting that has had no effect so far. `example` is a real id, to show what ids look like. */
    warnings(example: string): string[];
}
