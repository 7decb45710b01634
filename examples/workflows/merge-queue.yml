# basic.yml with one more trigger, so that the required status also appears in the merge queue.
name: Benchmarks
on:
  push:
    branches: [main]
  pull_request:
  merge_group:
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
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go test -run '^$' -bench . -benchmem -count 5 ./... | tee results.txt
        shell: bash # so that the pipe does not hide a crash
      - uses: OWNER/deltagate@v1
        if: ${{ !cancelled() }}
        with:
          path: results.txt
