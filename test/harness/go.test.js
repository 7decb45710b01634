// The real Go toolchain, driven. The benchmarks report times of their own choosing, so no verdict depends on the machine.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { readRun } from '../../src/index.ts'
import { edited, isInstalled, measure } from '../measure/project.js'
import { scratch } from '../support/command.js'
import { headlineOf, outcomes } from '../support/runs.js'

const library = (parse = 100, more = '') => `package m\n\nvar Parse = ${parse}.0\n${more}\n`
const testFile = (...functions) => `package m

import ("testing"; "time")

func report(b *testing.B, ns float64) {
	for end := time.Now().Add(time.Duration(b.N) * 20 * time.Microsecond); time.Now().Before(end); {}
	b.ReportMetric(ns, "ns/op")
}
${functions.join('\n')}
`
const PARSE = 'func BenchmarkParse(b *testing.B) { report(b, Parse) }'
const sizes = (...names) =>
  `func BenchmarkSort(b *testing.B) { ${names.map((name) => `b.Run("${name}", func(b *testing.B) { report(b, 50) })`).join('; ')} }`
const SORT = sizes('size-16', 'a+b (c)')
const FILES = { 'go.mod': 'module example.org/m\n\ngo 1.20\n', 'm.go': library(), 'm_test.go': testFile(PARSE, SORT) }
const PLAIN = 'go test -bench . ./...'

const judge = (edits, words = [PLAIN], files = {}) => measure(edited({ ...FILES, ...files }, edits), words)
const named = (report) =>
  Object.entries(outcomes(report)).map(([id, outcome]) => `${id.replace('example.org/m/', '')} ${outcome}`)

