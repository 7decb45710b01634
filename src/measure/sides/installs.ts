// Tracks what the sides install outside their checkouts, as `pip install .`, `npm install -g .`, `go install` and
// `make install` do. Both sides install to the same place, so without care both would run the same build.
import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { globSync } from 'tinyglobby'
import { tempRoot } from '../../files/file-set.ts'
import { DeltagateError } from '../../model/error.ts'
import { type Checkout, Crash, crashOr } from './checkout.ts'
import { INSTALL_INTO_CHECKOUT } from './isolation.ts'
import { isFile, isWithin, pathsIn, programsIn, scriptsOf, searchPath } from './named-files.ts'
import { relativeTo } from './paths.ts'

const SEARCH_PATHS = ['LD_LIBRARY_PATH', 'DYLD_LIBRARY_PATH', 'PYTHONPATH', 'NODE_PATH', 'PERL5LIB', 'GOBIN']
const IN_HOME = ['go/bin', '.cargo/bin', '.local/bin']
const PYTHON_PATH = 'import site, sys; print(*sys.path, site.getusersitepackages(), sep="\\n")'
const USES_PYTHON = /\b(?:python[\d.]*|pip3?|pytest|asv|uv|\w+\.py)\b/
/** A file's time can lag the clock by a tick of the kernel's. */
const CLOCK_TICK_MS = 20

export class Installs {
  readonly #change: Checkout
  /** Python's search path, looked up only if the commands use Python. */
  #python: string[] | undefined
  /** By path, a digest of each file that the change's `setup` wrote. */
  #ofChange = new Map<string, string>()
  /** The files that the baseline's `setup` wrote. */
  #ofBaseline = new Set<string>()
  /** The files of which each side installs its own version. */
  #shared: string[] = []
  #installed: Checkout

  constructor(change: Checkout) {
    this.#change = change
    this.#installed = change
  }

  /** A file of which each side installs its own version, if there is any. The sides then cannot run at once. */
  get shared(): string | undefined {
    return this.#shared[0]
  }

