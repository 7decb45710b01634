// `deltagate bisect`: confirms a slowdown between two commits, and finds the commit on the first-parent line that made it.
// Each commit is measured against the bad end, with that end's benchmarks. It is slow if under half of the slowdown remains.
import { compareRuns } from '../../compare/index.ts'
import type { Bisection, BisectStep } from '../../model/bisection.ts'
import { DeltagateError } from '../../model/error.ts'
import { globFor } from '../../model/glob.ts'
import type { Report, Row } from '../../model/report.ts'
import type { Rule, Settings } from '../../model/settings.ts'
import { isTiming } from '../../model/units.ts'
import { quote } from '../../model/validate.ts'
import { count, describeChange } from '../../words/numbers.ts'
import type { Host } from '../host.ts'
import type { Plan } from '../plan.ts'
import { replay } from '../recording.ts'
import { Crash, crashOr } from '../sides/checkout.ts'
import { commitNamed, type Git, workingTree } from '../sides/git.ts'
import { type Comparison, Revisions } from './revisions.ts'
import { Search } from './search.ts'

/** Rounds clear a case some way above its threshold. A step's threshold is this much under the halfway mark, to centre that on it. */
const UNDER_HALFWAY = { share: 1 / 3, most: 0.025 }
const ONLY_COMMITTED =
  'Each commit has a checkout of its own, with only what is committed: install and build in --setup.'

export interface Question {
  good: string
  bad: string
  /** Globs of ids. By default, every case. */
  cases: string[] | undefined
}

export function bisect(question: Question, plan: Plan, settings: Settings, host: Host): Promise<Bisection> {
  const tree = workingTree()
  const [good, bad] = [commitNamed(tree, question.good, '--good'), commitNamed(tree, question.bad, '--bad')]
  if (good === bad || tree.ask(['merge-base', '--is-ancestor', good, bad]) === undefined) {
    const cure =
      'Name an earlier commit, from before the slowdown. A shallow clone needs `git fetch --unshallow` first.'
    throw new DeltagateError(
      `--good is ${quote(question.good)}, which does not come before ${quote(question.bad)}. ${cure}`,
    )
  }
  const line = [good, ...tree.ask(['rev-list', '--first-parent', '--reverse', `${good}..${bad}`])!.split('\n')]
  let stage = ''
  const staged = { ...host, progress: (text: string) => host.progress(`${stage}: ${text}`) }
  const enter = (name: string): void => void (stage = name)
  return Revisions.use(tree, plan, settings, staged, (revisions) =>
    search({ tree, line, revisions, settings, host, enter }, question.cases),
  )
}

interface Setting {
  tree: Git
  /** From the good end to the bad one. */
  line: string[]
  revisions: Revisions
  settings: Settings
  host: Host
  /** Names the stage that the next lines of progress belong to. */
  enter: (stage: string) => void
}

async function search(setting: Setting, cases: string[] | undefined): Promise<Bisection> {
  const { tree, line, revisions, settings, host, enter } = setting
  const [good, bad] = [line[0]!, line.at(-1)!]
  enter('The two ends')
  const wanted = cases ? limitedTo({ case: cases }, settings) : settings
  const isOneCommit = line.length === 2
  const ends = await reportOrError(revisions, {
    baseline: good,
    current: bad,
    settings: wanted,
    cases,
    isProfiled: isOneCommit,
  })
  const [gap] = ends.account.incomplete
  if (gap && !ends.rows.some(({ area }) => area === 'speed'))
    throw new DeltagateError(`At ${bad.slice(0, 7)}: ${gap} ${ONLY_COMMITTED}`)
  if (cases && ends.rows.length === 0)
    throw new DeltagateError(
      `--case ${cases.map(quote).join(', ')} matches no case. In a glob * stops at a slash and ** does not.`,
    )
  const slow = ends.rows.filter(
    ({ area, outcome, changePercent }) => area === 'speed' && outcome === 'regressed' && changePercent !== undefined,
  )
  const followed = slow.find(({ unit }) => isTiming(unit)) ?? slow[0]
  const about = { deltagate: 1 as const, good, bad }
  if (!followed) return { ...about, commits: [], subjects: [], steps: [], causes: [], report: ends }

  host.progress(
    `Following ${followed.case} ${followed.metric}, which is ${describeChange(followed)}, through ${count(line.length - 1, 'commit')}`,
  )
  const found = new Search(line.length)
  const steps: BisectStep[] = []
  if (!isOneCommit) await revisions.narrowTo([followed.case], bad, settings)
  for (let place = found.next(); place !== undefined; place = found.next()) {
    const commit = line[place]!
    enter(`Step ${steps.length + 1} of about ${steps.length + found.stepsLeft}`)
    const step = { commit, subject: subjectOf(tree, commit), ...(await markOf(commit, followed, setting)) }
    host.progress(`${commit.slice(0, 7)} is ${step.mark}${step.reason ? `: ${step.reason}` : ''}`)
    steps.push(step)
    found.mark(place, step.mark)
    revisions.keepOnly([bad, line[found.lastFast]!, line[found.firstSlow]!])
  }

  const commits = line.slice(found.lastFast + 1, found.firstSlow + 1)
  enter('What it did')
  const ids = [...new Set(slow.map((row) => row.case))]
  const report = isOneCommit ? ends : await lastLook(line[found.lastFast]!, commits.at(-1)!, ids, setting)
  const causes = report.rows.find((row) => row.case === followed.case && row.causes)?.causes ?? []
  return {
    ...about,
    commits,
    subjects: commits.map((commit) => subjectOf(tree, commit)),
    followed,
    steps,
    causes,
    report,
  }
}

