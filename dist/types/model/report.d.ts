import * as z from 'zod';
/** The `case` of a row about the whole suite. */
export declare const WHOLE_SUITE = "*";
/**
 * The reasons why something that gates was not checked, the most serious first. docs/internals/verdicts.md explains
 * each.
 */
export declare const GAPS: readonly ['variant-missing', 'case-missing', 'metric-missing', 'no-value', 'failing', 'no-baseline', 'incomparable', 'other-hardware', 'unknown-direction', 'shown-only', 'other-benchmark', 'shared-core', 'not-reached', 'undecided', 'known-failure', 'new'];
declare const gapSchema: z.ZodEnum<{
    "case-missing": "case-missing";
    failing: "failing";
    incomparable: "incomparable";
    "known-failure": "known-failure";
    "metric-missing": "metric-missing";
    new: "new";
    "no-baseline": "no-baseline";
    "no-value": "no-value";
    "not-reached": "not-reached";
    "other-benchmark": "other-benchmark";
    "other-hardware": "other-hardware";
    "shared-core": "shared-core";
    "shown-only": "shown-only";
    undecided: "undecided";
    "unknown-direction": "unknown-direction";
    "variant-missing": "variant-missing";
}>;
declare const rowSchema: z.ZodObject<{
    case: z.ZodString;
    variant: z.ZodOptional<z.ZodString>;
    metric: z.ZodString;
    area: z.ZodEnum<{
        correctness: "correctness";
        speed: "speed";
    }>;
    outcome: z.ZodEnum<{
        added: "added";
        improved: "improved";
        incomparable: "incomparable";
        regressed: "regressed";
        removed: "removed";
        suspect: "suspect";
        unchanged: "unchanged";
    }>;
    reason: z.ZodString;
    blocking: z.ZodBoolean;
    unit: z.ZodOptional<z.ZodString>;
    better: z.ZodOptional<z.ZodEnum<{
        higher: "higher";
        lower: "lower";
    }>>;
    baseline: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodString]>>;
    current: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodString]>>;
    changePercent: z.ZodOptional<z.ZodNumber>;
    expected: z.ZodOptional<z.ZodNumber>;
    limit: z.ZodOptional<z.ZodNumber>;
    evidence: z.ZodOptional<z.ZodEnum<{
        budget: "budget";
        exact: "exact";
        history: "history";
        paired: "paired";
        samples: "samples";
        "single-run": "single-run";
        threshold: "threshold";
        tolerance: "tolerance";
    }>>;
    informational: z.ZodOptional<z.ZodLiteral<true>>;
    missing: z.ZodOptional<z.ZodLiteral<true>>;
    unchecked: z.ZodOptional<z.ZodEnum<{
        "case-missing": "case-missing";
        failing: "failing";
        incomparable: "incomparable";
        "known-failure": "known-failure";
        "metric-missing": "metric-missing";
        new: "new";
        "no-baseline": "no-baseline";
        "no-value": "no-value";
        "not-reached": "not-reached";
        "other-benchmark": "other-benchmark";
        "other-hardware": "other-hardware";
        "shared-core": "shared-core";
        "shown-only": "shown-only";
        undecided: "undecided";
        "unknown-direction": "unknown-direction";
        "variant-missing": "variant-missing";
    }>>;
    partOfSuite: z.ZodOptional<z.ZodLiteral<true>>;
    beyondAccepted: z.ZodOptional<z.ZodLiteral<true>>;
    baselineRunsBack: z.ZodOptional<z.ZodInt>;
    baselineCommit: z.ZodOptional<z.ZodString>;
    history: z.ZodOptional<z.ZodArray<z.ZodNullable<z.ZodNumber>>>;
    statusHistory: z.ZodOptional<z.ZodArray<z.ZodNullable<z.ZodString>>>;
    baselineSamples: z.ZodOptional<z.ZodArray<z.ZodNumber>>;
    currentSamples: z.ZodOptional<z.ZodArray<z.ZodNumber>>;
    remeasured: z.ZodOptional<z.ZodArray<z.ZodNumber>>;
    paired: z.ZodOptional<z.ZodObject<{
        lowPercent: z.ZodNumber;
        highPercent: z.ZodNumber;
        roundPercents: z.ZodArray<z.ZodNumber>;
    }, z.core.$strip>>;
    source: z.ZodOptional<z.ZodObject<{
        file: z.ZodString;
        line: z.ZodOptional<z.ZodInt>;
    }, z.core.$strict>>;
    causes: z.ZodOptional<z.ZodArray<z.ZodObject<{
        function: z.ZodString;
        file: z.ZodString;
        line: z.ZodInt;
        percent: z.ZodNumber;
        edited: z.ZodOptional<z.ZodLiteral<true>>;
    }, z.core.$strip>>>;
    profile: z.ZodOptional<z.ZodObject<{
        answer: z.ZodEnum<{
            causes: "causes";
            even: "even";
            outside: "outside";
            unclear: "unclear";
            waiting: "waiting";
        }>;
        samples: z.ZodObject<{
            baseline: z.ZodInt;
            current: z.ZodInt;
        }, z.core.$strip>;
        calls: z.ZodArray<z.ZodObject<{
            function: z.ZodString;
            file: z.ZodOptional<z.ZodString>;
            depth: z.ZodInt;
            baseline: z.ZodNumber;
            current: z.ZodNumber;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
}, z.core.$strip>;
declare const driftSchema: z.ZodObject<{
    case: z.ZodString;
    variant: z.ZodOptional<z.ZodString>;
    metric: z.ZodString;
    unit: z.ZodOptional<z.ZodString>;
    better: z.ZodEnum<{
        higher: "higher";
        lower: "lower";
    }>;
    from: z.ZodNumber;
    to: z.ZodNumber;
    changePercent: z.ZodNumber;
    runs: z.ZodInt;
}, z.core.$strip>;
declare const accountSchema: z.ZodObject<{
    checked: z.ZodBoolean;
    compared: z.ZodInt;
    unchecked: z.ZodArray<z.ZodObject<{
        why: z.ZodEnum<{
            "case-missing": "case-missing";
            failing: "failing";
            incomparable: "incomparable";
            "known-failure": "known-failure";
            "metric-missing": "metric-missing";
            new: "new";
            "no-baseline": "no-baseline";
            "no-value": "no-value";
            "not-reached": "not-reached";
            "other-benchmark": "other-benchmark";
            "other-hardware": "other-hardware";
            "shared-core": "shared-core";
            "shown-only": "shown-only";
            undecided: "undecided";
            "unknown-direction": "unknown-direction";
            "variant-missing": "variant-missing";
        }>;
        cases: z.ZodInt;
        metrics: z.ZodInt;
    }, z.core.$strip>>;
    incomplete: z.ZodArray<z.ZodString>;
    tooCoarse: z.ZodBoolean;
    identical: z.ZodOptional<z.ZodLiteral<true>>;
}, z.core.$strip>;
declare const possibleRenameSchema: z.ZodObject<{
    variant: z.ZodOptional<z.ZodString>;
    metric: z.ZodString;
    unit: z.ZodOptional<z.ZodString>;
    better: z.ZodOptional<z.ZodEnum<{
        higher: "higher";
        lower: "lower";
    }>>;
    baseline: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodString]>>;
    current: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodString]>>;
    changePercent: z.ZodOptional<z.ZodNumber>;
    from: z.ZodString;
    to: z.ZodString;
}, z.core.$strip>;
export declare const reportSchema: z.ZodObject<{
    deltagate: z.ZodLiteral<1>;
    verdict: z.ZodEnum<{
        accepted: "accepted";
        error: "error";
        fail: "fail";
        "no-baseline": "no-baseline";
        pass: "pass";
        pending: "pending";
    }>;
    error: z.ZodOptional<z.ZodString>;
    remeasureAdvised: z.ZodBoolean;
    warnings: z.ZodArray<z.ZodString>;
    notes: z.ZodArray<z.ZodString>;
    summary: z.ZodObject<{
        cases: z.ZodInt;
        comparedCases: z.ZodInt;
        regressions: z.ZodInt;
        improvements: z.ZodInt;
        learnedFromRuns: z.ZodInt;
        sameMachine: z.ZodOptional<z.ZodBoolean>;
        detectablePercent: z.ZodOptional<z.ZodNumber>;
        limitedBy: z.ZodOptional<z.ZodEnum<{
            noise: "noise";
            settings: "settings";
            "too-little-data": "too-little-data";
        }>>;
        coarse: z.ZodOptional<z.ZodObject<{
            cases: z.ZodInt;
            percent: z.ZodNumber;
        }, z.core.$strip>>;
        slowdownPercent: z.ZodOptional<z.ZodNumber>;
    }, z.core.$strip>;
    account: z.ZodObject<{
        checked: z.ZodBoolean;
        compared: z.ZodInt;
        unchecked: z.ZodArray<z.ZodObject<{
            why: z.ZodEnum<{
                "case-missing": "case-missing";
                failing: "failing";
                incomparable: "incomparable";
                "known-failure": "known-failure";
                "metric-missing": "metric-missing";
                new: "new";
                "no-baseline": "no-baseline";
                "no-value": "no-value";
                "not-reached": "not-reached";
                "other-benchmark": "other-benchmark";
                "other-hardware": "other-hardware";
                "shared-core": "shared-core";
                "shown-only": "shown-only";
                undecided: "undecided";
                "unknown-direction": "unknown-direction";
                "variant-missing": "variant-missing";
            }>;
            cases: z.ZodInt;
            metrics: z.ZodInt;
        }, z.core.$strip>>;
        incomplete: z.ZodArray<z.ZodString>;
        tooCoarse: z.ZodBoolean;
        identical: z.ZodOptional<z.ZodLiteral<true>>;
    }, z.core.$strip>;
    current: z.ZodObject<{
        commit: z.ZodOptional<z.ZodString>;
        time: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>;
    baseline: z.ZodOptional<z.ZodObject<{
        commit: z.ZodOptional<z.ZodString>;
        time: z.ZodOptional<z.ZodString>;
        ref: z.ZodOptional<z.ZodString>;
        commitsBack: z.ZodOptional<z.ZodInt>;
    }, z.core.$strip>>;
    history: z.ZodArray<z.ZodObject<{
        commit: z.ZodOptional<z.ZodString>;
        time: z.ZodOptional<z.ZodString>;
    }, z.core.$strip>>;
    missingVariants: z.ZodArray<z.ZodString>;
    possibleRenames: z.ZodOptional<z.ZodArray<z.ZodObject<{
        variant: z.ZodOptional<z.ZodString>;
        metric: z.ZodString;
        unit: z.ZodOptional<z.ZodString>;
        better: z.ZodOptional<z.ZodEnum<{
            higher: "higher";
            lower: "lower";
        }>>;
        baseline: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodString]>>;
        current: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodString]>>;
        changePercent: z.ZodOptional<z.ZodNumber>;
        from: z.ZodString;
        to: z.ZodString;
    }, z.core.$strip>>>;
    drift: z.ZodArray<z.ZodObject<{
        case: z.ZodString;
        variant: z.ZodOptional<z.ZodString>;
        metric: z.ZodString;
        unit: z.ZodOptional<z.ZodString>;
        better: z.ZodEnum<{
            higher: "higher";
            lower: "lower";
        }>;
        from: z.ZodNumber;
        to: z.ZodNumber;
        changePercent: z.ZodNumber;
        runs: z.ZodInt;
    }, z.core.$strip>>;
    rows: z.ZodArray<z.ZodObject<{
        case: z.ZodString;
        variant: z.ZodOptional<z.ZodString>;
        metric: z.ZodString;
        area: z.ZodEnum<{
            correctness: "correctness";
            speed: "speed";
        }>;
        outcome: z.ZodEnum<{
            added: "added";
            improved: "improved";
            incomparable: "incomparable";
            regressed: "regressed";
            removed: "removed";
            suspect: "suspect";
            unchanged: "unchanged";
        }>;
        reason: z.ZodString;
        blocking: z.ZodBoolean;
        unit: z.ZodOptional<z.ZodString>;
        better: z.ZodOptional<z.ZodEnum<{
            higher: "higher";
            lower: "lower";
        }>>;
        baseline: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodString]>>;
        current: z.ZodOptional<z.ZodUnion<readonly [z.ZodNumber, z.ZodString]>>;
        changePercent: z.ZodOptional<z.ZodNumber>;
        expected: z.ZodOptional<z.ZodNumber>;
        limit: z.ZodOptional<z.ZodNumber>;
        evidence: z.ZodOptional<z.ZodEnum<{
            budget: "budget";
            exact: "exact";
            history: "history";
            paired: "paired";
            samples: "samples";
            "single-run": "single-run";
            threshold: "threshold";
            tolerance: "tolerance";
        }>>;
        informational: z.ZodOptional<z.ZodLiteral<true>>;
        missing: z.ZodOptional<z.ZodLiteral<true>>;
        unchecked: z.ZodOptional<z.ZodEnum<{
            "case-missing": "case-missing";
            failing: "failing";
            incomparable: "incomparable";
            "known-failure": "known-failure";
            "metric-missing": "metric-missing";
            new: "new";
            "no-baseline": "no-baseline";
            "no-value": "no-value";
            "not-reached": "not-reached";
            "other-benchmark": "other-benchmark";
            "other-hardware": "other-hardware";
            "shared-core": "shared-core";
            "shown-only": "shown-only";
            undecided: "undecided";
            "unknown-direction": "unknown-direction";
            "variant-missing": "variant-missing";
        }>>;
        partOfSuite: z.ZodOptional<z.ZodLiteral<true>>;
        beyondAccepted: z.ZodOptional<z.ZodLiteral<true>>;
        baselineRunsBack: z.ZodOptional<z.ZodInt>;
        baselineCommit: z.ZodOptional<z.ZodString>;
        history: z.ZodOptional<z.ZodArray<z.ZodNullable<z.ZodNumber>>>;
        statusHistory: z.ZodOptional<z.ZodArray<z.ZodNullable<z.ZodString>>>;
        baselineSamples: z.ZodOptional<z.ZodArray<z.ZodNumber>>;
        currentSamples: z.ZodOptional<z.ZodArray<z.ZodNumber>>;
        remeasured: z.ZodOptional<z.ZodArray<z.ZodNumber>>;
        paired: z.ZodOptional<z.ZodObject<{
            lowPercent: z.ZodNumber;
            highPercent: z.ZodNumber;
            roundPercents: z.ZodArray<z.ZodNumber>;
        }, z.core.$strip>>;
        source: z.ZodOptional<z.ZodObject<{
            file: z.ZodString;
            line: z.ZodOptional<z.ZodInt>;
        }, z.core.$strict>>;
        causes: z.ZodOptional<z.ZodArray<z.ZodObject<{
            function: z.ZodString;
            file: z.ZodString;
            line: z.ZodInt;
            percent: z.ZodNumber;
            edited: z.ZodOptional<z.ZodLiteral<true>>;
        }, z.core.$strip>>>;
        profile: z.ZodOptional<z.ZodObject<{
            answer: z.ZodEnum<{
                causes: "causes";
                even: "even";
                outside: "outside";
                unclear: "unclear";
                waiting: "waiting";
            }>;
            samples: z.ZodObject<{
                baseline: z.ZodInt;
                current: z.ZodInt;
            }, z.core.$strip>;
            calls: z.ZodArray<z.ZodObject<{
                function: z.ZodString;
                file: z.ZodOptional<z.ZodString>;
                depth: z.ZodInt;
                baseline: z.ZodNumber;
                current: z.ZodNumber;
            }, z.core.$strip>>;
        }, z.core.$strip>>;
    }, z.core.$strip>>;
}, z.core.$strip>;
/** The result of one comparison. */
export type Report = z.infer<typeof reportSchema>;
export type Row = z.infer<typeof rowSchema>;
export type Drift = z.infer<typeof driftSchema>;
export type Account = z.infer<typeof accountSchema>;
export type Gap = z.infer<typeof gapSchema>;
export type PossibleRename = z.infer<typeof possibleRenameSchema>;
export type Verdict = Report['verdict'];
export type Outcome = Row['outcome'];
/** Whether the row is about the whole suite. A real case may be called `*` too, but its row has a value. */
export declare function isSuiteRow(row: Pick<Row, 'case' | 'baseline' | 'current'>): boolean;
/** The key that identifies a row across reports. */
export declare function rowKey(row: Pick<Row, 'case' | 'variant' | 'metric'>): string;
/** A report with no rows, for a comparison that could not or need not be made. */
export declare function emptyReport(verdict: Verdict): Report;
export {};
