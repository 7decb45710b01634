import { Git } from '../measure/sides/git.ts'
import { DeltagateError } from '../model/error.ts'
import { quote } from '../model/validate.ts'

// https://github.com/owner/name.git, git@github.com:owner/name, ssh://git@github.com:22/owner/name
const REMOTE = /^(?:\w+:\/\/)?(?:[^@/]+@)?([\w.-]+)(?::\d+)?[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/
const NAME = /^[\w.-]+\/[\w.-]+$/

export interface Repository {
  /** `owner/name`. */
  name: string
  url: string
}

/** The repository that --repo names, or else that of the git remote. Undefined with neither. */
export function findRepository(given: string | undefined): Repository | undefined {
  if (given !== undefined && NAME.test(given))
    return { name: given, url: `${process.env.GITHUB_SERVER_URL ?? 'https://github.com'}/${given}` }
  const [, host, name] = REMOTE.exec(given ?? remoteUrl() ?? '') ?? []
  if (name) return { name, url: `https://${host}/${name}` }
  if (given === undefined) return undefined
  throw new DeltagateError(`--repo is ${quote(given)}. Write it as OWNER/NAME.`)
}

function remoteUrl(): string | undefined {
  const git = Git.around()
  const remotes = git?.ask(['remote'])?.split('\n') ?? []
  const remote = remotes.includes('origin') ? 'origin' : remotes[0]
  return remote && git?.ask(['remote', 'get-url', remote])
}
