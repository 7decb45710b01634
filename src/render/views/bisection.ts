// What `deltagate bisect` found: the commit, the steps that led there, and that commit's own report.
import type { Bisection, BisectStep } from '../../model/bisection.ts'
import { rowKey } from '../../model/report.ts'
import { count, describeChange } from '../../words/numbers.ts'
import { type Block, code, type Document, list, paragraph, type Phrase, section, table, tally } from '../document.ts'
import { clip } from '../printable.ts'
import { label } from './names.ts'
import type { ReportOptions, Truncation } from './options.ts'
import { reportDocument } from './report.ts'

const LONGEST_SUBJECT = 80

export function bisectionDocument(bisection: Bisection, options: ReportOptions, truncation: Truncation): Document {
  const { good, bad, commits, subjects, followed, steps, report } = bisection
  const own = reportDocument(report, options, truncation)
  if (!followed) {
    const ends = [short(bad), ' against ', short(good), ': ']
    return { ...own, title: ['No commit to find. ', ...ends, ...own.title] }
  }
  const named = (index: number): Phrase => [short(commits[index]!), ' ', clip(subjects[index]!, LONGEST_SUBJECT)]
  const isRange = commits.length > 1
  const range = [
    paragraph('The commits between could not be measured or decided, so it is one of these:'),
    list([...commits.keys()], truncation.mostRows, named),
  ]
  const slowdown = [...label(followed.case), ` ${followed.metric} is ${describeChange(followed)}`]
  return {
    emoji: '❌',
    tone: 'bad',
    title: isRange
      ? [`The first slow commit is one of ${count(commits.length, 'commit')}`]
      : ['The first slow commit is ', ...named(0)],
    subtitle: [...slowdown, ' at ', short(bad), ' than at ', short(good), '.'],
    blocks: [
      ...(isRange ? range : []),
      ...section(tally(steps, 'step', 'steps'), [stepTable(steps, bad)]),
      paragraph(short(commits.at(-1)!), ' against ', short(report.baseline!.commit!), ': ', ...own.title),
      ...doubtsOf(bisection),
      ...own.blocks,
    ],
    advice: [],
  }
}

function stepTable(steps: BisectStep[], bad: string): Block {
  return table(steps, [
    { title: 'Commit', cell: ({ commit, subject }) => [short(commit), ' ', clip(subject, LONGEST_SUBJECT)] },
    { title: 'It is', cell: ({ mark }) => mark },
    {
      title: `From it to ${bad.slice(0, 7)}`,
      numeric: true,
      cell: ({ changePercent }) =>
        changePercent === undefined ? '' : `${changePercent > 0 ? '+' : ''}${changePercent.toFixed(1)}%`,
    },
    { title: 'Why', prose: true, cell: ({ reason = '' }) => reason },
  ])
}

/** The search finds where half of the slowdown was reached, which is its cause only if one commit made most of it. */
function doubtsOf({ followed, report }: Bisection): Block[] {
  const row = report.rows.find((each) => rowKey(each) === rowKey(followed!))
  const sizeOf = (percent = 0): number => Math.log1p(percent / 100)
  if (row?.outcome === 'regressed' && sizeOf(row.changePercent) / sizeOf(followed!.changePercent) > 2 / 3) return []
  const cure = [
    'To find another, use the commit before it as ',
    code('--bad'),
    ', or this one as ',
    code('--good'),
    '.',
  ]
  return [paragraph('That is only a part of the slowdown, so other commits add to it. ', ...cure)]
}

function short(commit: string): Phrase[number] {
  return code(commit.slice(0, 7))
}