  /** Runs a side's `setup`, and notes what it writes outside the checkouts. Call it for the change first. */
  async setUp(checkout: Checkout, reset?: () => void): Promise<void> {
    if (checkout.plan.setup === undefined) return
    const before = this.#stamps(checkout)
    const [ofChange, started] = [this.#ofChange, Date.now()]
    try {
      await checkout.setUp(reset)
    } finally {
      const entries = [...this.#stamps(checkout)].filter(([path, stamp]) => before.get(path) !== stamp)
      const written = entries.flatMap(([path]) => filesUnder(path).map((file) => ({ file, existed: before.has(path) })))
      const fresh = written.filter(({ file }) => lstatSync(file).ctimeMs >= started - CLOCK_TICK_MS)
      if (checkout === this.#change) this.#ofChange = new Map(fresh.map(({ file }) => [file, digestOf(file)]))
      else {
        this.#ofBaseline = new Set(fresh.map(({ file }) => file))
        const replaced = fresh.filter(({ file, existed }) => existed && ofChange.get(file) !== digestOf(file))
        this.#shared = replaced.map(({ file }) => file)
      }
      this.#installed = checkout
    }
  }

  /** If the sides install to the same place, puts this side's build there by running its `setup` again. */
  async install(checkout: Checkout): Promise<void> {
    if (this.#shared.length === 0 || this.#installed === checkout) return
    const digests = (): string => this.#shared.map(digestOf).join()
    const ofOther = digests()
    const failed = await crashOr(checkout.setUp())
    if (failed instanceof Crash || digests() === ofOther) throw sameBuild(this.shared!)
    this.#installed = checkout
  }

  /**
   * Throws if the baseline's command uses a build of the change. The error is a `Crash` if an earlier step installed
   * it.
   */
  refuseBuildOfChange(baseline: Checkout): void {
    if (this.shared) return
    const text = scriptsOf(baseline)
    const isOutside = (path: string): boolean => ![baseline, this.#change].some(({ root }) => isWithin(path, root))
    const cloned = statSync(join(this.#change.root, '.git')).birthtimeMs
    const packages = USES_PYTHON.test(text) ? this.#packages(false) : []
    const found = [...programsIn(text, baseline), ...pathsIn(text, baseline), ...packages]
      .filter(
        (path) => isOutside(path) && isFile(path) && !this.#ofBaseline.has(path) && statSync(path).ctimeMs > cloned,
      )
      .find((path) => isBuiltFrom(path, this.#change.root))
    if (found === undefined) return
    if (this.#ofChange.has(found)) throw sameBuild(found)
    const what = `\`${shortName(found)}\` was installed from the working tree before this step`
    throw new Crash('baseline', `On the baseline, \`run\` would measure the change: ${what}.`)
  }

  /**
   * The name of an install that links into the working tree, such as an editable one, and so gives the baseline the
   * change's code. This finds only the plain cases. Hiding the tree (isolation.ts) finds more.
   */
  linkToChange(baseline: Checkout): string | undefined {
    if (this.shared) return undefined
    const { root } = this.#change
    const text = scriptsOf(baseline)
    const links = [...programsIn(text, baseline), ...pathsIn(text, baseline)].filter((path) =>
      isWithin(realpathSync(path), root),
    )
    const editable = USES_PYTHON.test(text) ? this.#packages(true).filter((path) => isBuiltFrom(path, root)) : []
    return [...links, ...editable].map(shortName)[0]
  }

  /** The paths of pip's records of where packages came from (PEP 610), for the editable packages or for the others. */
  #packages(areEditable: boolean): string[] {
    const records = this.#pythonPath().flatMap((folder) =>
      namesIn(folder).map((name) => join(folder, name, 'direct_url.json')),
    )
    return records.filter(
      (path) => isFile(path) && /"editable": ?true/.test(readFileSync(path, 'utf8')) === areEditable,
    )
  }

  /** By path, when each entry last changed in the places that programs and libraries are loaded from. */
  #stamps(checkout: Checkout): Map<string, number> {
    const { env, plan } = this.#change
    const text = `${scriptsOf(this.#change)}\n${plan.setup}`
    const named = pathsIn(scriptsOf(this.#change), this.#change)
    const programs = [
      ...searchPath(env.PATH),
      ...IN_HOME.map((name) => join(env.HOME ?? '/', name)),
      ...named.map((path) => dirname(path)).filter((path) => basename(path) === 'bin'),
    ]
    const libraries = programs.flatMap((folder) =>
      ['lib', 'lib/node_modules'].map((name) => join(dirname(folder), name)),
    )
    const searched = [
      ...SEARCH_PATHS.flatMap((name) => searchPath(env[name])),
      ...(USES_PYTHON.test(text) ? this.#pythonPath() : []),
    ]
    const busy = [checkout.root, this.#change.root, tempRoot(), env.HOME ?? '/']
    const isWatched = (path: string): boolean =>
      existsSync(path) &&
      !/^\/(?:dev|proc|sys)\b/.test(path) &&
      !busy.some((folder) => isWithin(folder, path)) &&
      ![checkout, this.#change].some(({ root }) => isWithin(path, root))
    const places = [...new Set([...programs, ...libraries, ...searched, ...named])].filter(isWatched)
    const entries = places.flatMap((place) => (isFile(place) ? place : namesIn(place).map((name) => join(place, name))))
    return new Map(entries.map((path) => [path, lstatSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0]))
  }

  #pythonPath(): string[] {
    const { env } = this.#change
    this.#python ??= programsIn('python python3', this.#change).flatMap((python) => {
      try {
        return execFileSync(python, ['-c', PYTHON_PATH], { env, encoding: 'utf8', stdio: 'pipe' }).split(/\r?\n/)
      } catch {
        return []
      }
    })
    return this.#python.filter((folder) => /-packages$/.test(folder))
  }
}

function sameBuild(path: string): DeltagateError {
  const what = `\`setup\` installs \`${shortName(path)}\` outside the checkout, and does not replace the other side's`
  return new DeltagateError(`Both sides would measure the same code: ${what}. ${INSTALL_INTO_CHECKOUT}`)
}

/** The name of a program or a Python package, for a message. The rest of the path is left out: it may quote a command. */
export function shortName(path: string): string {
  return /(?<=-packages[/\\])[^/\\.-]+/.exec(path)?.[0] ?? basename(path)
}

/**
 * Whether a file was built from `root`: it names that folder, as pip's record or debug information does, or is a copy
 * of a file in it.
 */
function isBuiltFrom(path: string, root: string): boolean {
  if (isWithin(realpathSync(path), root)) return false
  const isProgram = (statSync(path).mode & 0o111) !== 0
  if (!isProgram && basename(path) !== 'direct_url.json') return false
  const bytes = readFileSync(path)
  if (!isProgram) return relativeTo(root)(bytes.toString()) !== bytes.toString()
  if (bytes.includes(`${root}/`)) return true
  const files = globSync('**', {
    cwd: root,
    absolute: true,
    followSymbolicLinks: false,
    ignore: ['**/node_modules/**'],
  })
  return files.some((file) => statSync(file).size === bytes.length && bytes.equals(readFileSync(file)))
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => name !== '__pycache__')
  } catch {
    return []
  }
}

/** The path itself, or all that is under it. Links are not followed. */
function filesUnder(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false })
  if (stats?.isDirectory()) return namesIn(path).flatMap((name) => filesUnder(join(path, name)))
  return stats?.isFile() || stats?.isSymbolicLink() ? [path] : []
}

/** A file's hash, or a link's target. Empty for a path that is gone or cannot be read. */
function digestOf(path: string): string {
  try {
    return lstatSync(path).isSymbolicLink()
      ? readlinkSync(path)
      : createHash('sha1').update(readFileSync(path)).digest('hex')
  } catch {
    return ''
  }
}
