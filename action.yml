name: deltagate
description: Tells a pull request's author whether the change made anything slower or wrong.
branding:
  icon: activity
  color: blue

inputs:
  name:
    description: Names the check, the comment and the stored history. Give each deltagate step its own.
    default: deltagate
  artifact:
    description: The name of the artifact that holds this run's results, by default `<name>-results`. With a glob, each match is a variant.
  path:
    description: Result files, folders or globs, one a line. A line that starts with `!` leaves files out.
  run:
    description: The bash command that runs your benchmarks. On a pull request, deltagate measures both commits with it.
  setup:
    description: A bash command that installs and builds for `run`. It runs in each commit's checkout.
  working-directory:
    description: The folder in which `run` and `setup` start. Paths in other inputs are relative to it.
  harness:
    description: The benchmark tool behind `run`, one of `go`, `google-benchmark`, `criterion`, `pytest-benchmark`, `vitest` and `hyperfine`. `auto` recognises it, and `none` runs the command unchanged.
    default: auto
  pairing:
    description: Whether the two commits take `turns`, or run `together` on one core (Linux only). `auto` chooses for each case.
    default: auto
  rounds:
    description: The most rounds for each case. `auto` is 100 for a driven harness, and otherwise 30.
    default: auto
  time-limit:
    description: The most time to spend measuring, such as `90s`, `15m` or `1h`.
    default: 15m
  profile:
    description: Whether to profile the worst slowdowns and name the functions that caused them. It takes a minute at most.
    default: 'true'
  pair-when:
    description: When `run` measures the base commit too. `always`, or `in-doubt` for only when history gives the change no tick.
    default: always
  if-no-results:
    description: The verdict when there are no results, `error` or `pass`.
    default: error
  baseline-ref:
    description: The branch, tag or commit to compare with. By default it follows from the event.
  baseline-workflow:
    description: The file name of the workflow whose runs are baselines. By default this workflow, or any if it has none.
  baseline-artifact:
    description: The name or glob of the baseline's artifacts, by default `artifact`.
  baseline-path:
    description: The baseline's result files, if this job measured them. Written like `path`.
  measured:
    description: What the benchmark job checked out, the pull request's test `merge` or its `head`. Not needed with `run`.
    default: merge
  history:
    description: How many base-branch runs to learn noise from, the baseline included. At most 300.
    default: '30'
  import-history:
    description: Earlier history, as a path or `BRANCH:PATH`. It may be github-action-benchmark's `data.js` or a copy of a timeline.
  import-suite:
    description: The suites to import from `data.js`, one a line. `SUITE -> VARIANT` names a suite's variant.
  remeasure:
    description: Whether to answer `pending` when a second measurement could settle a slowdown.
    default: 'false'
  remeasure-artifact:
    description: The name or glob of the second measurement's artifacts.
  accept-label:
    description: The label that accepts a pull request's regressions. Empty turns that off.
    default: regression accepted
  accept-scope:
    description: What the label covers. `seen` is the findings reported when it was added, and `all` includes later ones.
    default: seen
  comment:
    description: When to comment, `always`, `never`, or `on-change` for only when there is something to report.
    default: always
  commit-status:
    description: Whether to post the status `<name>/verdict`. `auto` posts it if the token may, `true` also warns if it may not, and `false` never posts it.
    default: auto
  config:
    description: Settings as YAML. They override the settings file.
  config-file:
    description: The settings file, by default `deltagate.yml` if there is one.
  format:
    description: The format of the results, by default detected. Overrides the setting.
  arms:
    description: '`BASELINE,CURRENT`, when one run holds several configurations. Overrides the setting.'
  threshold:
    description: Changes smaller than this, such as `10%`, never fail. Overrides the setting.
  false-alarm-rate:
    description: The share of harmless pull requests that noise may fail, by default `2%`. Overrides the setting.
  fail-on:
    description: Which regressions fail, `speed`, `correctness`, both (the default) or `none`. Overrides the setting.
  github-token:
    description: The token that reads other runs and posts the verdict.
    default: ${{ github.token }}

outputs:
  verdict:
    description: One of `pass`, `fail`, `accepted`, `no-baseline`, `pending` and `error`.
  regressions:
    description: How many rows regressed, whether or not they fail the check.
  improvements:
    description: How many rows improved.
  remeasure-advised:
    description: Whether a second measurement could settle a speed finding, `true` or `false`.
  baseline-sha:
    description: The commit that the baseline was measured on. Empty when there is none.
  report-path:
    description: The path of the JSON report.
  trend-path:
    description: After a push, a schedule or a manual run, the folder that holds the trend page as `index.html`.
  timeline-path:
    description: After the same events, the path of the timeline. `import-history` restores a copy of it.

runs:
  using: node24
  main: dist/action.js
  post: dist/after-cancel.js
  post-if: cancelled() || failure()