async function markOf(
  commit: string,
  followed: Row,
  { line, revisions, settings }: Setting,
): Promise<Omit<BisectStep, 'commit' | 'subject'>> {
  const halfway = Math.abs(Math.sqrt(1 + followed.changePercent! / 100) - 1)
  const threshold = halfway - Math.min(UNDER_HALFWAY.share * halfway, UNDER_HALFWAY.most)
  const cases = [globFor(followed.case)]
  const rule = { case: cases, metric: globFor(followed.metric), threshold: `${(100 * threshold).toFixed(3)}%` }
  const comparison = {
    baseline: commit,
    current: line.at(-1)!,
    settings: limitedTo(rule, settings),
    cases,
    isProfiled: false,
    borrows: true,
  }
  const report = await crashOr(reportOf(revisions, comparison))
  if (report instanceof Crash) return { mark: 'skipped', reason: report.message }
  const row = report.rows.find(({ case: id, metric }) => id === followed.case && metric === followed.metric)
  if (row?.changePercent === undefined) return { mark: 'skipped', reason: 'it gives no value for the case' }
  const { outcome, unchecked, reason, changePercent } = row
  if (outcome === 'regressed') return { mark: 'fast', changePercent }
  return unchecked || outcome === 'suspect'
    ? { mark: 'skipped', reason, changePercent }
    : { mark: 'slow', changePercent }
}

/** Every case that is slow at the bad end, across the commits that were found, and with profiles. */
async function lastLook(
  baseline: string,
  current: string,
  ids: string[],
  { revisions, settings }: Setting,
): Promise<Report> {
  const cases = ids.map(globFor)
  if (ids.length > 1) await revisions.narrowTo(ids, current, settings)
  return reportOrError(revisions, {
    baseline,
    current,
    settings: limitedTo({ case: cases }, settings),
    cases,
    isProfiled: true,
  })
}

/** Settings that judge only what `rule` selects. */
function limitedTo(rule: Rule, settings: Settings): Settings {
  const chosen = [{ ignore: true }, { ...rule, ignore: false }]
  const ignoring = settings.rules.filter(({ ignore }) => ignore)
  return { ...settings, rules: [...settings.rules, ...chosen, ...ignoring] }
}

async function reportOrError(revisions: Revisions, comparison: Comparison): Promise<Report> {
  const report = await crashOr(reportOf(revisions, comparison))
  if (report instanceof Crash) throw new DeltagateError(`${report.message} ${ONLY_COMMITTED}`)
  return report
}

async function reportOf(revisions: Revisions, comparison: Comparison): Promise<Report> {
  const { settings, current, cases } = comparison
  const recording = await revisions.compare(comparison)
  const report = compareRuns(replay(new Map([['', recording]]), settings), settings)
  // With only some cases measured, the rules for the others match nothing, which is no mistake.
  const own = cases ? report.warnings.filter((warning) => !warning.startsWith('rules[')) : report.warnings
  const [warnings, notes] = [
    [...recording.warnings, ...own],
    [...recording.notes, ...report.notes],
  ]
  return { ...report, current: { commit: current }, warnings, notes }
}

function subjectOf(tree: Git, commit: string): string {
  return tree.ask(['log', '-1', '--no-show-signature', '--format=%s', commit]) ?? ''
}
