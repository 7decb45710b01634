// JSON Schemas for the run, the settings and the report, generated from their zod schemas.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'esbuild'

const ENTRY = `
  export { toJSONSchema } from 'zod'
  export { runSchema as run } from './src/model/run.ts'
  export { configSchema as settings } from './src/model/settings.ts'
  export { reportSchema as report } from './src/model/report.ts'`

/** zod names its own string checks as formats, which validators do not know. Their patterns stay. */
function override({ jsonSchema }) {
  delete jsonSchema.format
}

export async function writeSchemas(folder) {
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    write: false,
  })
  const { toJSONSchema, ...schemas } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)
  mkdirSync(folder, { recursive: true })
  for (const [name, schema] of Object.entries(schemas)) {
    // A mapping's fields recur dozens of times, so the settings refer to them.
    const reused = name === 'settings' ? 'ref' : 'inline'
    // As input, so that the report's schema allows the fields that later releases add.
    const json = {
      title: `deltagate ${name}`,
      ...toJSONSchema(schema, { target: 'draft-7', io: 'input', reused, override }),
    }
    writeFileSync(join(folder, `${name}.json`), `${JSON.stringify(json, null, 2)}\n`)
  }
}
