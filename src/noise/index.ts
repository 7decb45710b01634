export { findDrift, findSteps } from './changes.ts'
export { learnNoise } from './learn.ts'
export type { NoiseBands, NoiseLeg } from './types.ts'
