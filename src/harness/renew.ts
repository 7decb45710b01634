// A program's file keeps its place in memory from run to run, and a bad place can slow one case by half in every run.
// No number of rounds would tell that from a slowdown. A fresh copy gets a new place, which turns such luck into scatter.
import { cpSync, existsSync, renameSync, rmSync } from 'node:fs'

/** The most of the time that goes to copying, which matters for a very large program. */
const SHARE_OF_TIME = 0.05
const dueAt = new Map<string, number>()

/** Replaces the file with a copy of itself. One that cannot be replaced is run as it is. */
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
