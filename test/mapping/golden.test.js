// Layouts that are read with no settings, each named for what it shows. `vitest --update` writes what is read of them.
import { readdirSync, readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'
import { expect, test } from 'vitest'
import { outline, read } from '../read/reading.js'

const FOLDER = fileURLToPath(new URL('../fixtures/layouts/', import.meta.url))

test.each(readdirSync(FOLDER).filter((name) => !name.endsWith('.golden')))('%s', async (name) => {
  const files = { [name.replace(/^[^.]+/, 'data')]: readFileSync(FOLDER + name) }
  const { run, warnings } = read(files)
  const marksOf = ({ output, work, metrics = [] }) => [
    ...(output === undefined ? [] : [`output ${output}`]),
    ...(work === undefined ? [] : [`work ${work}`]),
    ...metrics.filter(({ exact }) => exact).map((metric) => `exact ${metric.name}`),
  ]
  const cases = Object.entries(outline(files)).map(
    ([id, line], index) => `${id}: ${[line, ...marksOf(run.cases[index])].join('; ')}`,
  )
  const text = [...cases, ...warnings.map((warning) => `warning: ${warning}`)].join('\n')
  await expect(`${text}\n`).toMatchFileSnapshot(`${FOLDER}${name}.golden`)
})
