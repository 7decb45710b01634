// The licences of the packages inside the bundles.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

/** `inputs` are the paths of the bundled files. */
export function noticesFor(inputs) {
  const folders = inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [])
  const notices = new Set([...new Set(folders)].map(noticeOf))
  const heading = 'The bundles in this folder include these packages, each under its own licence.'
  return `${[heading, ...[...notices].toSorted()].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  const texts = readdirSync(folder)
    .filter((file) => /^(?:licen[cs]e|notice|copying)/i.test(file))
    .toSorted()
    .map((file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n').trim())
  return [`${name} ${version} (${license ?? 'no licence field'})`, ...texts].join('\n\n')
}
