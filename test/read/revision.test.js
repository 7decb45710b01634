// Stored runs are read again only when READER_REVISION changes, so a reader must not change without it.
// revision.golden records the revision and, for each fixture, a digest of its text and a digest of what is read of it.
import { createHash } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { READER_REVISION } from '../../src/read/revision.ts'
import { read } from './reading.js'

const RECORD = fileURLToPath(new URL('revision.golden', import.meta.url))
const FOLDER = fileURLToPath(new URL('../fixtures/', import.meta.url))
const UPDATE = 'run `npx vitest run test/read/revision --update`'

const textOf = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n')
const digestOf = (value) => createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 12)

function idsAndValuesOf({ id, variant, status, output, work, metrics = [] }) {
  return [id, variant, status, output, work, metrics.map((each) => [each.name, each.unit, each.samples, each.work])]
}

function digestsOf(folder, name) {
  const text = textOf(`${FOLDER}${folder}/${name}`)
  // Inference takes hints from a file's name, and a fixture is named for what it tests.
  const { run } = read({ [name.replace(/^[^.]+/, 'data')]: text })
  return [`${folder}/${name}`, digestOf(text), digestOf(run.cases.map(idsAndValuesOf))]
}

test('READER_REVISION is raised when the fixtures are read into other ids or values', async () => {
  const fixtures = ['layouts', 'read'].flatMap((folder) =>
    readdirSync(FOLDER + folder)
      .filter((name) => !name.endsWith('.golden'))
      .toSorted()
      .map((name) => digestsOf(folder, name)),
  )
  const [heading, ...recorded] = textOf(RECORD)
    .split('\n')
    .map((line) => line.split(' '))

  // A fixture that is new or was edited says nothing about the readers. `--update` cannot silence this check.
  const readDifferently = fixtures
    .filter(([path, text, cases]) => recorded.some((old) => old[0] === path && old[1] === text && old[2] !== cases))
    .map(([path]) => path)
  const cure = `If that is meant, raise READER_REVISION in src/read/revision.ts, and then ${UPDATE}`
  if (READER_REVISION <= Number(heading[1]))
    expect(readDifferently, `These fixtures are read into other ids or values than before. ${cure}`).toEqual([])

  const record = [['revision', READER_REVISION], ...fixtures].map((fields) => `${fields.join(' ')}\n`).join('')
  await expect(record, `The revision or the fixtures have changed: ${UPDATE}`).toMatchFileSnapshot(RECORD)
})
