import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { load } from 'js-yaml'
import { expect, test } from 'vitest'
import { ROOT } from '../support/command.js'

// Artifacts outlive attempts. The name comes from the job that uploaded it, since either job can be re-run alone.
test('the Pages example deploys an artifact that is named for the attempt that made it', () => {
  const { bench, publish } = load(readFileSync(join(ROOT, 'examples/workflows/pages.yml'), 'utf8')).jobs
  const inputsOf = ({ steps }, action) => steps.find(({ uses }) => uses?.startsWith(action)).with
  expect(inputsOf(bench, 'actions/upload-pages-artifact').name).toBe('site-${{ github.run_attempt }}')
  expect(bench.outputs.site).toContain("format('site-{0}', github.run_attempt)")
  expect(inputsOf(publish, 'actions/deploy-pages').artifact_name).toBe('${{ needs.bench.outputs.site }}')
})
