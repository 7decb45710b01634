/** A fault in what the user gave us. Its message names the cause and the cure, and is shown without a stack trace. */
export declare class DeltagateError extends Error {
    name: string;
}
export declare function messageOf(error: unknown): string;
/** The files parse, but the given or inferred mapping finds no cases in them. */
export declare class LayoutError extends DeltagateError {
    name: string;
}
