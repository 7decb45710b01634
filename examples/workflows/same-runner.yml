# Measures the base and the change on one machine. It needs no history, and works on Enterprise Server.
name: Benchmarks
on:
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
          fetch-depth: 2 # the test merge and its parents
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Measure both sides in turns, so that a slow minute hits both
        run: |
          git worktree add "$RUNNER_TEMP/base" HEAD^1
          for _ in 1 2 3 4 5; do
            go test -C "$RUNNER_TEMP/base" -run '^$' -bench . -benchmem ./... | tee -a base.txt
            go test -run '^$' -bench . -benchmem ./... | tee -a results.txt
          done
        shell: bash
      - uses: OWNER/deltagate@v1
        if: ${{ !cancelled() }}
        with:
          path: results.txt
          baseline-path: base.txt
          accept-scope: seen # on Enterprise Server, leave this out
          commit-status: true
