# Goes beside basic.yml. Judges the stored results again when the label changes, without benchmarking.
name: Accept a regression
on:
  pull_request: # for a fork, forks.yml then posts the verdict
    types: [labeled, unlabeled]
permissions:
  actions: read
  contents: read
  pull-requests: write
  checks: write
  statuses: write
jobs:
  judge:
    if: github.event.label.name == 'regression accepted'
    concurrency: accept-${{ github.event.number }} # so that the last change of the label posts last
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7 # for deltagate.yml
      - uses: OWNER/deltagate@v1
        with:
          baseline-workflow: basic.yml