describe.skipIf(!isInstalled('go', 'version'))('go test -bench', () => {
  test('each case is decided by itself', () => {
    const { report, stderr } = judge({ 'm.go': library(120) })
    expect(named(report)).toEqual([
      'BenchmarkParse regressed',
      'BenchmarkSort/size-16 unchanged',
      'BenchmarkSort/a+b_(c) unchanged',
    ])
    expect(report.rows.map(({ paired }) => paired.roundPercents.length > 3)).toEqual([true, false, false])
    expect(stderr).toMatch(/Deciding \d cases will take about/)
  })

  test('a function that an edit only moves keeps its place in a cache line', () => {
    const place = `package m

import ("reflect"; "testing")

func BenchmarkPlace(b *testing.B) { report(b, 100+float64(reflect.ValueOf(Moved).Pointer()%64)) }
`
    const before = (pad) => library(100, `${pad}\n//go:noinline\nfunc Moved() int { return 1 }`)
    const pad = '//go:noinline\nfunc pad() float64 { return 100 }\nvar Pad = pad'
    const files = {
      'm.go': before(''),
      'place_test.go': `${place}\nfunc init() { keep() }`,
      'z.go': 'package m\nfunc keep() {}',
    }
    const edits = { 'm.go': before(pad), 'z.go': 'package m\nvar Kept any\nfunc keep() { Kept = Pad }' }
    const { report } = judge(edits, ['go test -bench Place'], files)
    expect(report.rows.map(({ baseline, current }) => [baseline, current])).toEqual([[1e-7, 1e-7]])
  })

  test('rounds run fresh copies of the program, so no one place in memory decides', () => {
    const log = join(scratch({}), 'copies')
    const noting = `package m

import ("fmt"; "os"; "syscall")

func init() {
	var self syscall.Stat_t
	syscall.Stat(os.Args[0], &self)
	log, _ := os.OpenFile("${log}", os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	fmt.Fprintln(log, os.Args[0], self.Ino)
}
`
    judge({ 'm.go': library(120) }, [PLAIN], { 'noting_test.go': noting })
    const lines = [...new Set(readFileSync(log, 'utf8').trim().split('\n'))]
    const programs = new Set(lines.map((line) => line.split(' ')[0]))
    expect(lines.length).toBeGreaterThan(programs.size)
  })

  test('a toolchain that cannot align functions is driven all the same', () => {
    const files = { 'old-go.sh': `case $GOFLAGS in *funcalign*) exit 2 ;; esac; exec ${PLAIN}` }
    const { report, stderr } = judge({ 'm.go': library(120) }, ['--harness', 'go', 'sh old-go.sh'], files)
    expect(named(report)[0]).toBe('BenchmarkParse regressed')
    expect(stderr).toContain('Looking at 2 benchmarks')
  })

  test("the user's own linker flags are kept", () => {
    const files = {
      'm.go': library(100, 'var Mark string'),
      'm_test.go': testFile('func BenchmarkMark(b *testing.B) { report(b, float64(len(Mark))) }'),
    }
    const { report } = judge({ NOTES: 'x' }, ["go test -bench . -ldflags '-X example.org/m.Mark=four'"], files)
    expect(report.rows.map(({ current }) => current)).toEqual([4e-9])
  })

  test.each(['-bench Sort/size', '-bench "Parse|Sort/a" -cpu 1,2', '-bench . -json -count 2'])(
    '%s gives the ids that `path` gives',
    (flags) => {
      const made = edited(FILES, {})
      const { stdout } = spawnSync('bash', ['-c', `go test ${flags} -benchtime 1x`], {
        cwd: made.folder,
        encoding: 'utf8',
      })
      const { cases } = readRun(join(scratch({ 'out.txt': stdout }), 'out.txt'))
      const { report } = measure(made, [`go test ${flags}`])
      expect(Object.keys(outcomes(report)).toSorted()).toEqual(cases.map(({ id }) => id).toSorted())
      expect(report.account.checked).toBe(true)
    },
  )

  test("a count of iterations that the user set is kept, and so are the tests' own flags", () => {
    const counted =
      'var scale = flag.Float64("scale", 1, "")\nfunc BenchmarkN(b *testing.B) { b.ReportMetric(float64(b.N) * *scale, "ns/op") }'
    const files = { 'n_test.go': `package m\nimport ("flag"; "testing")\n${counted}\n` }
    const { report } = judge({}, ['go test -bench N -benchtime 7x -scale 10'], files)
    expect(report.rows[0].current).toBeCloseTo(70e-9, 12)
  })

  test('a wrapper is driven when the harness is named', () => {
    const { report, stderr } = judge({ 'm.go': library(120) }, ['--harness', 'go', 'sh bench.sh'], {
      'bench.sh': 'go test -bench Parse',
    })
    expect([named(report), stderr.includes('Looking at 1 benchmark')]).toEqual([['BenchmarkParse regressed'], true])
  })

  const TEST =
    'package m\nimport "testing"\nfunc TestParse(t *testing.T) { if Parse < 100 { t.Fatal("a private word") } }\n'

  test('a test that the command would run gates, and its words stay in the log', () => {
    const { report, stderr } = judge({ 'm.go': library(99) }, [PLAIN], { 't_test.go': TEST })
    expect(named(report)[0]).toBe('TestParse regressed')
    expect([stderr, JSON.stringify(report)].map((text) => text.includes('a private word'))).toEqual([true, false])
    expect(judge({ 'm.go': library(99) }, ["go test -run '^$' -bench ."], { 't_test.go': TEST }).report.verdict).toBe(
      'pass',
    )
  })

  test('a new test that fails is no known failure, though it would fail on the baseline too', () => {
    expect(named(judge({ 't_test.go': TEST.replace('< 100', '> 0') }).report)[0]).toBe('TestParse regressed')
  })

  test('a benchmark that now panics fails', () => {
    const files = {
      'm_test.go': testFile('func BenchmarkParse(b *testing.B) { if Parse > 100 { panic("no") }; report(b, 5) }', SORT),
    }
    expect(named(judge({ 'm.go': library(101) }, [PLAIN], files).report)[0]).toBe('BenchmarkParse regressed')
  })

  test("a change that does not compile fails at once, in the compiler's words", () => {
    const { status, stderr } = judge({
      'm.go': library(100, 'func f() { unused := 1 }'),
      'deltagate.yml': 'rules: [{ flaky: true }]',
    })
    expect([status, stderr]).toEqual([1, expect.stringContaining('declared and not used')])
    expect(stderr).not.toContain('Looking at')
  })

  test('a benchmark that the change adds runs on the base too, and one that it removes is missed', () => {
    const added = 'func BenchmarkTwice(b *testing.B) { report(b, 2*Parse) }'
    const { report } = judge({ 'm.go': library(150), 'm_test.go': testFile(sizes('size-16'), added) })
    expect(named(report).toSorted()).toEqual([
      'BenchmarkParse removed',
      'BenchmarkSort/a+b_(c) removed',
      'BenchmarkSort/size-16 unchanged',
      'BenchmarkTwice regressed',
    ])
  })

  test('more work in an edited benchmark is no slowdown, and the edit is pointed out', () => {
    const { report } = judge({ 'm_test.go': testFile(PARSE.replace('b, Parse', 'b, 3*Parse'), SORT) })
    expect([report.verdict, report.warnings]).toEqual([
      'pass',
      [expect.stringContaining('edits benchmarks in "m_test.go"')],
    ])
  })

  test('a new test that needs the new code leaves the benchmarks like for like', () => {
    const newTest = 'package m\nimport "testing"\nfunc TestNew(t *testing.T) { New() }\n'
    expect(judge({ 'm.go': library(100, 'func New() {}'), 'new_test.go': newTest }).report.account.checked).toBe(true)
  })

  test('where the base cannot build the edited benchmarks, it says which are not like for like', () => {
    const files = { 'm_test.go': testFile(PARSE), 's_test.go': `package m\nimport "testing"\n${SORT}\n` }
    const edits = {
      'm.go': library(100, 'func New() {}'),
      'm_test.go': testFile(PARSE.replace('report', 'New(); report')),
    }
    const { report } = judge(edits, [PLAIN], files)
    expect(headlineOf(report)).toBe('⚠️ No regression found · 1 case is not like for like')
    expect(report.warnings[0]).toContain('BenchmarkParse')
  })

  test.skipIf(process.platform !== 'linux' || availableParallelism() < 2)(
    'together gives a case with threads no tick',
    () => {
      const parallel =
        'func BenchmarkMany(b *testing.B) { c := make(chan int); for i := 0; i < 4; i++ { go func() { for j := 0; j < b.N*20000; j++ {}; c <- 0 }() }; for i := 0; i < 4; i++ { <-c }; b.ReportMetric(5, "ns/op") }'
      const { report } = judge({}, ['--pairing', 'together', 'go test -bench Many'], {
        'm_test.go': testFile(parallel),
      })
      expect(headlineOf(report)).toBe('⚠️ Nothing was compared · 1 case with threads ran on one core')
    },
  )

  const SLEEPS = 'func BenchmarkWait(b *testing.B) { time.Sleep(time.Duration(Parse-100) * time.Second); report(b, 5) }'

  test('the limit gives a report that lists what was not reached', () => {
    const files = { 'm.go': library(200), 'm_test.go': testFile(SORT, SLEEPS) }
    const { report } = judge({}, ['--time-limit', '8s', PLAIN], files)
    expect(report.rows.filter(({ unchecked }) => unchecked).map((row) => `${row.case} ${row.unchecked}`)).toEqual([
      'example.org/m/BenchmarkWait not-reached',
    ])
    expect(report.warnings[0]).toBe('The `time-limit` of 8s ended the measurement. Raise it.')
  })

  test('a case that hangs on the change alone is an error that names it', () => {
    const { status, stderr } = judge({ 'm.go': library(900) }, ['--time-limit', '6s', PLAIN], {
      'm_test.go': testFile(SLEEPS),
    })
    expect([status, stderr]).toEqual([2, expect.stringMatching(/still running ".*BenchmarkWait"/)])
  })
})
