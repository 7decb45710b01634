// Gungraun, which was called iai-callgrind, counts with Valgrind's tools. Its JSON and its text give the same cases.
import * as z from 'zod'
import { isObject } from '../../../model/collections.ts'
import type { Metric } from '../../../model/run.ts'
import { validate } from '../../../model/validate.ts'
import { idOf, numberRepeats } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { cutOff, metric, NO_RESULT } from '../cases.ts'
import { type DataFormat, figureOf, hasKeys, label, remark, asRows, type TextFormat } from '../format.ts'
import { lineFormat } from '../unread-lines.ts'

type ToolCounts = Map<string, number>

/** The counts that are read. Each pattern matches a count's name in the JSON, or in the text without its spaces. */
const COUNTS: [key: RegExp, name: string, details: Partial<Metric>][] = [
  [/^(?:ir|instructions)$/, 'instructions', {}],
  [/^estimatedcycles$/, 'estimated cycles', { gate: false }],
  [/^totalbytes$/, 'allocated', { unit: 'B' }],
  [/^errors$/, 'errors', {}],
]

const totalSchema = z.object({ total: z.object({ summary: z.unknown().optional(), metrics: z.unknown().optional() }) })
const summarySchema = z.object({
  module_path: label,
  id: remark,
  // Version 7 has `data`, and 4 to 6 have `summaries`. Before those, there was only Callgrind's.
  profiles: z
    .array(z.object({ tool: z.string(), data: totalSchema.nullish(), summaries: totalSchema.nullish() }))
    .default([]),
  callgrind_summary: z
    .object({ callgrind_run: totalSchema.nullish(), summaries: z.array(z.object({ events: z.unknown() })).nullish() })
    .nullish(),
})
const isSummary = (row: unknown): boolean => hasKeys(row, 'benchmark_exe', 'module_path')

export const gungraunJson: DataFormat = {
  name: 'gungraun',
  aliases: ['iai-callgrind'],
  syntax: 'data',
  recognises: (data) => asRows(data).some(isSummary),
  claims: (_, { path }) => /(?:^|\/)(?:callgrind|cachegrind|dhat|memcheck)\.[^/]*\.(?:out|log)\b[^/]*$/.test(path),
  read(data, path) {
    const summaries = validate(z.array(summarySchema), asRows(data).filter(isSummary), path)
    const observations = summaries.map(({ module_path: name, id, profiles, callgrind_summary: old }) => {
      const tools = profiles.map(({ tool, data: current, summaries: earlier }): [string, ToolCounts] => [
        tool,
        countsIn(current?.total.metrics ?? Object.values(earlier?.total.summary ?? {})[0]),
      ])
      if (old) tools.push(['callgrind', countsIn(old.callgrind_run?.total.summary ?? old.summaries?.[0]?.events)])
      return counted(idOf(name, id), new Map(tools))
    })
    return { observations: numberRepeats(observations) }
  },
}

function countsIn(metrics: unknown): ToolCounts {
  const entries = Object.entries(isObject(metrics) ? metrics : {})
  return new Map(entries.map(([key, value]) => [key, newValueIn(value) ?? NaN]))
}

/** Each version wraps the new and the old value in its own way: `{ values: { new } }`, `{ metrics: { Both: [new, old] } }`. */
function newValueIn(value: unknown): number | undefined {
  if (Array.isArray(value)) return newValueIn(value[0])
  if (!isObject(value)) return figureOf(value)
  return newValueIn(value.values ?? value.metrics ?? value.new ?? value.Left ?? value.Both ?? value.Int ?? value.Float)
}

// codec::group::encode small:(10)        cli::group::version () -> target/release/tool --version
const HEADING = /^(\w{1,100}(?:::\w{1,100}){0,20})(?: (\w{1,200})(?::|$)|(?<=::\w{1,100}) \(|$)/
//   ======= CACHEGRIND =======
const TOOL = /^ {2}=+ ([A-Z]+) =/
//   Instructions:      1802|1790     (+0.67039%) [+1.00670x]
const COUNT = /^ {2}([A-Z][\w +-]{1,40}): +(?:(\d+)|\d+\.\d+|N\/A)(?:\||\s|$)/
//   ## pid: 4120 thread: 2 part: 1        The last part is `## Total`.
const PART = /^ {2}## /
//   Comparison with encode_fast small:(10)
const COMPARISON = /^ {2}Comparison with /

export const gungraunText: TextFormat = lineFormat({
  name: 'gungraun',
  aliases: ['iai-callgrind'],
  marks: ['  Instructions: ', '  ======= '],
  resultLike: /^\s*Instructions: +\S|^(?! *##).*: +\S+\|(?:\d|N\/A)/,
  read(lines, path, ledger) {
    const benchmarks: [id: string, tools: Map<string, ToolCounts>][] = []
    /** The counts of the heading above, unless another benchmark may have started since. */
    let tools: Map<string, ToolCounts> | undefined
    let tool = 'callgrind'
    for (const [index, line] of lines.entries()) {
      const [, name, id] = HEADING.exec(line) ?? []
      const banner = TOOL.exec(line)?.[1]
      const [, key, digits] = COUNT.exec(line) ?? []
      // A description may go on over several lines, of which one may look like a name.
      if (name && (name.includes('::') || tools?.size !== 0 || !benchmarks.at(-1)![0].includes('::'))) {
        tools = new Map()
        tool = 'callgrind'
        benchmarks.push([idOf(name, id), tools])
      } else if (banner) {
        if (tools?.size && /^\S.*::/.test(lines[index - 1]!)) tools = undefined
        tool = banner.toLowerCase()
      } else if (PART.test(line)) tools?.get(tool)?.clear()
      // The counts of a comparison repeat another benchmark's, so they go to a map that is not kept.
      else if (COMPARISON.test(line)) tools = new Map([[tool, new Map()]])
      else if (key && tools) {
        const counts = tools.get(tool) ?? new Map<string, number>()
        // A benchmark has each count once, so a second one is under a heading that was not understood.
        if (counts.has(key) && knownCountOf(key)) tools = undefined
        else {
          tools.set(tool, digits ? counts.set(key, Number(digits)) : counts)
          ledger.take(index)
        }
      }
    }
    const observations = benchmarks.map(([id, tools]) => counted(id, tools)).filter(({ metrics }) => metrics)
    if (observations.length > 0 && /^ {2}[A-Z].*: +\d*$/.test(lines.at(-1)!)) throw cutOff(path, lines.at(-1)!)
    return { observations: numberRepeats(observations) }
  },
})

function knownCountOf(key: string): (typeof COUNTS)[number] | undefined {
  return COUNTS.find(([known]) => known.test(key.replaceAll(' ', '').toLowerCase()))
}

/** A benchmark's counts as an observation. If a second tool gives the same count, that one gets the tool's name. */
function counted(id: string, tools: Map<string, ToolCounts>): Observation {
  const metrics: Metric[] = []
  for (const [tool, counts] of tools) {
    for (const [key, value] of counts) {
      const [, name, details] = knownCountOf(key) ?? []
      if (!name) continue
      const unique = metrics.some((other) => other.name === name) ? `${tool.toLowerCase()} ${name}` : name
      metrics.push(metric(unique, value, { better: 'lower', exact: true, ...details }))
    }
  }
  metrics.sort((a, b) => Number(b.name === 'instructions') - Number(a.name === 'instructions'))
  return metrics.length > 0 ? { id, metrics } : { id, ...NO_RESULT }
}
