import { guardLibraryLog } from './log.ts'
import { runAction } from './run.ts'

guardLibraryLog()
const exitCode = await runAction()
// An abandoned request can keep the event loop alive, so leave as soon as the log is written.
process.stdout.write('', () => process.exit(exitCode))
