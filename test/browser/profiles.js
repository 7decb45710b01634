// Made-up rows with causes and profiles.
import { many, timing } from '../render/reports.js'
import { seeded } from '../support/runs.js'

export const LEXER = 'github.com/acme/ledger/internal/parser.(*Lexer).nextToken'
const LONG_NAMES = [
  'github.com/acme/ledger/internal/storage/btree.(*Tree[go.shape.string,go.shape.int64]).rebalance',
  'std::__detail::_Map_base<std::basic_string<char>, std::pair<std::basic_string<char> const, int>, std::allocator<int>>::at(std::basic_string<char> const&) const',
  '<alloc::vec::Vec<T,A> as alloc::vec::spec_extend::SpecExtend<T,I>>::spec_extend',
]

/** A call whose times are given in milliseconds. */
export function call(depth, name, baseline, current, file) {
  return { function: name, ...(file && { file }), depth, baseline: baseline / 1000, current: current / 1000 }
}

export function profiledRow(calls, { answer = 'causes', causes, id = 'parse' } = {}) {
  const profile = { answer, samples: { baseline: 1200, current: 1650 }, calls }
  return timing(id, 'regressed', 0.01, 0.014, { causes, profile })
}

/** The lexer began to compile a pattern for each token, and its cache is gone. */
export const parserRow = profiledRow(
  [
    call(0, 'BenchmarkParse', 10, 14),
    call(1, 'github.com/acme/ledger/internal/parser.Parse', 8, 12, 'internal/parser/parse.go'),
    call(2, LEXER, 3.5, 7, 'internal/parser/lexer.go'),
    call(3, 'regexp.MustCompile', 0, 4.2),
    call(3, 'parser.cachedPattern', 0.7, 0, 'internal/parser/cache.go'),
    call(2, 'parser.buildTree', 3, 4, 'internal/parser/tree.go'),
    call(3, 'runtime.mallocgc', 2, 1.5),
    call(1, 'runtime.gcBgMarkWorker', 2, 2),
  ],
  {
    causes: [
      { function: LEXER, file: 'internal/parser/lexer.go', line: 88, percent: 87.5, edited: true },
      { function: 'parser.buildTree', file: 'internal/parser/tree.go', line: 12, percent: 25 },
    ],
  },
)

/** 500 calls with long names. A chain leads 60 deep to the cause, and the other calls branch off it. */
export function largeRow(id = 'large') {
  const random = seeded(7)
  const nameOf = (i) => LONG_NAMES[i % 3].replace(/rebalance|at(?=\()|spec_extend$/, `$&${i}`)
  const chain = many(61, (depth) =>
    call(depth, nameOf(depth), 10 - depth * 0.15, 14 - depth * 0.15, depth % 3 ? undefined : 'src/storage/btree.go'),
  )
  const leaves = many(439, (i) => call(60 - Math.floor(i / 7.4), nameOf(i + 61), 0.018 * random(), 0.018 * random()))
  const causes = [{ function: chain[60].function, file: chain[60].file, line: 310, percent: 100, edited: true }]
  return profiledRow([...chain, ...leaves], { causes, id })
}
