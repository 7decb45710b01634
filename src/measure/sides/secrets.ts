// Keeps secrets out of results, as far as they can be recognised. The runner masks secrets in the log, but never in a
// comment or an artifact. So commands and their output go only to the log, and results are the only thing published.
import { escapeRegExp } from '../../harness/command-line.ts'
import type { Run } from '../../model/run.ts'

const SECRET_NAME = String.raw`(?:token|secret|passw(?:or)?d|credentials?|auth(?:orization)?|key)`
/** `API_KEY=x`, `--token x`, `Authorization: Bearer x`, and the password in an address. */
const IN_COMMAND = new RegExp(
  String.raw`(?:${SECRET_NAME}["']?(?:\s*[=:]\s*|\s+)["']?(?:(?:bearer|basic|token) )?|://[^\s/:@]*:)([^\s"'@&;]+)`,
  'gi',
)
const FAILED = 'The benchmark crashed or did not build, so cases may be missing. The log has its output.'

/** Gives a function that masks the values which the commands or the environment name as secrets. */
export function masking(commands: string[], env: NodeJS.ProcessEnv): (text: string) => string {
  const written = commands.flatMap((command) => Array.from(command.matchAll(IN_COMMAND), ([, value]) => value!))
  const isSecretName = new RegExp(`(?:^|_)${SECRET_NAME}(?:_|$)`, 'i')
  const held = Object.entries(env).flatMap(([name, value = '']) => (isSecretName.test(name) ? value.split('\n') : []))
  // A plain word or a number may well be part of the results too.
  const secrets = [...written, ...held].filter(
    (value) => value.length >= 8 && /\d/.test(value) && /[a-df-z]/i.test(value),
  )
  if (secrets.length === 0) return (text) => text
  const pattern = new RegExp(
    secrets
      .toSorted((a, b) => b.length - a.length)
      .map(escapeRegExp)
      .join('|'),
    'g',
  )
  return (text) => text.replace(pattern, 'REDACTED')
}

/** The results of a failed command without its messages, which quote its output and so may hold secrets. */
export function withoutOutput({ incomplete, cases, ...run }: Run): Run {
  const silent = cases.map((item) => ({ ...item, message: undefined }))
  return { ...run, cases: silent, ...(incomplete?.length ? { incomplete: [FAILED] } : {}) }
}
