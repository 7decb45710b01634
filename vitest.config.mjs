import { defineConfig } from 'vitest/config'
import { viteInlineAssets } from './scripts/inline-assets.mjs'

export default defineConfig({
  plugins: [viteInlineAssets],
  test: {
    include: ['test/**/*.test.js'],
    exclude: ['test/browser/**'],
    maxWorkers: 2,
    testTimeout: 120_000,
  },
})
