import { defineConfig } from 'vitest/config'
import { viteInlineAssets } from './scripts/inline-assets.mjs'

export default defineConfig({
  plugins: [viteInlineAssets],
  test: {
    include: ['test/browser/**/*.test.js'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
