import * as z from 'zod';
import { type Mapping } from './mapping.ts';
import { type Area } from './run.ts';
declare const ruleSchema: z.ZodObject<{
    threshold: z.ZodOptional<z.ZodString>;
    'min-change': z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
    noise: z.ZodOptional<z.ZodEnum<{
        auto: "auto";
        off: "off";
    }>>;
    missing: z.ZodOptional<z.ZodEnum<{
        fail: "fail";
        ignore: "ignore";
        warn: "warn";
    }>>;
    case: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodString>]>>;
    metric: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodString>]>>;
    variant: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodString>]>>;
    area: z.ZodOptional<z.ZodEnum<{
        correctness: "correctness";
        speed: "speed";
    }>>;
    gate: z.ZodOptional<z.ZodBoolean>;
    ignore: z.ZodOptional<z.ZodBoolean>;
    flaky: z.ZodOptional<z.ZodBoolean>;
    better: z.ZodOptional<z.ZodEnum<{
        higher: "higher";
        lower: "lower";
    }>>;
    max: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
    min: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
}, z.core.$strict>;
export declare const configSchema: z.ZodObject<{
    threshold: z.ZodOptional<z.ZodString>;
    'min-change': z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
    noise: z.ZodOptional<z.ZodEnum<{
        auto: "auto";
        off: "off";
    }>>;
    missing: z.ZodOptional<z.ZodEnum<{
        fail: "fail";
        ignore: "ignore";
        warn: "warn";
    }>>;
    $schema: z.ZodOptional<z.ZodString>;
    'false-alarm-rate': z.ZodOptional<z.ZodString>;
    'fail-on': z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodEnum<{
        correctness: "correctness";
        speed: "speed";
    }>>]>>;
    'same-machine': z.ZodOptional<z.ZodBoolean>;
    shards: z.ZodOptional<z.ZodBoolean>;
    renames: z.ZodOptional<z.ZodRecord<z.ZodString, z.ZodString>>;
    format: z.ZodOptional<z.ZodString>;
    arms: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>]>>;
    'same-id': z.ZodOptional<z.ZodEnum<{
        repetitions: "repetitions";
        separate: "separate";
    }>>;
    read: z.ZodOptional<z.ZodArray<z.ZodObject<{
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
    }, z.core.$strict>>>;
    rules: z.ZodOptional<z.ZodArray<z.ZodObject<{
        threshold: z.ZodOptional<z.ZodString>;
        'min-change': z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
        noise: z.ZodOptional<z.ZodEnum<{
            auto: "auto";
            off: "off";
        }>>;
        missing: z.ZodOptional<z.ZodEnum<{
            fail: "fail";
            ignore: "ignore";
            warn: "warn";
        }>>;
        case: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodString>]>>;
        metric: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodString>]>>;
        variant: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodArray<z.ZodString>]>>;
        area: z.ZodOptional<z.ZodEnum<{
            correctness: "correctness";
            speed: "speed";
        }>>;
        gate: z.ZodOptional<z.ZodBoolean>;
        ignore: z.ZodOptional<z.ZodBoolean>;
        flaky: z.ZodOptional<z.ZodBoolean>;
        better: z.ZodOptional<z.ZodEnum<{
            higher: "higher";
            lower: "lower";
        }>>;
        max: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
        min: z.ZodOptional<z.ZodUnion<readonly [z.ZodString, z.ZodNumber]>>;
    }, z.core.$strict>>>;
}, z.core.$strict>;
/** Settings as the user writes them, in YAML or as an object. */
export type Config = z.infer<typeof configSchema>;
export type Rule = z.infer<typeof ruleSchema>;
/** Settings from every source, merged and with their defaults. */
export interface Settings {
    /** The global `threshold`, `min-change`, `noise` and `missing`, which rules override. */
    globals: Pick<Rule, 'threshold' | 'min-change' | 'noise' | 'missing'>;
    rules: Rule[];
    /** A fraction: 0.02 is 2%. */
    falseAlarmRate: number;
    failOn: Area[];
    /** Undefined leaves it to the caller, who knows where the two sides came from. */
    sameMachine: boolean | undefined;
    shards: boolean;
    renames: Map<string, string>;
    format: string | undefined;
    arms: [baseline: string, current: string] | undefined;
    sameId: 'separate' | 'repetitions';
    read: Mapping[];
}
export declare function parseConfig(value: unknown, source: string): Config;
/** Merges settings. A later layer overrides each key that it sets, except that `rules` and `renames` accumulate. */
export declare function mergeConfigs(...layers: Config[]): Config;
export declare function resolveSettings(...layers: Config[]): Settings;
/** `5%` as 0.05. */
export declare function fractionOf(percentage: string): number;
export {};
