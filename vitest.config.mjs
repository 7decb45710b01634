import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'
import { BaseSequencer } from 'vitest/node'
import { viteInlineAssets } from './scripts/inline-assets.mjs'

/** These take longest, and start first so that none is left to run alone at the end. */
const LONGEST = ['harness/', 'measure/', 'action/']

function rankOf({ moduleId }) {
  const rank = LONGEST.findIndex((path) => moduleId.includes(`/test/${path}`))
  return rank === -1 ? LONGEST.length : rank
}

class LongestFirst extends BaseSequencer {
  async sort(files) {
    return (await super.sort(files)).toSorted((a, b) => rankOf(a) - rankOf(b))
  }
}

export default defineConfig({
  plugins: [viteInlineAssets],
  test: {
    include: ['test/**/*.test.js'],
    exclude: ['test/browser/**'],
    globalSetup: 'test/support/global-setup.js',
    // A worker loads src/ once for all its files, so a test must undo its spies.
    isolate: false,
    // More than the cores, since the tests of time limits mostly wait.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    sequence: { sequencer: LongestFirst },
    testTimeout: 120_000,
  },
})
