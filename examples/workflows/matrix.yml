# Each leg uploads its results. One later job compares every leg with its namesake on main.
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
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go test -run '^$' -bench . -benchmem -count 5 ./... | tee results.txt
        shell: bash # so that the pipe does not hide a crash
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: bench-${{ matrix.os }}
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
