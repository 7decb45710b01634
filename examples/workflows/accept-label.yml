# Goes beside basic.yml. Judges the stored results again when the label changes, without benchmarking.
name: Accept a regression
on:
  pull_request_target: # so that it can post for forks too
    types: [labeled, unlabeled]
permissions:
  actions: read
  contents: read
  pull-requests: write
  checks: write
jobs:
  judge:
    if: github.event.label.name == 'regression accepted'
    runs-on: ubuntu-latest
    steps:
      # The default branch, for its deltagate.yml. Never check out or run the pull request's code here.
      - uses: actions/checkout@v6
      - uses: OWNER/deltagate@v1
        with:
          baseline-workflow: basic.yml
