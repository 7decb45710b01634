import { describe, expect, test } from 'vitest'
import { annotationsOf } from '../../src/action/annotations.ts'
import { render } from '../../src/index.ts'
import { htmlOf, inView } from './github-html.js'
import { report, suite, timing } from './reports.js'

const validate = { function: 'validate', file: 'load.go', line: 12, percent: 80.4, edited: true }
const parse = { function: 'parse', file: 'text/parse.go', line: 3, percent: 45 }
const SENTENCE = '80% of the extra time is in validate (load.go:12), which this change edits.'
const profile = (answer) => ({ answer, samples: { baseline: 200, current: 400 }, calls: [] })
const slow = (id, causes, more) => timing(id, 'regressed', 1, 2, { causes, profile: profile('causes'), ...more })
const linesOf = (...rows) => render(report(rows), 'text').split('\n')

test('the cause stands under its finding, in the comment and the terminal', () => {
  expect(inView(render(report([slow('Load', [validate])]), 'markdown'))).toContain(
    '|\n\n80% of the extra time is in `validate` (`load.go:12`), which this change edits.\n',
  )
  expect(linesOf(slow('Load', [validate]))).toContain(SENTENCE)
  expect(linesOf(slow('Load', [validate], { blocking: false }))).toContain(SENTENCE)
})

test('a second cause is brief, and a third is left out', () => {
  expect(linesOf(slow('Load', [parse, validate, { ...parse, function: 'third' }]))).toContain(
    '45% of the extra time is in parse (text/parse.go:3). Next likeliest: validate (load.go:12).',
  )
})

test('among several findings a line names its cases', () => {
  expect(linesOf(slow('Load', [validate]), timing('Save', 'regressed', 1, 2))).toContain(`Load: ${SENTENCE}`)
  const lines = linesOf(slow('a', [validate]), slow('b', [parse], { variant: 'arm' }), slow('c', [validate]))
  expect(lines).toContain(`- a, c: ${SENTENCE}`)
  expect(lines).toContain('- b on arm: 45% of the extra time is in parse (text/parse.go:3).')
})

test('the cause of a row that is folded away still shows', () => {
  const wall = timing('Load', 'regressed', 1, 2.1, { metric: 'wall' })
  expect(linesOf(wall, slow('Load', [validate]))).toContain(SENTENCE)
  expect(linesOf(suite(100), slow('Load', [validate], { partOfSuite: true }))).toContain(`Load: ${SENTENCE}`)
})

test.each([
  ['even', 'spread evenly'],
  ['waiting', 'a sleep, a lock or I/O'],
  ['outside', "outside the project's own code"],
  ['unclear', 'could not tell'],
  ['causes', 'could not tell'],
])('the answer %s with no cause has a line', (answer, words) => {
  expect(linesOf(slow('Load', [], { profile: profile(answer) })).join('\n')).toContain(words)
})

test('the names of functions and files are only text', () => {
  const name = '`</code><img src=x> @octocat [a](//b)\n::error::\u001b[31m##[group]'
  const rows = [slow('Load', [{ ...validate, function: name, file: name }])]
  expect(htmlOf(render(report(rows), 'markdown'))).not.toMatch(/<img|<a /)
  // oxlint-disable-next-line no-control-regex -- an escape sequence must not get through
  expect(linesOf(...rows).join('\n')).not.toMatch(/^::|\u001b|##\[/m)
})

describe('annotations', () => {
  const source = { file: 'load_test.go', line: 7 }
  const placesOf = (...rows) => annotationsOf(report(rows)).map(({ path, start_line }) => `${path}:${start_line}`)

  test('give the case, the slowdown and the cause', () => {
    expect(annotationsOf(report([slow('Load', [validate, parse])]))).toEqual([
      {
        path: 'load.go',
        start_line: 12,
        end_line: 12,
        annotation_level: 'failure',
        title: 'Load time',
        message: `Load is 100% slower. ${SENTENCE}`,
      },
    ])
  })

  test('mark causes first', () => {
    const worst = timing('Save', 'regressed', 1, 9, { source })
    expect(placesOf(worst, slow('Load', [validate]))).toEqual(['load.go:12', 'load_test.go:7'])
  })

  test('mark a line once', () => {
    const rows = [
      slow('Load', [validate], { source: { file: 'load.go', line: 12 } }),
      slow('Load', [validate], { metric: 'cpu' }),
      slow('Save', [validate]),
    ]
    expect(annotationsOf(report(rows)).map(({ message }) => message)).toEqual([
      `Load is 100% slower. ${SENTENCE} It also slows Save.`,
    ])
  })

  test.each(['../load.go', '/etc/load.go', 'a/../../load.go', ''])('leave out the file %j', (file) => {
    expect(placesOf(slow('Load', [{ ...validate, file }]))).toEqual([])
  })
})
