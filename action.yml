name: deltagate
description: Tells a pull request's author whether the change made anything slower or wrong.
branding:
  icon: activity
  color: blue

inputs:
  name:
    description: Names the check and keys the comment, so that several steps can coexist.
    default: deltagate
  artifact:
    description: Name or glob of this run's result artifacts. Each match of a glob is a variant. Defaults to `<name>-results`.
  path:
    description: Result files, folders or globs in the workspace, one a line. They are read, and uploaded as `artifact`.
  run:
    description: The bash command that runs your benchmarks. On a pull request it is measured on both commits, in rounds.
  setup:
    description: A bash command that installs and builds for `run`, once in each side's checkout.
  working-directory:
    description: The folder in which `run` and `setup` start, and which the paths of other inputs are relative to.
  harness:
    description: The tool to drive one case at a time. `auto` recognises it, and `none` runs the command as it is. For a binary or a wrapper, name `go`, `google-benchmark`, `criterion`, `pytest-benchmark`, `vitest` or `hyperfine`.
    default: auto
  pairing:
    description: How a round runs. `auto` chooses for each case, between `turns` and `together` on one core (Linux).
    default: auto
  rounds:
    description: The most rounds of each case. `auto` is 100 where the harness is driven, and else 30.
    default: auto
  time-limit:
    description: The most time to spend measuring, such as `90s`, `15m` or `1h`.
    default: 15m
  profile:
    description: Whether to profile the worst slowdowns on both sides, and name the functions that caused them. It takes a minute at most.
    default: 'true'
  pair-when:
    description: When to measure the base too, `always`, or `in-doubt` only if history finds something worse or cannot tell.
    default: always
  if-no-results:
    description: What having no results means, `error` or `pass`.
    default: error
  baseline-ref:
    description: Branch, tag or commit to compare with. By default it follows from the event.
  baseline-workflow:
    description: File name of the workflow whose runs supply baselines. Defaults to this workflow, else any.
  baseline-artifact:
    description: Name or glob of the baseline's artifacts. Defaults to `artifact`.
  baseline-path:
    description: Baseline files measured in this same job, instead of an artifact. Written like `path`.
  measured:
    description: What a pull request's benchmark checked out, `merge` or `head`. With `head` the baseline is the merge-base. `run` asks git instead.
    default: merge
  history:
    description: Base-branch runs to learn noise from, the baseline included. At most 300.
    default: '30'
  import-history:
    description: Earlier history, as a workspace path or `BRANCH:PATH`. It reads github-action-benchmark's `data.js`, and a copy of deltagate's timeline.
  import-suite:
    description: The suite to import, if `data.js` has several. One a line; `SUITE -> VARIANT` says which variant it is.
  remeasure:
    description: When a second measurement is advised, answer `pending` and leave the speed verdict to it.
    default: 'false'
  remeasure-artifact:
    description: Name or glob of that second measurement, which is judged together with the first.
  accept-label:
    description: A pull request with this label passes, in the merge queue too. Empty turns that off.
    default: regression accepted
  accept-scope:
    description: What the label covers, only the findings `seen` when it was added, at about that size, or `all` of every later push.
    default: seen
  comment:
    description: When to comment, `always`, `on-change` or `never`. `on-change` creates the comment only when there is news, and always updates it.
    default: always
  commit-status:
    description: Whether to post the status `<name>/verdict`, which is the one to require. `auto` does if the token may, `true` warns if it may not, and `false` never does.
    default: auto
  config:
    description: Settings as YAML. They beat the settings file.
  config-file:
    description: The settings file. Defaults to `deltagate.yml`, if it is present.
  format:
    description: Shorthand for the setting `format`.
  arms:
    description: Shorthand for the setting `arms`.
  threshold:
    description: Shorthand for the setting `threshold`.
  false-alarm-rate:
    description: Shorthand for the setting `false-alarm-rate`.
  fail-on:
    description: Shorthand for the setting `fail-on`.
  github-token:
    description: The token that reads other runs and posts the verdict.
    default: ${{ github.token }}

outputs:
  verdict:
    description: One of `pass`, `fail`, `accepted`, `no-baseline`, `pending` and `error`.
  regressions:
    description: How many rows regressed, blocking or not.
  improvements:
    description: How many rows improved.
  remeasure-advised:
    description: Whether a second measurement could settle a speed finding, `true` or `false`.
  baseline-sha:
    description: The commit that the baseline was measured on. Empty when there is none.
  report-path:
    description: The JSON report, a file in the runner's temporary folder.
  trend-path:
    description: After a push, a schedule or a manual run, the folder that holds the trend page as `index.html`.
  timeline-path:
    description: After those, the timeline as a file. `import-history` restores it from a copy.

runs:
  using: node24
  main: dist/action.js
  post: dist/after-cancel.js
  post-if: cancelled() || failure()
