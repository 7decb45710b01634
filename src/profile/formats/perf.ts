// The output of `perf script` with the fields in `PERF_FIELDS`: a paragraph for each sample, the innermost frame first.
import { groupBy } from '../../model/collections.ts'
import type { Frame, Samples } from '../samples.ts'

export const PERF_FIELDS = 'comm,ip,sym,dso,srcline'

// An inlined frame has no binary. The second line is absent, or names no file, where there is no line table.
//     1741 demo::order (/tmp/a/bench)
//   /tmp/a/lib.cc:11
const FRAME = /^\t\s*[\da-f]+ (.+?)(?: \(([/[][^()]*)\))?(?: \(inlined\))?$(?:\n {2}(\/.+):(\d+))?/gm
const INNERMOST_TYPES = /(?:::|(?<=\w))<[^<>]*>/g
// Rust's hash and closures, and GCC's copies of a function.
const SUFFIXES =
  /::h[\da-f]{16}$|::_?\{\{closure\}\}|::\{closure#\d+\}|(?: \[clone [^\]]*\])+|(?:\.(?:isra|part|constprop|llvm)\.\d+|\.cold)+$/g

/** `mostSamples` is how many one thread would have given if it had never waited. */
export function readPerfScript(text: string, mostSamples: number): Samples {
  const samples = text.split('\n\n').filter((sample) => sample.includes('\t'))
  const stacks = Array.from(
    groupBy(samples, (sample) => sample),
    ([sample, { length: count }]) => ({ frames: Array.from(sample.matchAll(FRAME), frameOf).reverse(), count }),
  )
  return { stacks, busy: samples.length / mostSamples }
}

function frameOf([, symbol, binary, file, line]: RegExpMatchArray): Frame {
  let name = symbol!.replace(SUFFIXES, '')
  while (name.search(INNERMOST_TYPES) >= 0) name = name.replace(INNERMOST_TYPES, '')
  return { name, binary, file, line: Number(line) || undefined }
}
