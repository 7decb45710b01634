# Goes beside basic.yml. Posts the comment and the check for pull requests from forks, whose own token cannot.
name: Benchmark comment
on:
  workflow_run:
    workflows: [Benchmarks]
    types: [completed]
permissions:
  actions: read
  contents: read
  pull-requests: write
  checks: write
jobs:
  comment:
    if: >-
      github.event.workflow_run.event == 'pull_request' &&
      github.event.workflow_run.head_repository.full_name != github.repository &&
      contains(fromJSON('["success", "failure"]'), github.event.workflow_run.conclusion)
    runs-on: ubuntu-latest
    steps:
      # The default branch, for its deltagate.yml. Never check out or run the fork's code here.
      - uses: actions/checkout@v6
      - uses: OWNER/deltagate@v1
