import fc from 'fast-check'
import { expect, test } from 'vitest'
import { renderMarkdown } from '../../src/render/markdown.ts'
import { renderText } from '../../src/render/text.ts'
import { headline } from '../../src/render/views/headline.ts'
import { htmlOf, tablesOf, textOf } from './github-html.js'
import { many, report, status, suite, timing } from './reports.js'

const PIECES = [
  ...'`|\\*_~$<>&#[]()!:-+=. \n\r\t'.split(''),
  '``',
  '```',
  '1.',
  'word',
  'ケ🙂',
  '@team',
  '#12',
  'GH-12',
  ':tada:',
  'https://example.test',
  'www.example.test',
  '<img src=x>',
  '</details>',
  '<!--',
  '::error::',
  '##[error]',
  '\u001b[2J',
]
const untrusted = fc.array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(''))
const SEEDED = { seed: 1, numRuns: 400 }

function reportsWith(text) {
  const everywhere = { variant: text, metric: text, unit: text, reason: text }
  const rows = [
    status(text, 'regressed', text, text, { metric: 'output', reason: text }),
    suite(30, { variant: text, reason: text }),
    timing(text, 'regressed', 1, 2, everywhere),
    timing(text, 'suspect', 1, 2, everywhere),
    timing('other', 'suspect', 1, 2, everywhere),
  ]
  const context = { baseline: { ref: text, commit: text }, notes: [text] }
  return [
    report(rows, { ...context, warnings: [text], missingVariants: [text] }),
    report([], context),
    report([], { verdict: 'error', error: text }),
  ]
}

test('no text becomes markup, a link, a mention or an emoji in a comment', () => {
  const ownTags = /<\/?(?:h3|p|ul|li|table|thead|tbody|tr|th|td|details|summary|strong)(?: align="right")?>/g
  fc.assert(
    fc.property(untrusted, (text) => {
      for (const given of reportsWith(text)) {
        const html = htmlOf(renderMarkdown(given, { name: text, acceptLabel: text }))
        const outsideCode = html.replace(/<code>[^<]*<\/code>/g, ' ').replace(ownTags, ' ')
        expect(outsideCode).not.toContain('<')
        expect(textOf(outsideCode)).not.toMatch(/[@#$`|]|GH-12|:tada:|example\.test/)
        expect(html.split('<details>').length).toBe(html.split('</details>').length)
      }
    }),
    SEEDED,
  )
})

test('no name moves the cells of its row', () => {
  fc.assert(
    fc.property(untrusted, (text) => {
      const [[, row]] = tablesOf(renderMarkdown(report([timing(text, 'regressed', 1, 2)])))
      expect(row.slice(1)).toEqual(['100% slower', '1.00 s', '2.00 s', '1.10 s'])
    }),
    SEEDED,
  )
})

test('no text becomes a workflow command or controls the terminal', () => {
  fc.assert(
    fc.property(untrusted, (text) => {
      for (const given of reportsWith(text)) {
        for (const output of [renderText(given, { color: false, width: 60 }), renderMarkdown(given)]) {
          expect(output).not.toMatch(/^\s*::|##\[|\r/m)
          expect(output).not.toContain('\u001b')
        }
      }
    }),
    SEEDED,
  )
})

test('names and messages can still be read', () => {
  const [id, reason] = ['a|b `c` <T> *d*', 'expected <nil>, got map[a:1] for @user_id.']
  expect(tablesOf(renderMarkdown(report([status(id, 'regressed', 'pass', 'fail', { reason })])))[0][1]).toEqual([
    id,
    '✅ pass',
    '❌ fail',
    reason,
  ])
})

const crowded = report(
  [
    timing('worst', 'regressed', 1, 90),
    ...many(3000, (i) => timing(`größe/${'ケース'.repeat(40)}/${i}`, 'regressed', 1, 3)),
    ...many(500, (i) => timing(`faster/${i}`, 'improved', 3, 1)),
  ],
  { warnings: many(200, (i) => `Warning ${i}.`) },
)

test('a comment of any size fits, with its folds closed', () => {
  fc.assert(
    fc.property(fc.nat(30_000), (maxBytes) => {
      const markdown = renderMarkdown(crowded, { maxBytes })
      expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(maxBytes)
      expect(markdown.split('<details>').length).toBe(markdown.split('</details>').length)
    }),
    { seed: 1, numRuns: 100 },
  )
})

test.each([2000, 8000, 65_535])(
  'in %i bytes the worst row and the advice stay, and every other row is shown or counted',
  (maxBytes) => {
    const markdown = renderMarkdown(crowded, { maxBytes, acceptLabel: 'ok' })
    const shown = markdown.match(/^(?:\| `|- Warning|Warning:)/gm).length
    const counted = [...markdown.matchAll(/and ([\d,]+) more rows? not shown/g)].map(([, n]) =>
      Number(n.replace(',', '')),
    )
    expect(tablesOf(markdown)[0][1][0]).toBe('worst')
    expect(markdown).toContain('add the label `ok`')
    expect(counted.reduce((sum, n) => sum + n, shown)).toBe(3501 + 200)
  },
)

test('improvements are cut before regressions', () => {
  const markdown = renderMarkdown(crowded, { maxBytes: 8000 })
  expect(markdown).not.toContain('faster/')
  expect(tablesOf(markdown)[1].length).toBeGreaterThan(10)
})

test('a huge name or message does not crowd out the other rows', () => {
  const huge = 'x`'.repeat(500_000)
  const rows = [
    status(huge, 'regressed', 'pass', 'fail', { reason: huge, variant: huge }),
    timing('slow', 'regressed', 1, 2, { unit: huge }),
  ]
  const markdown = renderMarkdown(report(rows, { warnings: [huge], notes: [huge] }), { maxBytes: 65_535 })
  expect(tablesOf(markdown).map((table) => table.length)).toEqual([2, 2])
})

test("a headline with huge names fits a check's title", () => {
  const missingVariants = many(3, (i) => `${i}`.repeat(500))
  expect(
    headline(
      report([status('broken', 'regressed', 'pass', 'fail'), suite(30, { variant: 'v'.repeat(500) })], {
        missingVariants,
      }),
    ).length,
  ).toBeLessThanOrEqual(255)
})
