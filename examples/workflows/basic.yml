# Measures every pull request and its base commit on one machine, and compares them.
name: Benchmarks
on:
  push:
    branches: [main] # measures once, for the history
  pull_request:
  merge_group: # so that the required status also appears in a merge queue
permissions:
  actions: read
  contents: read
  pull-requests: write
  checks: write
  statuses: write
jobs:
  bench:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false # keeps the token from the benchmarks
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - uses: OWNER/deltagate@v1
        with:
          run: go test -bench . -benchmem ./...
