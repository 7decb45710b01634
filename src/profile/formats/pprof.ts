// Go's CPU profile: a gzipped pprof message.
import { gunzipSync } from 'node:zlib'
import { Profile } from 'pprof-format'
import { countOf, type Frame, type Samples } from '../samples.ts'

/** The garbage collector's own threads, which mostly run beside the benchmark. */
const BACKGROUND = /^runtime\.(?:gcBgMarkWorker|bgsweep|bgscavenge)$/
// example.org/a/lib.Sort[...].func1.2
const IMPORT_PATH = /^[^[(]*\//
const CLOSURE_OR_TYPES = /\.(?:func|gowrap|deferwrap)\d+(?:\.\d+)*|-range\d+|-fm$|\[.*\]/g

export function readPprof(bytes: Uint8Array): Samples {
  const {
    sample,
    location,
    function: functions,
    stringTable,
    period,
    durationNanos,
  } = Profile.decode(gunzipSync(bytes))
  const textOf = (index: number | bigint): string => stringTable.strings[Number(index)] ?? ''
  const byId = new Map(functions.map((each) => [Number(each.id), each]))
  // A location has several lines where functions were inlined, the innermost first.
  const framesAt = new Map(
    location.map(({ id, line: lines }) => [
      Number(id),
      lines.map(({ functionId, line }): Frame => {
        const { name, filename, startLine } = byId.get(Number(functionId))!
        const short = textOf(name).replace(IMPORT_PATH, '').replace(CLOSURE_OR_TYPES, '')
        return { name: short, file: textOf(filename), line: Number(line), start: Number(startLine) || undefined }
      }),
    ]),
  )
  const stacks = sample
    .map(({ locationId, value }) => ({
      frames: locationId.flatMap((id) => framesAt.get(Number(id)) ?? []).reverse(),
      count: Number(value[0]),
    }))
    .filter(({ frames }) => !frames.some(({ name }) => BACKGROUND.test(name)))
  return { stacks, busy: (countOf(stacks) * Number(period)) / Number(durationNanos) }
}
