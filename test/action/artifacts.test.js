import { expect } from 'vitest'
import { measured, outcome, proposeChange, RESULTS, test, TRIPLED } from './support.js'

test("a re-run's results are the later ones, whatever their id, through both APIs", async ({ hub }) => {
  const run = proposeChange(hub, {})
  const first = hub.artifactOf(run, RESULTS)
  run.attempt++
  expect(hub.upload(run, RESULTS, measured(TRIPLED)[RESULTS]).id).toBeLessThan(first.id)
  expect(outcome(await hub.step(run))).toBe('fail 1')
  expect(outcome(await hub.step(hub.follow(run)))).toBe('fail 1')
})
