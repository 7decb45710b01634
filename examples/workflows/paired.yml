# Measures the base and the change on one machine, in rounds. It needs no history, and works on Enterprise Server.
name: Benchmarks
on:
  push:
    branches: [main] # measures once, for the history
  pull_request:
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
      - uses: actions/checkout@v6
        with:
          persist-credentials: false # keeps the token from the benchmarks
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - uses: OWNER/deltagate@v1
        with:
          run: go test -bench . -benchmem ./...
