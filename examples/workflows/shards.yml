# Splits one suite over four machines. A benchmark may move from one shard to another.
name: Benchmarks
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  bench:
    strategy:
      fail-fast: false
      matrix:
        shard: [0, 1, 2, 3]
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Measure every fourth package
        run: |
          go list ./... | awk -v shard="$SHARD" 'NR % 4 == shard' > packages.txt
          xargs --no-run-if-empty go test -run '^$' -bench . -benchmem -count 5 < packages.txt | tee results.txt
        shell: bash
        env:
          SHARD: ${{ matrix.shard }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: bench-${{ matrix.shard }}
          path: results.txt

  compare:
    needs: bench
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      pull-requests: write
      checks: write
      statuses: write
    steps:
      - uses: actions/checkout@v6 # for deltagate.yml
      - uses: OWNER/deltagate@v1
        with:
          artifact: bench-*
          config: |
            shards: true
