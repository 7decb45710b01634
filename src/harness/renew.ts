// Replaces a benchmark program with a fresh copy between runs. The file's pages keep their place in memory from run to
// run, and a bad place can slow one case by half in every run. No number of rounds would tell that from a slowdown. A
// fresh copy gets a new place, which turns such luck into scatter.
import { cpSync, existsSync, renameSync, rmSync } from 'node:fs'

/** Copying may take at most this share of the time, which matters for a very large program. */
const SHARE_OF_TIME = 0.05
const dueAt = new Map<string, number>()

/** Replaces the file with a copy of itself, unless that was done too recently. A file that cannot be replaced stays. */
export function renew(program: string): void {
  const started = performance.now()
  if (started < (dueAt.get(program) ?? 0)) return
  const copy = `${program}.deltagate`
  try {
    cpSync(program, copy, { preserveTimestamps: true, verbatimSymlinks: true })
    renameSync(copy, program)
  } catch {
    if (existsSync(copy)) rmSync(copy, { force: true })
  }
  dueAt.set(program, started + (performance.now() - started) / SHARE_OF_TIME)
}
