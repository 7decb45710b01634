// V8's CPU profile: a tree of calls, and the node that each sample fell in. It samples by the clock, also when idle.
import * as z from 'zod'
import { countOf, type Frame, type Samples, type Stack } from '../samples.ts'

const IDLE = '(idle)'

const profileSchema = z.object({
  nodes: z.array(
    z.object({
      id: z.number(),
      callFrame: z.object({ functionName: z.string(), url: z.string(), lineNumber: z.number() }),
      children: z.array(z.number()).default([]),
    }),
  ),
  samples: z.array(z.number()),
})

export function readV8(text: string): Samples {
  const { nodes, samples } = profileSchema.parse(JSON.parse(text))
  const counts = new Map<number, number>()
  for (const id of samples) counts.set(id, (counts.get(id) ?? 0) + 1)
  // A node comes after its parent.
  const callers = new Map<number, Frame[]>()
  const stacks: Stack[] = []
  for (const { id, callFrame, children } of nodes) {
    const { functionName: name, url, lineNumber } = callFrame
    const file = url.startsWith('file://') ? decodeURIComponent(url.replace(/^file:\/\/(?:\/(?=[A-Z]:))?/, '')) : url
    const frames = [...(callers.get(id) ?? []), { name, file: file || undefined, start: lineNumber + 1 || undefined }]
    for (const child of children) callers.set(child, frames)
    if (counts.has(id) && name !== IDLE) stacks.push({ frames, count: counts.get(id)! })
  }
  return { stacks, busy: countOf(stacks) / samples.length }
}
