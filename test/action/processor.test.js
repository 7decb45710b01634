import { expect } from 'vitest'
import { filesOf, jittered, LABEL, nativeRun, outcome, suite, test } from './support.js'
import { storedBy } from './timelines.js'

const scaled = (factor) => Object.fromEntries(Object.entries(suite()).map(([id, time]) => [id, time * factor]))
const on = (processor, files) => ({ processor, files, inputs: { path: 'results.json' } })

test('a whole suite that is slower on another processor is explained by name, for a label too', async ({ hub }) => {
  for (let i = 0; i < 4; i++) await hub.step(hub.push(), on('Swift 1', filesOf(jittered(i))))
  const pull = hub.openPull()
  const step = await hub.step(hub.pushTo(pull), on('Plod 2', filesOf(scaled(1.8))))
  expect([outcome(step), hub.comments[0].body]).toEqual(['pass 0', expect.stringMatching(/⚠️[^]*Plod 2.*Swift 1/)])
  const again = await hub.step(hub.toggleLabel(pull, `not ${LABEL}`), {
    ...on('Swift 1'),
    inputs: { path: 'results.json', 'baseline-workflow': 'bench.yml' },
  })
  expect(outcome(again)).toBe('pass 0')
  expect(outcome(await hub.step(hub.pushTo(pull), on('Swift 1', filesOf(scaled(1.8)))))).toBe('fail 1')
})

test('it is not recorded for results that name their own', async ({ hub }) => {
  const runs = [hub.push(), hub.push()]
  await hub.step(runs[0], on('Swift 1', filesOf(suite())))
  await hub.step(runs[1], on('Swift 1', { 'results.json': { ...nativeRun(suite()), environment: { cpu: 'Own' } } }))
  expect(storedBy(hub, runs[1]).runs.map(({ legs }) => legs[0].runner)).toEqual(['Swift 1', undefined])
})
