import { expect, test } from 'vitest'
import { renderBacktestMarkdown } from '../../src/render/markdown.ts'
import { renderBacktestText } from '../../src/render/text.ts'
import { backtest } from './backtests.js'
import { htmlOf, tablesOf } from './github-html.js'

test('in a terminal', () => {
  expect(renderBacktestText(backtest(), { color: false })).toMatchInlineSnapshot(`
    "These settings would have failed 2 of 3 runs · 1 false alarm (33.3% of runs)
    A timing typically has to be 60% slower to fail · 2 metrics over 4 runs

    2 failed runs
      Run       Verdict      Alarms  Change  Afterwards    Case
      wed.json  real              1   +200%  it lasted     parse time
      tue.json  false alarm       1   +120%  it went away  jumpy time

    1 lasting change
      Case        Change  Before   After  Trend  Since
      parse  200% slower  1.00 s  3.00 s  ▁██    wed.json, or elsewhere in mon.json...wed.json

    Noisiest metrics: their mean change between runs, and the smallest worsening that fails
      Case   Noise  Detects  False alarms  Trend
      jumpy    60%     100%             1  ▁█▁▂
      parse     2%      20%                ▁██

    Warning: 1 rule below would let a real regression of up to 135% pass. Measuring both commits clears a spike without that cost: in the workflow, use run with pair-when: in-doubt.

    Suggested rules, to read before you paste them into the settings:

    rules:
      - { case: jumpy, threshold: 135% }
    "
  `)
})

test('in Markdown its tables are unfolded and its rules are a block to copy', () => {
  const markdown = renderBacktestMarkdown(backtest())
  expect(markdown).not.toContain('<details>')
  expect(tablesOf(markdown).map(([titles]) => titles[1])).toEqual(['Verdict', 'Change', 'Noise'])
  expect(markdown).toContain('```yaml\nrules:\n  - { case: jumpy, threshold: 135% }\n```')
})

test('a name cannot end the block of rules', () => {
  expect(htmlOf(renderBacktestMarkdown(backtest({ rulesYaml: 'rules:\n```\n<img src=x>\n' })))).not.toContain('<img')
})

test('a false alarm of the whole suite calls for a second measurement', () => {
  const alarms = [{ case: '*', metric: 'time', changePercent: 30, reason: '', lasted: false }]
  const replays = [{ run: 1, failed: true, falseAlarm: true, remeasureAdvised: true, alarms }]
  expect(renderBacktestText(backtest({ replays }), { color: false })).toMatch(/Whole suite[^]*turn on remeasure/)
})

test('a rule that stops a metric from gating is warned of, and a narrow one is not', () => {
  const textOf = (rule) => renderBacktestText(backtest({ rules: [{ case: 'jumpy', ...rule }] }), { color: false })
  expect(textOf({ gate: false })).toContain('1 rule below would stop a metric from ever failing')
  expect(textOf({ threshold: '30%' })).not.toContain('Warning')
})

test('a lasting change of the whole suite has a size and no levels', () => {
  const suite = { ...backtest().lastingChanges[0], case: '*', baseline: undefined, current: undefined }
  expect(renderBacktestText(backtest({ lastingChanges: [suite] }), { color: false })).toMatch(
    /Whole suite +typically 200% slower +wed\.json/,
  )
})
