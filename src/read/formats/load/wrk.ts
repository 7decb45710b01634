// wrk and wrk2. Tests of one route with the same settings are repetitions.
import { type Configured, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { cutOff, metric } from '../cases.ts'
import type { Metric } from '../../../model/run.ts'
import type { TextFormat } from '../format.ts'
import { lineFormat } from '../unread-lines.ts'
import { loadCase, routeOf } from './requests.ts'

// Running 30s test @ http://127.0.0.1:8080/cart
const START = /^Running \S+ test @ (\S+)/
//   2 threads and 100 connections
const SETTINGS = /(\d+) threads and (\d+) connections/
//     Latency     5.61ms   10.85ms  78.70ms   93.93%
const MEAN = /^ +Latency +([\d.]+)([a-z]+)/m
//      50%    2.87ms
const MEDIAN = /^ +50(?:\.0+)?% +([\d.]+)([a-z]+)/m
const P99 = /^ +99(?:\.0+)?% +([\d.]+)([a-z]+)/m
//   Socket errors: connect 0, read 3, write 0, timeout 12
const SOCKET_ERRORS = /Socket errors: connect (\d+), read (\d+), write (\d+), timeout (\d+)/
const SENT = /(\d+) requests in /
const REFUSED = /Non-2xx or 3xx responses: (\d+)/
const RATE = /^Requests\/sec: +([\d.]+)/m
const FIGURES = [MEDIAN, SOCKET_ERRORS, SENT, REFUSED, RATE]

export const wrk: TextFormat = lineFormat({
  name: 'wrk',
  marks: [' threads and '],
  resultLike:
    /Requests\/sec:|\d requests in .* read$|Non-2xx|3xx responses:|Socket errors:|^\W*50(?:\.0+)?% +(?:\S+ +)?[\d.]+[a-z]+$/,
  read(lines, path, ledger) {
    const starts = lines.flatMap((line, index) => (START.test(line) ? index : []))
    const tests = starts.map((start, index) => {
      const rest = lines.slice(start, starts[index + 1])
      const testLines = rest.slice(0, rest.findIndex((line) => line.startsWith('Transfer/sec:')) + 1)
      if (testLines.length === 0) throw cutOff(path, rest.findLast(Boolean)!)
      for (const [i, line] of testLines.entries())
        if (FIGURES.some((figure) => figure.test(line))) ledger.take(start + i)
      return readTest(testLines.join('\n'))
    })
    return { observations: tellApart<Observation>(tests) }
  },
})

function readTest(text: string): Configured<Observation> {
  const numberAt = (pattern: RegExp): number => Number(pattern.exec(text)?.[1] ?? 0)
  const latency = (name: string, pattern: RegExp, details?: Pick<Metric, 'gate'>): Metric => {
    const [, digits, unit] = pattern.exec(text) ?? []
    return metric(name, digits === undefined ? undefined : Number(digits), {
      unit: unit === 'm' ? 'min' : unit,
      ...details,
    })
  }
  const lost = (SOCKET_ERRORS.exec(text) ?? []).slice(1).reduce((sum, errors) => sum + Number(errors), 0)
  const [, threads, connections] = SETTINGS.exec(text) ?? []
  const observation = loadCase(
    routeOf(START.exec(text)![1]!),
    { sent: numberAt(SENT) + lost, failed: numberAt(REFUSED) + lost },
    metric('throughput', Number(RATE.exec(text)?.[1]), { unit: 'requests/s' }),
    MEDIAN.test(text) ? latency('time', MEDIAN) : latency('mean', MEAN),
    latency('p99', P99, { gate: false }),
  )
  return { ...observation, settings: { threads, connections } }
}
