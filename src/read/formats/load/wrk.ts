// wrk and wrk2. Tests of one route with the same settings are repetitions.
import { type Configured, tellApart } from '../../ids.ts'
import type { Observation } from '../../observations.ts'
import { cutOff, metric } from '../cases.ts'
import type { Metric } from '../../../model/run.ts'
import type { TextFormat } from '../format.ts'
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

export const wrk: TextFormat = {
  name: 'wrk',
  syntax: 'text',
  marks: [' threads and '],
  read(lines, path) {
    const starts = lines.flatMap((line, index) => (START.test(line) ? index : []))
    const tests = starts.map((start, index) => readTest(lines.slice(start, starts[index + 1]), path))
    return { observations: tellApart<Observation>(tests) }
  },
}

function readTest(lines: string[], path: string): Configured<Observation> {
  const text = lines.join('\n')
  const numberAt = (pattern: RegExp): number => Number(pattern.exec(text)?.[1] ?? 0)
  if (!/^Transfer\/sec:/m.test(text)) throw cutOff(path, lines.findLast(Boolean)!)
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
    { sent: numberAt(/(\d+) requests in /) + lost, failed: numberAt(/Non-2xx or 3xx responses: (\d+)/) + lost },
    metric('throughput', numberAt(/^Requests\/sec: +([\d.]+)/m), { unit: 'requests/s' }),
    MEDIAN.test(text) ? latency('time', MEDIAN) : latency('mean', MEAN),
    latency('p99', P99, { gate: false }),
  )
  return { ...observation, settings: { threads, connections } }
}
