// What a sampling profiler saw in one process, in the same form for every profiler.

export interface Frame {
  /** A closure has the name of the function that holds it, where the profiler tells that. */
  name: string
  /** As the profiler wrote it. */
  file?: string
  /** The line that was running. */
  line?: number
  /** The line on which the function starts. */
  start?: number
  /** The program or shared library that holds it, for compiled code with no line table. */
  binary?: string
}

export interface Stack<Of = Frame> {
  /** The outermost caller first. */
  frames: Of[]
  /** How many samples had it. */
  count: number
}

export interface Samples {
  stacks: Stack[]
  /** The share of its time that the benchmark ran on a processor. With several threads it can be over 1. */
  busy: number
}

export function countOf(stacks: Pick<Stack, 'count'>[]): number {
  return stacks.reduce((sum, { count }) => sum + count, 0)
}
