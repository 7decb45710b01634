// Captures the benchmark programs that Go and cargo build. Both tools can hand each program to a runner of our choice,
// and our runner only records how the program was to be called. So the tool itself reads the user's flags and builds,
// and we get the programs with their arguments.
import { readFileSync, writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { BrokenBuild, type Execution, type Shell } from './harness.ts'

/** The runner. Bash looks for a script on the `PATH`, so this needs neither a quoted path nor an executable file. */
export const RUNNER = 'bash deltagate-capture'

/**
 * The alignment that we ask for, in bytes: a cache line. An edit moves every function after it, and a tight loop that
 * then straddles two lines can take a fifth longer. If every function starts on a line, unedited functions keep their
 * speed.
 */
export const FUNCTION_ALIGNMENT = 64

// Go deletes its program afterwards, so a link or a copy is kept.
const SCRIPT = String.raw`call=$(mktemp -d "$DELTAGATE_CALLS/XXXXXX")
ln "$1" "$call/program" 2>/dev/null || cp "$1" "$call/program"
printf '%s\0' "$PWD" "$@" > "$call/words"
for name in $(compgen -e CARGO_) OUT_DIR LD_LIBRARY_PATH; do printf '%s=%s\0' "$name" "$(printenv "$name")"; done > "$call/env"
echo "deltagate-captured $(basename "$call")"
`

export interface CapturedCall {
  program: string
  /** A copy of the program that outlasts the build. */
  copy: string
  args: string[]
  cwd: string
  /** The variables that cargo sets for the program. */
  env: Record<string, string>
  /** What the tool printed between this call and the next. */
  after: string
}

/**
 * Runs the build command and returns the captured calls in order. `env` makes `RUNNER` the tool's runner, and
 * `aligning` has the variables that ask for `FUNCTION_ALIGNMENT`. Some toolchains refuse those, so a failed build is
 * tried without them.
 */
export async function captureCalls(
  words: string[],
  env: NodeJS.ProcessEnv,
  aligning: NodeJS.ProcessEnv,
  shell: Shell,
): Promise<CapturedCall[]> {
  const folder = shell.newFolder()
  writeFileSync(join(folder, 'deltagate-capture'), SCRIPT)
  const build = (buildEnv: NodeJS.ProcessEnv, mayFail: boolean): Promise<Execution> => {
    const PATH = `${buildEnv.PATH ?? shell.env.PATH}${delimiter}${folder}`
    return shell.execute(words, { env: { ...buildEnv, PATH, DELTAGATE_CALLS: folder }, mayFail })
  }
  const aligned = await build({ ...env, ...aligning }, true)
  const { failure, stdout } = aligned.failure ? await build(env, false) : aligned
  if (failure) throw new BrokenBuild(failure)
  const [, ...printed] = stdout.toString().split('deltagate-captured ')
  return printed.map((after) => {
    const call = join(folder, /^\w+/.exec(after)![0])
    const listIn = (name: string): string[] => readFileSync(join(call, name), 'utf8').split('\0').slice(0, -1)
    const [cwd, program, ...args] = listIn('words')
    const set = listIn('env').flatMap((each) => (each.endsWith('=') ? [] : [each.split(/=(.*)/s, 2)]))
    return { program: program!, copy: join(call, 'program'), args, cwd: cwd!, env: Object.fromEntries(set), after }
  })
}
