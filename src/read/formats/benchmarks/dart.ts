// Dart's benchmark_harness. A name that is printed again is a repetition.
import { parseNumber } from '../../syntax/numbers.ts'
import { cutOff, metric } from '../cases.ts'
import type { TextFormat } from '../format.ts'
import { lineFormat } from '../unread-lines.ts'

// Encode(RunTime): 12.5 us.
const START = /^(.{1,300}?)\(RunTime(?:Raw)?\):/
const TIME = /^ (\S{1,40}) ([nuµm]?s)\b/

export const dart: TextFormat = lineFormat({
  name: 'dart',
  marks: ['(RunTime'],
  resultLike: /\(RunTime(?:Raw)?\)|\): [\d.]+ us\.$/,
  read(lines, path, ledger) {
    const observations = lines.flatMap((line, index) => {
      const [start, name] = START.exec(line) ?? []
      if (!start) return []
      const [, digits, unit] = TIME.exec(line.slice(start.length)) ?? []
      if (!digits && index === lines.length - 1) throw cutOff(path, line)
      if (digits) ledger.take(index)
      return digits ? { id: name!.trim() || 'benchmark', metrics: [metric('time', parseNumber(digits), { unit })] } : []
    })
    return { observations }
  },
})
