# Measures again, on another machine, only when the first measurement looks slower.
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
    runs-on: ubuntu-latest
    outputs:
      verdict: ${{ steps.deltagate.outputs.verdict }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: go test -run '^$' -bench . -benchmem -count 5 ./... | tee results.txt
        shell: bash # so that the pipe does not hide a crash
      - uses: OWNER/deltagate@v1
        id: deltagate
        if: ${{ !cancelled() }}
        with:
          path: results.txt
          remeasure: ${{ github.event_name == 'pull_request' }}

  again:
    needs: bench
    if: needs.bench.outputs.verdict == 'pending'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: go test -run '^$' -bench . -benchmem -count 5 ./... | tee results.txt
        shell: bash # so that the pipe does not hide a crash
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: deltagate-again
          path: results.txt

  verdict:
    needs: [bench, again]
    if: always() # GitHub counts a skipped job as passed
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7 # for deltagate.yml
        if: needs.bench.outputs.verdict == 'pending'
      # Fails if the slowdown is confirmed, and if the second measurement never came.
      - uses: OWNER/deltagate@v1
        if: needs.bench.outputs.verdict == 'pending'
        with:
          remeasure-artifact: deltagate-again
      - name: Require the first job
        run: test "$FIRST" = success
        env:
          FIRST: ${{ needs.bench.result }}
