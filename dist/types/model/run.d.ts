import * as z from 'zod';
export declare const directionSchema: z.ZodEnum<{
    higher: "higher";
    lower: "lower";
}>;
export declare const areaSchema: z.ZodEnum<{
    correctness: "correctness";
    speed: "speed";
}>;
export declare const sourceSchema: z.ZodObject<{
    file: z.ZodString;
    line: z.ZodOptional<z.ZodInt>;
}, z.core.$strict>;
export declare const environmentSchema: z.ZodRecord<z.ZodString, z.ZodJSONSchema>;
/** The keys that keep a metric from gating, in a native run and in a mapping. */
export declare const gatingFields: {
    gate: z.ZodOptional<z.ZodBoolean>;
    watch: z.ZodOptional<z.ZodBoolean>;
};
declare const metricSchema: z.ZodObject<{
    gate: z.ZodOptional<z.ZodBoolean>;
    watch: z.ZodOptional<z.ZodBoolean>;
    name: z.ZodString;
    samples: z.ZodArray<z.ZodNumber>;
    unit: z.ZodOptional<z.ZodString>;
    better: z.ZodOptional<z.ZodEnum<{
        higher: "higher";
        lower: "lower";
    }>>;
    spread: z.ZodOptional<z.ZodNumber>;
    mean: z.ZodOptional<z.ZodNumber>;
    area: z.ZodOptional<z.ZodEnum<{
        correctness: "correctness";
        speed: "speed";
    }>>;
    tolerance: z.ZodOptional<z.ZodNumber>;
    reference: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodArray<z.ZodNumber>]>>;
    work: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
    exact: z.ZodOptional<z.ZodBoolean>;
    zeroIfAbsent: z.ZodOptional<z.ZodBoolean>;
}, z.core.$strict>;
export declare const caseSchema: z.ZodObject<{
    id: z.ZodString;
    variant: z.ZodOptional<z.ZodString>;
    shard: z.ZodOptional<z.ZodString>;
    status: z.ZodOptional<z.ZodEnum<{
        fail: "fail";
        flaky: "flaky";
        pass: "pass";
        skip: "skip";
    }>>;
    message: z.ZodOptional<z.ZodString>;
    source: z.ZodOptional<z.ZodObject<{
        file: z.ZodString;
        line: z.ZodOptional<z.ZodInt>;
    }, z.core.$strict>>;
    output: z.ZodOptional<z.ZodUnion<readonly [z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>]>>;
    gateOutput: z.ZodOptional<z.ZodBoolean>;
    work: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
    environment: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodJSONSchema>>;
    metrics: z.ZodOptional<z.ZodArray<z.ZodObject<{
        gate: z.ZodOptional<z.ZodBoolean>;
        watch: z.ZodOptional<z.ZodBoolean>;
        name: z.ZodString;
        samples: z.ZodArray<z.ZodNumber>;
        unit: z.ZodOptional<z.ZodString>;
        better: z.ZodOptional<z.ZodEnum<{
            higher: "higher";
            lower: "lower";
        }>>;
        spread: z.ZodOptional<z.ZodNumber>;
        mean: z.ZodOptional<z.ZodNumber>;
        area: z.ZodOptional<z.ZodEnum<{
            correctness: "correctness";
            speed: "speed";
        }>>;
        tolerance: z.ZodOptional<z.ZodNumber>;
        reference: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodArray<z.ZodNumber>]>>;
        work: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
        exact: z.ZodOptional<z.ZodBoolean>;
        zeroIfAbsent: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>>>;
}, z.core.$strict>;
export declare const runSchema: z.ZodObject<{
    $schema: z.ZodOptional<z.ZodString>;
    deltagate: z.ZodLiteral<1>;
    commit: z.ZodOptional<z.ZodString>;
    time: z.ZodOptional<z.ZodString>;
    environment: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodJSONSchema>>;
    runner: z.ZodOptional<z.ZodString>;
    imported: z.ZodOptional<z.ZodEnum<{
        means: "means";
        values: "values";
    }>>;
    incomplete: z.ZodOptional<z.ZodArray<z.ZodString>>;
    cases: z.ZodArray<z.ZodObject<{
        id: z.ZodString;
        variant: z.ZodOptional<z.ZodString>;
        shard: z.ZodOptional<z.ZodString>;
        status: z.ZodOptional<z.ZodEnum<{
            fail: "fail";
            flaky: "flaky";
            pass: "pass";
            skip: "skip";
        }>>;
        message: z.ZodOptional<z.ZodString>;
        source: z.ZodOptional<z.ZodObject<{
            file: z.ZodString;
            line: z.ZodOptional<z.ZodInt>;
        }, z.core.$strict>>;
        output: z.ZodOptional<z.ZodUnion<readonly [z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>]>>;
        gateOutput: z.ZodOptional<z.ZodBoolean>;
        work: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
        environment: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodJSONSchema>>;
        metrics: z.ZodOptional<z.ZodArray<z.ZodObject<{
            gate: z.ZodOptional<z.ZodBoolean>;
            watch: z.ZodOptional<z.ZodBoolean>;
            name: z.ZodString;
            samples: z.ZodArray<z.ZodNumber>;
            unit: z.ZodOptional<z.ZodString>;
            better: z.ZodOptional<z.ZodEnum<{
                higher: "higher";
                lower: "lower";
            }>>;
            spread: z.ZodOptional<z.ZodNumber>;
            mean: z.ZodOptional<z.ZodNumber>;
            area: z.ZodOptional<z.ZodEnum<{
                correctness: "correctness";
                speed: "speed";
            }>>;
            tolerance: z.ZodOptional<z.ZodNumber>;
            reference: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodArray<z.ZodNumber>]>>;
            work: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
            exact: z.ZodOptional<z.ZodBoolean>;
            zeroIfAbsent: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>>>;
    }, z.core.$strict>>;
}, z.core.$strict>;
/** One execution of a suite, in the native format. */
export type Run = z.infer<typeof runSchema>;
export type Case = z.infer<typeof caseSchema>;
export type Metric = z.infer<typeof metricSchema>;
export type Status = NonNullable<Case['status']>;
export type Area = z.infer<typeof areaSchema>;
export type Environment = z.infer<typeof environmentSchema>;
/** The key that identifies a case across runs. */
export declare function caseKey(id: string, variant: string | undefined): string;
export declare function keyOfCase({ id, variant }: Pick<Case, 'id' | 'variant'>): string;
/** A field that holds one value or several, as a list. */
export declare function listOf<T>(value: T | T[] | undefined): T[];
/**
 * Whether two measurements did the same amount of work, and so can be compared. Work that only one side records is
 * assumed equal. An amount that is not whole was derived from rounded figures, so it need only be nearly equal.
 */
export declare function sameWork({ work: a }: Pick<Case, 'work'>, { work: b }: Pick<Case, 'work'>): boolean;
/** The first key that both environments record with different values. Unknown hardware is not different hardware. */
export declare function differingKey(a: Environment | undefined, b: Environment | undefined): string | undefined;
/** The results of one job of a matrix. */
export interface Leg {
    name: string;
    run: Run;
}
/** Merges the legs of a matrix into one run. Each leg becomes a variant or, with `shards`, a part of one suite. */
export declare function mergeLegs(legs: readonly Leg[], shards: boolean): Run;
export {};
