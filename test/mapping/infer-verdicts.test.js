import { describe, expect, test } from 'vitest'
import { command, compared, comparedWithin, findings, idsOf, inferred, metricsOf, statusesOf } from './support.js'

describe('a mapping inferred from the current run reads the baseline', () => {
  const row = (name, threads, ms, rest) => ({ name, threads, status: 'ok', time_ms: ms, ...rest })
  const baseline = [row('sort', 1, 40.5), row('sort', 4, 11.5), row('scan', 1, 7.5)]

  test('a slowdown', () => {
    const current = baseline.with(1, row('sort', 4, 35.5))
    expect(findings(compared(baseline, current))).toEqual(['sort/threads=4 time_ms regressed'])
  })

  test.each(['crashed', 'kaput'])('a case that is now %s', (status) => {
    const current = baseline.with(2, row('scan', 1, null, { status, error_type: 'Segv' }))
    expect(findings(compared(baseline, current))).toEqual(['scan/threads=1 status regressed'])
  })

  test('an added case', () => {
    const report = compared(baseline, [...baseline, row('scan', 4, 2.5)])
    expect(new Set(report.rows.filter(({ outcome }) => outcome !== 'unchanged').map((row) => row.outcome))).toEqual(
      new Set(['added']),
    )
  })

  test('a removal that leaves a parameter constant blames nothing', () => {
    const report = compared(baseline, baseline.toSpliced(1, 1))
    expect(report.verdict).toBe('pass')
    expect(findings(report).filter((finding) => /regressed|suspect|improved/.test(finding))).toEqual([])
  })

  test('a removed backend is not pooled with the one that remains', () => {
    const rows = 'name,backend,ms\na,cpu,90.5\nb,cpu,80.5'
    expect(findings(compared(`${rows}\na,gpu,1.5\nb,gpu,2.5`, rows))).toEqual(['a/gpu ms removed', 'b/gpu ms removed'])
  })

  test('the last remaining record keeps its id', () => {
    expect(findings(compared('model,ms\nbig,90.5\nsmall,1.5', 'model,ms\nbig,90.5'))).toEqual(['small ms removed'])
  })

  test('an error object that appears', () => {
    const before = { a: { result: { ms: 1.5 } }, b: { result: { ms: 2.5 } } }
    const report = compared(before, { ...before, b: { result: { error: { message: 'boom' } } } })
    expect(findings(report)).toEqual(['b status regressed'])
  })

  test('a summary does not gate when a slow case is added', () => {
    const file = (times) => ({
      results: times.map((ms, index) => ({ name: `c${index}`, ms })),
      summary: { avg_ms: times.reduce((a, b) => a + b) / times.length },
    })
    expect(findings(compared(file([1.5, 2.5]), file([1.5, 2.5, 90.5])))).toEqual([
      'summary avg_ms suspect',
      'c2 ms added',
    ])
    expect(compared(file([1.5, 2.5]), file([1.5, 2.5, 90.5])).verdict).toBe('pass')
  })
})

describe('how a case is judged', () => {
  test('reference, tolerance and work follow from the names', () => {
    const record = {
      name: 'a',
      ours_us: 5.5,
      ref_us: 7.5,
      max_err: 1e-6,
      atol: 1e-4,
      prefill_tok_s: 99.5,
      prompt_tokens: 70,
    }
    expect(metricsOf(inferred([record]))).toMatchObject([
      { name: 'ours_us', reference: [7.5e-6] },
      { name: 'max_err', tolerance: 1e-4 },
      { name: 'prefill_tok_s', work: '70' },
    ])
  })

  test('correctness is the status, where success may ask for more', () => {
    expect(statusesOf(inferred('name,correct,success,ms\na,true,false,1.5\nb,false,false,0'))).toEqual(['pass', 'fail'])
  })

  test('warm-ups are left out', () => {
    expect(metricsOf(inferred('name,warmup,ms\na,true,90\na,false,2'))[0].samples).toEqual([0.002])
  })

  test('a changed output is shown and does not gate', () => {
    const file = (hash) => [{ name: 'a', output_sha256: hash, source_sha256: hash, ms: 1.5 }]
    expect(findings(compared(file('aa'), file('bb')))).toEqual(['a output suspect'])
  })

  test('only stable facts about the hardware are kept', () => {
    const host = { hostname: 'vm7', cpu: { model_name: 'Z1', mhz: 2445.4, cores: 4 }, free_memory_mb: 911 }
    expect(inferred({ host, results: [{ name: 'a', ms: 1.5 }] }).run.environment).toEqual({ cpu: 'Z1', cores: 4 })
  })
})

describe('sides and arms', () => {
  test.each([
    ['prefixes', [{ name: 'a', old_ms: 1.5, new_ms: 2.5 }], ['old', 'new']],
    ['objects', [{ name: 'a', ms: { base: 1.5, head: 2.5 } }], ['base', 'head']],
    ['camel case', [{ name: 'a', timeBeforeMs: 1.5, timeAfterMs: 2.5 }], ['before', 'after']],
    ['keys', { baseline: { a: { ms: 1.5 } }, candidate: { a: { ms: 2.5 } } }, ['baseline', 'candidate']],
    ['a column', 'name,build,ms\na,pr,2.5\na,main,1.5', ['main', 'pr']],
  ])('in %s', (_, content, sides) => {
    expect(new Set(idsOf(inferred(content)))).toEqual(new Set(sides.map((side) => `${side}/a`)))
    expect(comparedWithin(content).rows).toMatchObject([{ case: 'a', baseline: 0.0015, current: 0.0025 }])
  })

  test.each([
    ['memory before and after', { ms: 1.5, rss_before_mb: 11, rss_after_mb: 71 }],
    ['a fixed baseline implementation', { baseline_ms: 9.5, fused_ms: 1.5 }],
  ])('no sides in %s', (_, fields) => {
    expect(command('compare', [{ name: 'a', ...fields }]).stderr).toContain('holds only one side')
  })

  test('arms are found, and cut from the names that start with them', () => {
    const text = 'arm,name,ms\nA,a-short,1.5\nB,b-short,2.5\nC,c-short,3.5'
    expect(idsOf(inferred(text))).toEqual(['A/short', 'B/short', 'C/short'])
    expect(command('inspect', text).stdout).toMatch(/Arms\s+A, B, C\n/)
  })
})
