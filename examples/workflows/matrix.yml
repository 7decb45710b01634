# Each job of the matrix measures both commits on its own machine. One later job judges them all, in one comment.
name: Benchmarks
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
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - uses: OWNER/deltagate@v1
        with:
          name: bench-${{ matrix.os }}
          artifact: bench-${{ matrix.os }}
          run: go test -bench . -benchmem ./...
          comment: never # the next job gives the verdict
          fail-on: none

  compare:
    needs: bench
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - name: Stop unless every leg was measured
        if: ${{ needs.bench.result != 'success' }}
        run: exit 1
      - uses: actions/checkout@v7 # for deltagate.yml
      - uses: OWNER/deltagate@v1
        with:
          artifact: bench-* # for shards, add `shards: true` to the settings
