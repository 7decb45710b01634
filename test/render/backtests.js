/** Four runs with one false alarm and one lasting change. */
export function backtest(more = {}) {
  const name = { metric: 'time', unit: 's', better: 'lower' }
  const replay = (run, alarms = []) => ({
    run,
    failed: alarms.length > 0,
    falseAlarm: alarms.length > 0 && alarms.every(({ lasted }) => lasted === false),
    remeasureAdvised: false,
    alarms,
  })
  return {
    deltagate: 1,
    runs: ['mon', 'tue', 'wed', 'thu'].map((day) => ({ name: `history/${day}.json` })),
    detectablePercent: 60,
    replays: [
      replay(1, [{ case: 'jumpy', metric: 'time', changePercent: 120, reason: '', lasted: false }]),
      replay(2, [{ case: 'parse', metric: 'time', changePercent: 200, reason: '', lasted: true }]),
      replay(3),
    ],
    metrics: [
      { case: 'jumpy', ...name, values: [1, 2.2, 1, 1.1], noisePercent: 60, detectablePercent: 100, falseAlarms: 1 },
      { case: 'parse', ...name, values: [1, null, 3, 3], noisePercent: 2, detectablePercent: 20, falseAlarms: 0 },
    ],
    lastingChanges: [
      {
        case: 'parse',
        ...name,
        outcome: 'regressed',
        run: 2,
        lastBefore: 0,
        firstAfter: 2,
        baseline: 1,
        current: 3,
        changePercent: 200,
      },
    ],
    rules: [{ case: 'jumpy', threshold: '135%' }],
    rulesYaml: 'rules:\n  - { case: jumpy, threshold: 135% }\n',
    warnings: [],
    notes: [],
    ...more,
  }
}
