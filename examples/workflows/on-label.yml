# Benchmarks a pull request only when it has the label `benchmark`: when the label is added, and on each later push.
# A pull request without the label gets no status, so do not require one.
name: Benchmarks
on:
  pull_request:
    types: [labeled, synchronize]
permissions:
  actions: read
  contents: read
  pull-requests: write
  checks: write
  statuses: write
jobs:
  bench:
    if: >-
      github.event.label.name == 'benchmark' ||
      github.event.action == 'synchronize' && contains(github.event.pull_request.labels.*.name, 'benchmark')
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - uses: OWNER/deltagate@v1
        with:
          run: go test -bench . -benchmem ./...
