// Commands, paths and secrets as text.
import { expect, test } from 'vitest'
import { filterFor, harnessFor } from '../../src/harness/index.ts'
import { isWithin } from '../../src/measure/sides/named-files.ts'
import { environmentFor, relativeTo, redirectPaths } from '../../src/measure/sides/paths.ts'
import { masking } from '../../src/measure/sides/secrets.ts'
import { resolveSettings } from '../../src/model/settings.ts'

test.each([
  ['go test -bench . -benchmem ./...', 'go'],
  ['# the benchmarks\nCGO_ENABLED=0 go test \\\n  -run ^$ -bench="$DELTAGATE_FILTER" # all\n', 'go'],
  ['./build/bench --benchmark_format=json', 'google-benchmark'],
  ['cargo +nightly bench --bench parse -- small', 'criterion'],
  ['uv run --frozen python -m pytest benchmarks/*.py', 'pytest-benchmark'],
  ['.venv/bin/pytest', 'pytest-benchmark'],
  ['pnpm exec vitest bench', 'vitest'],
  ["hyperfine 'sort a | uniq' 'sort -u a'", 'hyperfine'],
  ['go test ./...', undefined],
  ['go test -bench . | tee out.txt', undefined],
  ['go test -bench . > out.txt', undefined],
  ['go generate\ngo test -bench .', undefined],
  ['go test -bench . # first\ngo vet', undefined],
  ['go test -bench . $(go list ./...)', undefined],
  ['docker run image pytest', undefined],
  ['npx vitest run', undefined],
  ['make bench', undefined],
])('%j is driven as %s', (run, name) => {
  expect(harnessFor({ run, harness: 'auto' }, resolveSettings({}), {})?.name).toBe(name)
})

test.each([
  [{ run: 'pytest --benchmark-json out.json', path: 'out.json' }, {}, 'pytest-benchmark'],
  [{ run: 'go test -bench .', path: 'own-results.json' }, {}, undefined],
  [{ run: 'go test -bench .' }, { format: 'junit' }, undefined],
  [{ run: 'go test -bench .', harness: 'none' }, {}, undefined],
  [{ run: 'make bench', harness: 'go' }, {}, 'go'],
])('%j with %j is driven as %s', (plan, config, name) => {
  expect(harnessFor({ harness: 'auto', ...plan }, resolveSettings(config), {})?.name).toBe(name)
})

test.each([
  ['go-bench', ['m/p/BenchmarkA', 'm/p/BenchmarkB-4'], '^(BenchmarkA|BenchmarkB)$'],
  ['go-bench', ['m/p/BenchmarkA', 'm/p/BenchmarkS/a+b/n-8'], '^(BenchmarkA)$|^BenchmarkS/a\\+b/n(-8)?$'],
  ['go-bench', ['m/p/BenchmarkA', 'm/p/TestB'], '.'],
  ['google-benchmark', ['BM_Fill<int[4]>/{8}'], '^(BM_Fill<int\\[4]>/\\{8})$'],
  ['jmh', ['org.Sorts.quick/size=10/avgt', 'org.Sorts.quick/size=99/avgt'], '^(org\\.Sorts\\.quick)$'],
  ['divan', ['sorts/quick/10'], '^(sorts::quick::10)$'],
])('the filter for %s and %j is %s', (format, ids, filter) => {
  expect(filterFor(ids, format)).toBe(filter)
})

test.each([
  ['/w/a', '/w/b', '-I/w/a/include /w/a:/w/a-old:/w/a.git:/x/w/a', '-I/w/b/include /w/b:/w/a-old:/w/a.git:/x/w/a'],
  ['D:\\a\\x', 'D:\\a\\y', 'D:\\a\\x\\bin;d:/a/x/lib;/d/a/x', 'D:\\a\\y\\bin;D:/a/y/lib;D:/a/y'],
])('paths into %s are turned to %s', (from, to, text, expected) => {
  expect(redirectPaths(text, from, to)).toBe(expected)
})

test('a build folder outside the working tree is not shared', () => {
  const env = environmentFor('/w/b', '/w/a', { CARGO_TARGET_DIR: '/cache', UV_PROJECT_ENVIRONMENT: '/w/a/env' }, '/own')
  expect(env).toEqual({ CARGO_TARGET_DIR: '/own/CARGO_TARGET_DIR', UV_PROJECT_ENVIRONMENT: '/w/b/env' })
})

test.each([
  [
    '/home/me/p',
    '{"a":"/home/me/p/x","b":"\\/home\\/me\\/p\\/y","c":"~/p/z","d":"/home/me/p"}',
    '{"a":"x","b":"y","c":"z","d":"."}',
  ],
  ['D:\\b\\x', '["D:\\\\b\\\\x\\\\in.txt"]', '["in.txt"]'],
])('%s is taken out of results', (root, text, expected) => {
  expect(relativeTo(root)(text)).toBe(expected)
})

test('a value that is named as a secret is masked, and a plain word or number is not', () => {
  const commands = [
    "curl -H 'Authorization: Bearer t0ken-one' https://me:t0ken-two@host",
    'sort --key filename --key 12345678',
  ]
  const mask = masking(commands, { API_KEY: 't0ken-three', MONKEY: 'gibbon-2000' })
  expect(mask('t0ken-one t0ken-two t0ken-three filename 12345678 gibbon-2000')).toBe(
    'REDACTED REDACTED REDACTED filename 12345678 gibbon-2000',
  )
})

test('a name that starts with two dots is within its folder', () => {
  expect(['/a/..b/c', '/a/../b', '/ab'].map((path) => isWithin(path, '/a'))).toEqual([true, false, false])
})
