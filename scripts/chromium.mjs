// Starts the installed Chromium, for the browser tests and the README's picture.
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { chromium } from 'playwright-core'

const NAMES = ['chromium', 'chromium-browser', 'google-chrome']
const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
]

export function launchChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter)
  const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path))
  const executablePath = process.env.CHROMIUM || onPath
  if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM to its path.')
  return chromium.launch({ executablePath, args: OFFLINE_FLAGS })
}
