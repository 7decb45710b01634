// Recognises the console output of tools whose results are read only from an export, such as a JSON file. That output
// rounds its figures, leaves out failures or mixes in other numbers, so it must not be taken for a project's own table.

const SEARCHED_CHARACTERS = 100_000

const CONSOLES: [tool: string, cure: string, printed: RegExp][] = [
  ['Google Benchmark', '--benchmark_out=out.json', /^Benchmark +Time +CPU +Iterations/m],
  ['pytest-benchmark', '--benchmark-json out.json', /^Name \(time in \w+\) +\w/m],
  ['pytest', '--junitxml out.xml', /^=+ test session starts =+$/m],
  [
    'hyperfine',
    '--export-json out.json',
    /^ +Time \((?:mean . σ|abs ≡)\):|^Benchmark #?\d+: .*\n+ +(?:Wall )?[Tt]ime\b/m,
  ],
  ['JMH', '-rf json -rff out.json', /^# JMH version|^Benchmark .*\bMode +(?:Cnt +)?Score +Error +Units/m],
  ['BenchmarkDotNet', '--exporters json', /^BenchmarkDotNet[ =]v\d|^\| *Method *\|.* Mean \|.* StdDev \|/m],
  [
    'Vitest',
    '--reporter json --outputFile out.json (for `vitest bench` before 5: --outputJson out.json)',
    /^ +name +hz +min +max +mean|^ Test Files {2}\d/m,
  ],
  ['Jest', '--json --outputFile out.json', /^Test Suites: .*\d+ total$/m],
  ['Mocha', '--reporter json --reporter-option output=out.json', /^ {2}\d+ passing \(\d+m?s?\)$/m],
  ["Node's test runner", '--test-reporter tap', /^ℹ duration_ms /m],
  ['nextest', '--message-format libtest-json', /^ +Summary \[ *[\d.]+s\] \d+(?:\/\d+)? tests? run/m],
  ['dotnet test', '--logger trx', /^(?:Passed|Failed)! +- Failed: +\d+, Passed:|^Test summary: total: \d/m],
  ['pyperf', '-o out.json', /(?:Mean|Median) \+- (?:std dev|MAD): /],
  ['tinybench', '`JSON.stringify(bench.tasks.map(({ name, result }) => ({ name, ...result })))`', /│ Task [Nn]ame +│/],
  ['mitata', "`run({ format: 'json' })`", /^benchmark +(?:avg \(min … max\)|time \(avg\) +\(min … max\))/m],
  ['Deno', '--json', /^(?:\| )?benchmark +(?:\| )?time(?:\/iter)? \(avg\) /m],
  ['asv', '`asv run`, and read the file in its results folder', /^\[ ?\d+\.\d\d%\] ·· /m],
  ['nanobench', '`ankerl::nanobench::templates::json()`', /^\|.* ns\/\w+ \| +\w+\/s \| +err% \|/m],
  ['nvbench', '--json out.json', /\| Samples \| +CPU Time +\| +Noise +\|/],
  ["Haskell's criterion", '--csv out.csv', /^benchmarking .*\ntime +[\d.]+ \S+ +\(/m],
  ['BenchmarkTools', '`BenchmarkTools.save`', /^BenchmarkTools\.Trial: /m],
  ['perf stat', '-x, or -j', /^ Performance counter stats for /m],
  ['GNU time', '-v', /^[\d.]+user [\d.]+system [\d:.]+elapsed /m],
  ['k6', '--summary-export out.json', /^[ ✓✗]+(?:http_req_duration|iteration_duration)\.{2,}: /m],
  ['JMeter', '-l out.jtl', /^summary = +\d+ in \d\d:\d\d:\d\d = /m],
  ['autocannon', '--json', /^[│|] Stat +[│|] 2\.5% +[│|] 50% /m],
  ['oha', '--output-format json', /^ {2}Success rate:\s[^]{0,300}^ {2}Requests\/sec:/m],
  ['vegeta', '-type=json', /^Latencies +\[(?:min, )?mean, 50, /m],
  ['Locust', '--csv out', /^(?:Type| Name) .* # reqs +# fails /m],
  ['Lighthouse', '--output json', /window\.__LIGHTHOUSE_JSON__/],
  ['size-limit', '--json', /^ +Size: +[\d.]+ [kM]?B +(?:with all dependencies|brotlied|gzipped)/m],
  ['llama-bench', '-o json', /^\| model +\| +size \| +params \| backend /m],
  ['vLLM', '--save-result', /^=+ Serving Benchmark Result =+$/m],
  ['lm-eval', '--output_path out', /^\| *Tasks *\|Version\| *Filter *\|/m],
]

/** Advice on how to export results, if the text is the console output of one of these tools. */
export function consoleAdvice(text: string): string | undefined {
  const ends =
    text.length > 2 * SEARCHED_CHARACTERS
      ? `${text.slice(0, SEARCHED_CHARACTERS)}\n${text.slice(-SEARCHED_CHARACTERS)}`
      : text
  const [tool, cure] = CONSOLES.find(([, , printed]) => printed.test(ends)) ?? []
  return tool && `It is the console output of ${tool}. Have it write its results with ${cure}.`
}
