import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { globMatcher } from '../../src/model/glob.ts'
import { renderMergeMarkdown, renderNewsMarkdown, renderTrendMarkdown } from '../../src/render/markdown.ts'
import { renderTrendText } from '../../src/render/text.ts'
import { change, commitOf, trendOfValues } from './trends.js'

const RANGE = { lastBefore: 8, firstAfter: 11 }
const START = `deltagate bisect --good ${commitOf(8).slice(0, 12)} --bad ${commitOf(11).slice(0, 12)}`
const trendOf = (...changes) =>
  trendOfValues({ [changes[0].case]: Array.from({ length: 20 }, (_, i) => (i < 10 ? 1 : 2)) }, { changes })
const textOf = (...changes) => renderTrendText(trendOf(...changes), { color: false })

test('a slowdown in a range of commits comes with the command that finds it', () => {
  const changes = [change('io/read', 10, RANGE), change('io/write', 10, RANGE)]
  const trend = trendOf(...changes)
  const command = `${START} --case io/read '<run>'`
  expect(textOf(...changes).match(/deltagate bisect.*/g)).toEqual([command])
  expect(renderTrendMarkdown(trend, {})).toContain(`\`${command}\``)
  expect(renderMergeMarkdown(trend, changes, {}, Infinity)).toContain(command)
  expect(renderNewsMarkdown(trend, [{ changes, cause: 'several commits' }], {}, Infinity)).toContain(command)
})

test('the whole suite has no --case', () => {
  expect(textOf(change('*', 10, { ...RANGE, baseline: undefined, current: undefined }))).toContain(`${START} '<run>'`)
})

test('there is no command for a known commit, an improvement, or runs without commits', () => {
  const known = change('a', 10)
  expect(textOf(known)).not.toContain('bisect')
  expect(renderMergeMarkdown(trendOf(known), [known], {}, Infinity)).not.toContain('bisect')
  expect(textOf(change('a', 10, { ...RANGE, outcome: 'improved' }))).not.toContain('bisect')
  const trend = trendOf(change('a', 10, RANGE))
  trend.runs[8].commit = 'not a commit'
  expect(renderTrendText(trend, { color: false })).not.toContain('bisect')
})

test.each(['a b', "it's $(echo x) `echo y` !!", 'size=*/{a,b}?', 'a\\b\n\tc\u001b[31m\u202e ##[x]', 'größe'])(
  'bash gets a glob that selects %j',
  (id) => {
    const [command] = /deltagate bisect.*/.exec(textOf(change(id, 10, RANGE)))
    const printed = execFileSync('bash', ['-c', `deltagate() { printf '%s\\0' "$@"; }; ${command}`], {
      encoding: 'utf8',
    })
    const [flag, glob, run] = printed.split('\0').slice(5)
    expect([flag, run]).toEqual(['--case', '<run>'])
    expect(glob.replace(/\\(.)/gs, '$1')).toBe(id)
    expect([id, 'size=1/a1'].filter(globMatcher([glob], false))).toEqual([id])
  },
)
