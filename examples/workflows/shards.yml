# Splits one suite over four machines, which upload result files. A benchmark may move from one shard to another.
# If each machine runs the whole suite, leave out `shards: true`.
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
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - name: Measure every fourth package
        run: |
          go list ./... | awk -v shard="$SHARD" 'NR % 4 == shard' > packages.txt
          xargs --no-run-if-empty go test -run '^$' -bench . -benchmem -count 5 < packages.txt | tee results.txt
        shell: bash
        env:
          SHARD: ${{ matrix.shard }}
      - uses: actions/upload-artifact@v7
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
      - uses: actions/checkout@v7 # for deltagate.yml
      - uses: OWNER/deltagate@v1
        with:
          artifact: bench-*
          config: |
            shards: true
