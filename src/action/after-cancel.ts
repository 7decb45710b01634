// The action's post step, which puts the workspace back. Cancelling a container job sends the action no signal, so a
// paired measurement may have left the workspace moved aside.
import { dirname, resolve } from 'node:path'
import { putBack } from '../measure/sides/hide.ts'

const workspace = process.env.GITHUB_WORKSPACE!
let folder = resolve(workspace, process.env['INPUT_WORKING-DIRECTORY'] ?? '')
process.chdir(dirname(workspace))
for (; folder.length >= workspace.length; folder = dirname(folder)) putBack(folder)
