// What trend and backtest learn from git, and from a data.js.
import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { many } from '../render/reports.js'
import { dataJs, entry, timings } from '../support/benchmark-data.js'
import { deltagate, scratch } from '../support/command.js'
import { run } from '../support/runs.js'

function repository(files) {
  const folder = scratch(files)
  const git = (...words) =>
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=', ...words], {
      cwd: folder,
      encoding: 'utf8',
    }).trim()
  git('init', '--quiet')
  return { folder, git }
}

describe('--since', () => {
  /** Twelve commits, tagged `v0` to `v11`. Commits 0, 4 and 5 have no run, and from commit 6 on `a` takes twice as long. */
  function project() {
    const { folder, git } = repository()
    const files = many(12, (i) => {
      git('commit', '--quiet', '--allow-empty', '--message', `${i}`)
      git('tag', '--annotate', '--message', 'release', `v${i}`)
      if ([0, 4, 5].includes(i)) return []
      writeFileSync(
        join(folder, `${i}.json`),
        JSON.stringify(run({ a: i < 6 ? 1 : 2 }, { commit: git('rev-parse', 'HEAD') })),
      )
      return `${i}.json`
    })
    return (...flags) => deltagate(folder, 'trend', ...files.flat(), '--since', ...flags)
  }

  test('takes a tag, and the nearest earlier run stands in for a commit that has none', () => {
    const since = project()
    expect(since('v3').stdout).toMatch(/^Since v3, timings are 100% slower overall\n.*\n\nThen is/)
    expect(JSON.parse(since('v5', '--report', 'json').stdout)).toMatchObject({
      since: {
        baselineRuns: [0, 1, 2],
        rows: [{ case: 'a', metric: 'time', baseline: 0.001, current: 0.002, changePercent: 100 }],
      },
      warnings: [expect.stringMatching(/^v5 has no run.* which is 2 commits before it/)],
    })
  })

  test('says what to do about a name that it cannot use', () => {
    const since = project()
    for (const [asked, message] of [
      ['v0', /Give a later commit/],
      ['v11', /nothing to compare/],
      ['v99', /"v99".*Fetch it/],
    ]) {
      expect(since(asked)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) })
    }
  })
})

describe.each(['trend', 'backtest'])("%s links a data.js's commits", (command) => {
  function linksOf(repoUrl, ...flags) {
    const runs = many(20, (day) => entry(day, timings({ a: day < 10 ? 1 : 3 }), { tool: 'customSmallerIsBetter' }))
    const { folder, git } = repository({
      'data.js': dataJs(runs).replace('"repoUrl": ""', `"repoUrl": ${JSON.stringify(repoUrl)}`),
    })
    git('remote', 'add', 'origin', 'https://hub.localhost/the/remote.git')
    const { stdout } = deltagate(folder, command, 'data.js', '--report', 'markdown', ...flags)
    return [...new Set(stdout.match(/(?<=\]\()\S+(?=\/commit\/)/g))]
  }

  test('to its own repository, unless --repo names another', () => {
    expect(linksOf('https://hub.localhost/its/own')).toEqual(['https://hub.localhost/its/own'])
    expect(linksOf('https://hub.localhost/its/own', '--repo', 'https://hub.localhost/a/b')).toEqual([
      'https://hub.localhost/a/b',
    ])
  })

  test.each(['', 'javascript:void(0)', 'https://hub.localhost/a/b?"><b>|'])(
    'to the remote if its repoUrl is %j',
    (url) => {
      expect(linksOf(url)).toEqual(['https://hub.localhost/the/remote'])
    },
  )
})
