import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { deltagate, ROOT, scratch } from '../support/command.js'

const REGRESSIONS = {
  'llm-paired': ['serve/summary output'],
  'cache-arms': ['decode decode'],
  'kernel-nightly': ['Matmul/N=512 :: blocked time', 'RMSNorm/D=256 :: forward max_diff'],
  'kernel-trials': ['attention status', 'conv_relu time'],
}

describe.each(Object.entries(REGRESSIONS))('examples/%s', (name, regressions) => {
  const folder = join(ROOT, 'examples', name)
  const args = /cli\.js (.*)/.exec(readFileSync(join(folder, 'README.md'), 'utf8'))[1].split(' ')

  test("the README's command finds what the README says", () => {
    const { rows, warnings } = JSON.parse(deltagate(folder, ...args, '--report', 'json').stdout)
    const found = rows.filter(({ outcome }) => outcome === 'regressed').map((row) => `${row.case} ${row.metric}`)
    expect([found.toSorted((a, b) => a.localeCompare(b)), warnings]).toEqual([regressions, []])
  })

  test('with no mapping, the same number of cases is found wanting', () => {
    const bare = args.slice(0, -2).map((arg) => (arg.includes('.json') ? join(folder, arg) : arg))
    const { rows } = JSON.parse(deltagate(scratch(), ...bare, '--report', 'json').stdout)
    const found = rows.filter(({ outcome }) => outcome === 'regressed' || outcome === 'suspect')
    expect(new Set(found.map((row) => row.case)).size).toBe(regressions.length)
  })
})
