import * as z from 'zod';
export declare const DEFAULT_ROUNDS = 30;
export declare const MOST_ROUNDS = 1000;
export type Side = 'baseline' | 'current';
export declare const planSchema: z.ZodObject<{
    run: z.ZodString;
    setup: z.ZodOptional<z.ZodString>;
    path: z.ZodOptional<z.ZodString>;
    pairing: z.ZodDefault<z.ZodEnum<{
        together: "together";
        turns: "turns";
    }>>;
    rounds: z.ZodDefault<z.ZodString>;
    'time-limit': z.ZodDefault<z.ZodString>;
}, z.core.$strip>;
export type Plan = z.infer<typeof planSchema>;
export declare function timeLimitMs({ 'time-limit': limit }: Plan): number;
/** A fair coin, which the same seed and round always toss alike. */
export declare function firstSide(seed: number, round: number): Side;
/** The `deltagate run` line for a plan, for bash. `flags` go before those of the plan that are no default. */
export declare function commandLine({ run, ...options }: Plan, flags: string[]): string;
export declare function flagsOf(values: Record<string, string | undefined>): string[];
/** On one line, even if the text has several. */
export declare function shellWord(text: string): string;
