# Runs on main are the baseline and the history for pull requests.
name: Kernel trials
on:
  push:
    branches: [main]
  pull_request:
permissions:
  actions: read
  contents: read
  pull-requests: write
  checks: write
  statuses: write
jobs:
  bench:
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v6
      - run: python run_trials.py --repetitions 3 --output trials.jsonl
      - uses: OWNER/deltagate@v1
        if: ${{ !cancelled() }}
        with:
          path: trials.jsonl
