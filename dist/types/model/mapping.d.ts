import * as z from 'zod';
declare const field: z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
    field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
    after: z.ZodOptional<z.ZodString>;
    before: z.ZodOptional<z.ZodString>;
    optional: z.ZodOptional<z.ZodBoolean>;
}, z.core.$strict>, z.ZodObject<{
    sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
}, z.core.$strict>, z.ZodObject<{
    text: z.ZodString;
}, z.core.$strict>]>;
declare const idPart: z.ZodUnion<readonly [z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodObject<{
    field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
    after: z.ZodOptional<z.ZodString>;
    before: z.ZodOptional<z.ZodString>;
    optional: z.ZodOptional<z.ZodBoolean>;
    label: z.ZodOptional<z.ZodString>;
    portable: z.ZodOptional<z.ZodBoolean>;
    number: z.ZodOptional<z.ZodBoolean>;
}, z.core.$strict>, z.ZodObject<{
    text: z.ZodString;
}, z.core.$strict>]>;
declare const condition: z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
    field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
    after: z.ZodOptional<z.ZodString>;
    before: z.ZodOptional<z.ZodString>;
    optional: z.ZodOptional<z.ZodBoolean>;
    is: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
    not: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
}, z.core.$strict>]>;
declare const status: z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
    field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
    after: z.ZodOptional<z.ZodString>;
    before: z.ZodOptional<z.ZodString>;
    optional: z.ZodOptional<z.ZodBoolean>;
    pass: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
    fail: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
    skip: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
}, z.core.$strict>, z.ZodObject<{
    sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
}, z.core.$strict>]>;
declare const metric: z.ZodObject<{
    gate: z.ZodOptional<z.ZodBoolean>;
    watch: z.ZodOptional<z.ZodBoolean>;
    value: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>]>>;
    name: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>]>>;
    unit: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>]>>;
    better: z.ZodOptional<z.ZodUnion<readonly [z.ZodEnum<{
        higher: "higher";
        lower: "lower";
    }>, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>]>>;
    spread: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>;
    tolerance: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodString, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>]>>;
    reference: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>;
    work: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>]>>;
    area: z.ZodOptional<z.ZodEnum<{
        correctness: "correctness";
        speed: "speed";
    }>>;
    exact: z.ZodOptional<z.ZodBoolean>;
}, z.core.$strict>;
export declare const mappingSchema: z.ZodObject<{
    files: z.ZodOptional<z.ZodUnion<[z.ZodString, z.ZodArray<z.ZodString>]>>;
    records: z.ZodOptional<z.ZodString>;
    columns: z.ZodOptional<z.ZodBoolean>;
    id: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
        label: z.ZodOptional<z.ZodString>;
        portable: z.ZodOptional<z.ZodBoolean>;
        number: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>, z.ZodArray<z.ZodUnion<readonly [z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
        label: z.ZodOptional<z.ZodString>;
        portable: z.ZodOptional<z.ZodBoolean>;
        number: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>]>>;
    'same-id': z.ZodOptional<z.ZodEnum<{
        repetitions: "repetitions";
        separate: "separate";
    }>>;
    latest: z.ZodOptional<z.ZodString>;
    arm: z.ZodOptional<z.ZodUnion<readonly [z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>;
    sides: z.ZodOptional<z.ZodTuple<[z.ZodString, z.ZodString], null>>;
    exclude: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
        is: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
        not: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
    }, z.core.$strict>]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
        is: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
        not: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
    }, z.core.$strict>]>>]>>;
    status: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
        pass: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
        fail: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
        skip: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
        pass: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
        fail: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
        skip: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber, z.ZodBoolean, z.ZodNull]>>]>>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>]>>]>>;
    error: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>]>>;
    message: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>;
    source: z.ZodOptional<z.ZodObject<{
        file: z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>, z.ZodObject<{
            sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
        }, z.core.$strict>, z.ZodObject<{
            text: z.ZodString;
        }, z.core.$strict>]>;
        line: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>, z.ZodObject<{
            sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
        }, z.core.$strict>, z.ZodObject<{
            text: z.ZodString;
        }, z.core.$strict>]>>;
    }, z.core.$strict>>;
    output: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>]>>;
    'same-output': z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>;
    'gate-output': z.ZodOptional<z.ZodBoolean>;
    work: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>]>>;
    metrics: z.ZodOptional<z.ZodUnion<readonly [z.ZodRecord<z.ZodString, z.ZodUnion<readonly [z.ZodObject<{
        gate: z.ZodOptional<z.ZodBoolean>;
        watch: z.ZodOptional<z.ZodBoolean>;
        value: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>, z.ZodObject<{
            sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
        }, z.core.$strict>, z.ZodObject<{
            text: z.ZodString;
        }, z.core.$strict>]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>, z.ZodObject<{
            sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
        }, z.core.$strict>, z.ZodObject<{
            text: z.ZodString;
        }, z.core.$strict>]>>]>>;
        name: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>]>>;
        unit: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>]>>;
        better: z.ZodOptional<z.ZodUnion<readonly [z.ZodEnum<{
            higher: "higher";
            lower: "lower";
        }>, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>]>>;
        spread: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>, z.ZodObject<{
            sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
        }, z.core.$strict>, z.ZodObject<{
            text: z.ZodString;
        }, z.core.$strict>]>>;
        tolerance: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodString, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>, z.ZodObject<{
            sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
        }, z.core.$strict>]>>;
        reference: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>, z.ZodObject<{
            sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
        }, z.core.$strict>, z.ZodObject<{
            text: z.ZodString;
        }, z.core.$strict>]>>;
        work: z.ZodOptional<z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>, z.ZodObject<{
            sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
        }, z.core.$strict>, z.ZodObject<{
            text: z.ZodString;
        }, z.core.$strict>]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
            field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
            after: z.ZodOptional<z.ZodString>;
            before: z.ZodOptional<z.ZodString>;
            optional: z.ZodOptional<z.ZodBoolean>;
        }, z.core.$strict>, z.ZodObject<{
            sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
        }, z.core.$strict>, z.ZodObject<{
            text: z.ZodString;
        }, z.core.$strict>]>>]>>;
        area: z.ZodOptional<z.ZodEnum<{
            correctness: "correctness";
            speed: "speed";
        }>>;
        exact: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodString, z.ZodNull]>>, z.ZodArray<z.ZodString>]>>;
    rest: z.ZodOptional<z.ZodBoolean>;
    ignore: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodArray<z.ZodString>>>;
    environment: z.ZodOptional<z.ZodUnion<readonly [z.ZodArray<z.ZodString>, z.ZodRecord<z.ZodString, z.ZodString>, z.ZodString]>>;
    commit: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>;
    time: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodObject<{
        field: z.ZodUnion<[z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodInt, z.ZodNull]>>]>;
        after: z.ZodOptional<z.ZodString>;
        before: z.ZodOptional<z.ZodString>;
        optional: z.ZodOptional<z.ZodBoolean>;
    }, z.core.$strict>, z.ZodObject<{
        sides: z.ZodTuple<[z.ZodNullable<z.ZodString>, z.ZodString], null>;
    }, z.core.$strict>, z.ZodObject<{
        text: z.ZodString;
    }, z.core.$strict>]>>;
}, z.core.$strict>;
/** How to read a project's own JSON, JSON Lines, YAML or CSV. */
export type Mapping = z.infer<typeof mappingSchema>;
export type MetricMapping = z.infer<typeof metric>;
export type StatusMapping = z.infer<typeof status>;
export type Condition = z.infer<typeof condition>;
export type IdPart = z.infer<typeof idPart>;
/** Any way to name a value of a record. */
export type Field = z.infer<typeof field> | null;
export {};
