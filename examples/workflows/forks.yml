# Goes beside basic.yml. Posts the verdict for pull requests from forks, whose own token cannot.
name: Benchmark comment
on:
  workflow_run:
    workflows: [Benchmarks, Accept a regression]
    types: [completed]
permissions:
  actions: read
  contents: read
  pull-requests: write
  checks: write
  statuses: write
jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name != github.repository &&
      contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    steps:
      # The default branch, for its deltagate.yml. Never check out or run the fork's code here.
      - uses: actions/checkout@v7
      - uses: OWNER/deltagate@v1
        with:
          baseline-workflow: basic.yml
