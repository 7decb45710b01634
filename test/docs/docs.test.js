// The manual's snippets run, and its links lead somewhere.
import { execFileSync, spawnSync } from 'node:child_process'
import { chmodSync, existsSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import Ajv from 'ajv'
import { marked } from 'marked'
import { globSync } from 'tinyglobby'
import { describe, expect, test } from 'vitest'
import { load } from 'js-yaml'
import manifest from '../../package.json' with { type: 'json' }
import { withInputTables } from '../../scripts/input-tables.mjs'
import { compare } from '../../src/index.ts'
import { deltagate, ROOT, scratch } from '../support/command.js'
import { run } from '../support/runs.js'

const read = (path) => readFileSync(join(ROOT, path), 'utf8')
const schemaOf = (name) => JSON.parse(read(`schemas/${name}.json`))
const PAGES = globSync(['README.md', 'CHANGELOG.md', 'docs/**/*.md', 'examples/**/*.md'], { cwd: ROOT }).toSorted()
const INPUTS = Object.keys(load(read('action.yml')).inputs)

function tokensOf(page, type) {
  const found = []
  void marked.walkTokens(marked.lexer(read(page)), (token) => {
    if (token.type === type) found.push(token)
  })
  return found
}

const filesLinkedFrom = (page) =>
  [...tokensOf(page, 'link'), ...tokensOf(page, 'image')]
    .filter(({ href }) => !/^(?:#|https:)/.test(href))
    .map(({ href }) => join(dirname(page), href.split('#')[0]))

const snippets = (language) =>
  PAGES.flatMap((page) =>
    tokensOf(page, 'code')
      .filter(({ lang }) => lang === language)
      .map(({ text }, index) => ({ name: `${page} ${index + 1}`, page, text })),
  )

function expectFits(name, value) {
  const validate = new Ajv({ allowUnionTypes: true }).compile(schemaOf(name))
  expect(validate(value) ? [] : validate.errors).toEqual([])
}

function expectSettings(config) {
  expectFits('settings', config)
  expect(compare({ current: run({ a: 1 }), config }).rows).toBeInstanceOf(Array)
}

function expectSteps(steps) {
  for (const { with: inputs = {} } of steps.filter(({ uses }) => uses?.includes('deltagate'))) {
    expect(INPUTS).toEqual(expect.arrayContaining(Object.keys(inputs)))
    if (inputs.config) expectSettings(load(inputs.config))
  }
}

/** A project with the package installed, and every file that the manual's commands name. */
function project(extra = {}) {
  const go = (nanoseconds) => `BenchmarkParse-8 \t 1000 \t ${nanoseconds} ns/op\n`
  const folder = scratch({
    ...Object.fromEntries(['07', '08', '09'].map((day, i) => [`runs/${day}/results.txt`, go(100 + i)])),
    ...Object.fromEntries(['main', 'branch', 'again', 'results'].map((name) => [`${name}.txt`, go(101)])),
    'arms.csv': 'name,arm,time_ms\nparse,gcc,10\nparse,clang,11\n',
    'results.json': [{ name: 'parse', time_ms: 10 }],
    'bin/deltagate': `#!/bin/sh\nexec "${process.execPath}" "${join(ROOT, manifest.bin.deltagate)}" "$@"\n`,
    ...extra,
  })
  chmodSync(join(folder, 'bin/deltagate'), 0o755)
  mkdirSync(join(folder, 'node_modules'))
  symlinkSync(ROOT, join(folder, 'node_modules/deltagate'))
  return folder
}

describe('snippets', () => {
  test.each(snippets('yaml'))('YAML in $name is settings, steps or a workflow', ({ text }) => {
    const value = load(text)
    if (Array.isArray(value)) expectSteps(value)
    else if (value.jobs) expectSteps(Object.values(value.jobs).flatMap(({ steps }) => steps))
    else expectSettings(value)
  })

  test.each(snippets('json'))('JSON in $name parses, and fits its schema if it has one', ({ text }) => {
    const value = JSON.parse(text)
    if (value.rows) expectFits('report', value)
    else if (value.deltagate && value.cases) expectFits('run', value)
  })

  const isExample = ({ page }) => page.startsWith('examples/')

  test.each(snippets('sh').filter(isExample))('the example in $name reports a regression', ({ text }) => {
    const { status, stdout, stderr } = spawnSync('sh', ['-ec', text], { cwd: ROOT, encoding: 'utf8' })
    expect([status, stdout, stderr]).toEqual([1, expect.stringMatching(/^\d+ \w+ regression/), ''])
  })

  test.each(snippets('sh').filter((snippet) => !isExample(snippet)))('the commands in $name run', ({ text }) => {
    const folder = project()
    const env = { PATH: join(folder, 'bin') + delimiter + process.env.PATH }
    for (const line of text.replaceAll('\\\n', '').split('\n')) {
      const [, script, file] = /^(?:npm (?:run )?(\S+)|node (\S+))/.exec(line) ?? []
      if (script) expect(Object.keys(manifest.scripts)).toContain(script)
      else if (file) expect(existsSync(join(ROOT, file)), line).toBe(true)
      else {
        const { status, stderr } = spawnSync('sh', ['-c', line], { cwd: folder, env, encoding: 'utf8' })
        expect(status, `${line}\n${stderr}`).toBe(0)
      }
    }
  })

  // These need a benchmark tool, a git history or the network, so only their flags are checked.
  test.each(snippets('text'))('the commands in $name have real flags', ({ text }) => {
    for (const [, command, words] of text.matchAll(/^deltagate (\w+)(.*)/gm)) {
      const flags = words.replaceAll(/'.*?'/g, '').match(/--[\w-]+/g) ?? []
      expect(deltagate(ROOT, command, '--help').stdout.split(/\s+/)).toEqual(
        expect.arrayContaining([command, ...flags]),
      )
    }
  })

  test.each(snippets('js'))('the program in $name runs', ({ text }) => {
    const output = execFileSync(process.execPath, ['snippet.mjs'], { cwd: project({ 'snippet.mjs': text }) })
    expect(String(output)).toContain('No regression found')
  })
})

test.each(PAGES)('the links in %s lead somewhere', (page) => {
  const anchorOf = ({ text }) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-')
  const broken = [...tokensOf(page, 'link'), ...tokensOf(page, 'image')]
    .map(({ href }) => href)
    .filter((href) => {
      if (href.startsWith('https://')) return false
      const [file, anchor] = href.split('#')
      const target = file ? join(dirname(page), file) : page
      return !existsSync(join(ROOT, target)) || (anchor && !tokensOf(target, 'heading').map(anchorOf).includes(anchor))
    })
  expect(broken).toEqual([])
})

test.each([
  ['README.md', 'docs'],
  ['docs/internals/README.md', 'docs/internals'],
])('%s lists every page in %s', (index, folder) => {
  const pages = PAGES.filter((page) => dirname(page) === folder && page !== index)
  expect(filesLinkedFrom(index)).toEqual(expect.arrayContaining(pages))
})

test('the package ships what the manual links to', () => {
  const shipped = new Set([...globSync(manifest.files, { cwd: ROOT }), 'README.md', 'LICENSE'])
  expect(PAGES.flatMap(filesLinkedFrom).filter((file) => !shipped.has(file))).toEqual([])
})

test('the pages for users stay short', () => {
  const pages = PAGES.filter((page) => page === 'README.md' || dirname(page) === 'docs')
  expect(pages.map(read).join('\n').split(/\s+/).length).toBeLessThan(11_000)
})

test('the tables of inputs and outputs are up to date', async () => {
  const page = read('docs/inputs.md')
  expect(await withInputTables(page, read('action.yml'))).toBe(page)
  expect(await withInputTables(page, read('action.yml').replace('default: 15m', 'default: 5m'))).toContain('`5m`')
  await expect(withInputTables('# Inputs', read('action.yml'))).rejects.toThrow('needs the markers')
})

test('the manual names every setting, rule field and native field', () => {
  const keysIn = (schema) =>
    typeof schema === 'object' && schema
      ? [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(keysIn)]
      : []
  const manual = ['settings', 'mappings', 'internals/mappings', 'internals/native-format']
    .map((page) => read(`docs/${page}.md`))
    .join('\n')
  const keys = ['settings', 'run'].flatMap((name) => keysIn(schemaOf(name))).filter((key) => key !== '$schema')
  expect(keys.filter((key) => !new RegExp(`[\`"{ ]${key}[\`":,]`).test(manual))).toEqual([])
})
