export { findDrift, findSteps } from './changes.ts'
export { learnNoise } from './learn.ts'
