export { learnNoise } from './learn.ts'
export type { NoiseLeg } from './types.ts'
