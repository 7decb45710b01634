/** The harnesses that `run` drives. They are named here so that the command's help need not load them. */
export const HARNESS_NAMES = ['go', 'google-benchmark', 'criterion', 'pytest-benchmark', 'vitest', 'hyperfine'] as const
