// GNU `time -v`. A command that is timed again is a repetition.
import { portable } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { parseNumber } from '../../syntax/numbers.ts'
import { cutOff, measuredCase, metric } from '../cases.ts'
import type { TextFormat } from '../format.ts'
import { lineFormat } from '../unread-lines.ts'

// 	Command being timed: "sort big.txt"
const COMMAND = /^\s*Command being timed: "(.*?)"?$/
// 	Elapsed (wall clock) time (h:mm:ss or m:ss): 0:00.63
const FIGURE = /^\s*(User time|System time|Elapsed|Maximum resident|Exit status).*: ([\d:.,]+)$/
const SIGNAL = /^Command terminated by (signal \d+)/

export const gnuTime: TextFormat = lineFormat({
  name: 'gnu-time',
  marks: ['Command being timed: '],
  wraps: true,
  resultLike: /Command being timed|\(wall clock\) time|(?<!Average) resident set size/,
  read(lines, path, ledger) {
    const reports: { id: string; signal?: string; figures: Map<string, number> }[] = []
    for (const [index, line] of lines.entries()) {
      const command = COMMAND.exec(line)?.[1]
      const signal = SIGNAL.exec(lines[index - 1] ?? '')?.[1]
      if (command !== undefined) reports.push({ id: portable(command) || 'command', signal, figures: new Map() })
      const [, name, written = ''] = FIGURE.exec(line) ?? []
      const value = written.split(':').reduce((total, part) => total * 60 + parseNumber(part), 0)
      const figures = reports.at(-1)?.figures
      // The exit status ends a report.
      const isFigure = name !== undefined && figures?.has('Exit status') === false
      if (isFigure) figures.set(name, value)
      if (isFigure || command !== undefined) ledger.take(index)
    }
    const observations = reports.map(({ id, signal, figures }): Observation => {
      const code = figures.get('Exit status')
      if (code === undefined) throw cutOff(path, lines.findLast(Boolean)!)
      if (signal || code !== 0)
        return { id, status: 'fail', message: signal ? `killed by ${signal}` : `exit code ${code}` }
      return measuredCase(
        id,
        metric('time', figures.get('Elapsed'), { unit: 's' }),
        metric('user', figures.get('User time'), { unit: 's', gate: false }),
        metric('system', figures.get('System time'), { unit: 's', gate: false }),
        metric('memory', figures.get('Maximum resident'), { unit: 'KiB' }),
      )
    })
    return { observations }
  },
})
