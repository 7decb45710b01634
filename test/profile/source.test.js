// What source text and profilers' output say about a sample.
import { describe, expect, test } from 'vitest'
import { caseStacksOf } from '../../src/profile/case-stacks.ts'
import { readPerfScript } from '../../src/profile/formats/perf.ts'
import { readV8 } from '../../src/profile/formats/v8.ts'
import { editedLinesOf, SourceText } from '../../src/profile/source.ts'

const editsIn = (text, start, diff) => new SourceText(text).editsIn(start, editedLinesOf(diff)).map(({ line }) => line)

describe('a function is edited', () => {
  const GO = 'func a(\n\tx int,\n) {\nagain:\n\tone()\n}\n\nfunc b() {\n\ttwo()\n}\n'
  const PYTHON = 'def a():\n    one()\n\ndef b():\n    two()\n'

  test.each([
    ['by a changed line', GO, 1, '@@ -5 +5 @@\n-\tzero()\n+\tone()\n', [5]],
    ['by a deleted line', GO, 1, '@@ -6 +5,0 @@\n-\treturn\n', [5]],
    ['by a deleted decorator', PYTHON, 4, '@@ -4 +3,0 @@\n-@cache\n', [4]],
    ['not by a line of the next one', GO, 1, '@@ -9 +9 @@\n-\tzero()\n+\ttwo()\n', []],
    ['not by a comment', GO, 1, '@@ -4,0 +5 @@\n+\t// why\n', []],
    ['not by the deletion of the function after it', PYTHON, 1, '@@ -3,2 +2,0 @@\n-def gone():\n-    pass\n', []],
  ])('%s', (_, text, start, diff, lines) => expect(editsIn(text, start, diff)).toEqual(lines))
})

test('a function starts at its signature, also above a brace on a line of its own', () => {
  const text =
    'namespace n {\nlong Table::load(int a,\n                 int b)\n{\n  if (a) {\n    load(b);\n  }\n}\n}\n'
  expect(new SourceText(text).startOf('n::Table::load', 6)).toBe(2)
})

describe('set-up', () => {
  const BENCHMARK = new SourceText(`func BenchmarkA(b *testing.B) {
	data := prepare()
	for i := 0; i < b.N; i++ {
		fill(data)
	}
	b.ResetTimer()
	for i := 0; i < b.N; i++ {
		b.StopTimer()
		shuffle(data)
		b.StartTimer()
		sort(data)
	}
	check(data)
}`)
  const locate = ({ file }) => ({ file: { path: file, text: BENCHMARK, isBenchmark: file === 'a_test.go', edits: [] } })
  const at = (line, name) => ({
    frames: [...(line ? [{ name: 'BenchmarkA', file: 'a_test.go', line }] : []), { name, file: 'a.go' }],
    count: 1,
  })
  const kept = (...stacks) => caseStacksOf({ stacks, busy: 1 }, locate).map(({ frames }) => frames.at(-1).name)

  test('is left out, and a worker thread is not', () => {
    const stacks = [at(2, 'prepare'), at(4, 'fill'), at(9, 'shuffle'), at(11, 'sort'), at(13, 'check'), at(0, 'worker')]
    expect(kept(...stacks)).toEqual(['sort', 'worker'])
  })

  test('is not guessed at where no sample is in a known loop', () => {
    expect(kept(at(2, 'prepare'), at(13, 'check'))).toEqual(['prepare', 'check'])
  })
})

test("perf's frames have plain names, and their files where there is a line table", () => {
  const sample = [
    'bench ',
    '\t            15d2 std::sort<std::pair<int, long> >',
    '  /usr/include/algorithm:48 (inlined)',
    '\t            15d2 demo::order [clone .isra.0] (/w/bench)',
    '  /w/lib.cc:11',
    '\t            17c8 demo::load::{{closure}}::h0123456789abcdef (/w/bench)',
    '  bench[17c8]',
  ].join('\n')
  expect(readPerfScript(`${sample}\n\n${sample}\n\n`, 4)).toEqual({
    busy: 0.5,
    stacks: [
      {
        count: 2,
        frames: [
          { name: 'demo::load', binary: '/w/bench' },
          { name: 'demo::order', binary: '/w/bench', file: '/w/lib.cc', line: 11 },
          { name: 'std::sort', file: '/usr/include/algorithm', line: 48 },
        ],
      },
    ],
  })
})

test("V8's idle samples are time off the processor", () => {
  const node = (id, functionName, url = '', children = []) => ({
    id,
    callFrame: { functionName, url, lineNumber: url ? 4 : -1 },
    children,
  })
  const nodes = [node(1, '(root)', '', [2, 3]), node(2, '(idle)'), node(3, 'parse', 'file:///w/a%20b.js')]
  expect(readV8(JSON.stringify({ nodes, samples: [2, 2, 2, 3] }))).toEqual({
    busy: 0.25,
    stacks: [{ count: 1, frames: [{ name: '(root)' }, { name: 'parse', file: '/w/a b.js', start: 5 }] }],
  })
})
