// Runs once, before any test.
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { writeActionAsFunction } from '../local-github/resident.js'

export default async function setUp(project) {
  const folder = mkdtempSync(join(tmpdir(), 'deltagate-tests-'))
  const file = join(folder, 'action.mjs')
  await writeActionAsFunction(file)
  project.provide('actionAsFunction', file)
  // No test uses TLS, and with this variable every Node process would begin by parsing certificates.
  delete process.env.NODE_EXTRA_CA_CERTS
  return () => rmSync(folder, { recursive: true })
}
