// Reads files of a project's own layout, through given or inferred mappings.
import { groupBy } from '../model/collections.ts'
import { LayoutError } from '../model/error.ts'
import type { Mapping } from '../model/mapping.ts'
import { quote } from '../model/validate.ts'
import { inferMappings } from './infer/index.ts'
import { widen } from './infer/widen.ts'
import { applyMappings } from './mapping/index.ts'
import { type ReadFile, withPlace } from './observations.ts'
import { hasResults } from './passed-over.ts'
import type { TextFile } from './syntax/source.ts'
import { listPaths, listSome } from './unread.ts'

// What differs from run to run in a file's name: a date, a time, a run number or a commit.
const CHANGING = /(?<![a-z\d])(?=[a-f]{0,39}\d)[a-f\d]{7,40}(?![a-z\d])|\d+(?:[-_.:T]\d+)*/gi
const GLOB_SYNTAX = /[\\*?[\]{}()!+@|]/g

/**
 * Reads a file with the mappings. Undefined if none selects the file. If they match nothing, there are no observations.
 */
export function readByMapping(source: TextFile, mappings: Mapping[], format = 'mapping'): ReadFile | undefined {
  const results = mappings.length > 0 && source.table && applyMappings(source.table, mappings)
  if (!results) return undefined
  const placed = withPlace(results, source.path)
  placed.warnings?.unshift(...source.warnings)
  const line = source.table!.unreadLine
  if (line)
    placed.incomplete?.push(
      `${source.path}, line ${line}: these figures were not read. Give them a header, or names and units.`,
    )
  return { path: source.path, format, results: placed }
}

interface Inference {
  read: ReadFile[]
  mappings: Mapping[]
  notes: string[]
}

/**
 * Reads the `sources` that look like results, by inference. The `given` mappings, which were inferred from the current
 * run, are used wherever they fit. `known` are the files of the run that were already read in another way.
 */
export function readByInference(sources: TextFile[], known: ReadFile[], given: Mapping[] | undefined): Inference {
  // A log can hold something like a table, so logs are read only when no other file gave results.
  const [data, logs] = [sources.filter(({ isData }) => isData), sources.filter(({ isData }) => !isData)]
  const ofData = infer(data, given)
  const { read, mappings, reused, unplaced } = known.length + ofData.read.length > 0 ? ofData : infer(logs, given)
  if (given && known.length === 0 && !reused && sources.some(hasResults)) {
    const cure = 'To compare across a change of layout, write a `read:` mapping for each.'
    throw new LayoutError(`The layout of ${listPaths(sources)} is not that of the current results. ${cure}`)
  }
  // No file fits the current layout and none has results. Inference could still find a number in
  // `{ "results": [], "elapsed": 12.5 }`, but that is not a result.
  if (given && known.length === 0 && !reused) return { read: [], mappings: [], notes: [] }
  const note = `The layout of ${listPaths(read)} was inferred. \`deltagate inspect\` prints the mapping, to check and paste under \`read:\`.`
  return { read, mappings, notes: read.length > 0 ? [note, ...describeUnplaced([...unplaced])] : [] }
}

function describeUnplaced(names: string[]): string[] {
  return names.length > 0 ? [`Not placed, and so only shown: ${listSome(names.map((name) => quote(name)))}.`] : []
}

function infer(
  sources: TextFile[],
  given: Mapping[] = [],
): Omit<Inference, 'notes'> & { reused: boolean; unplaced: Set<string> } {
  const read: ReadFile[] = []
  const layouts: { files: string; mappings: Mapping[] }[] = []
  const unplaced = new Set<string>()
  let reused = false
  for (const source of sources) {
    if (!source.table) continue
    const files = patternOf(source)
    const attempt = (mappings: Mapping[], doubts: string[] = []): boolean => {
      const found = readByMapping(source, mappings, 'inferred')
      if (!found?.results.observations.length) return false
      found.results.warnings?.push(...doubts)
      if (source.advice) found.results.warnings?.push(`${source.path} was read by inference. ${source.advice}`)
      read.push(found)
      return true
    }
    // Patterns can overlap, so the mappings that were inferred for this very name come first.
    if (attempt(given.filter((mapping) => mapping.files === files)) || attempt(given)) reused = true
    else if (!attempt(layouts.filter((layout) => layout.files === files).flatMap(({ mappings }) => mappings))) {
      const inferred = inferMappings(source.table)
      if (!attempt(inferred.mappings, inferred.warnings)) continue
      layouts.push({ files, mappings: inferred.mappings })
      for (const name of inferred.unplaced) unplaced.add(name)
    }
  }
  return { read, reused, unplaced, mappings: [...(reused ? given : []), ...mappingsOfLayouts(layouts)] }
}

/** Extends the mappings with what inference finds in the baseline's files, taking one file for each name pattern. */
export function widenedBy(sources: TextFile[], mappings: Mapping[]): Mapping[] {
  return [...groupBy(sources, patternOf)].reduce(
    (before, [files, [source]]) => widen(before, inferMappings(source!.table!).mappings, source!.table!, files),
    mappings,
  )
}

/** A glob for the files of this name in any run. */
function patternOf({ path }: TextFile): string {
  return path.replace(GLOB_SYNTAX, '?').replace(CHANGING, '*')
}

/** The mappings of all layouts. A single layout reads files of any name, and several are each tied to their `files`. */
function mappingsOfLayouts(layouts: { files: string; mappings: Mapping[] }[]): Mapping[] {
  if (new Set(layouts.map(({ mappings }) => JSON.stringify(mappings))).size === 1) return layouts[0]!.mappings
  return layouts.flatMap(({ files, mappings }) => mappings.map((mapping) => ({ files, ...mapping })))
}
