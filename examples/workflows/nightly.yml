# A long suite that runs every night, and is compared with the nights before. A regression fails the run.
name: Nightly benchmarks
on:
  schedule:
    - cron: '17 2 * * *'
  workflow_dispatch:
permissions:
  actions: read
  contents: read
  checks: write
jobs:
  bench:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go test -run '^$' -bench . -benchmem -count 20 -timeout 0 ./... | tee results.txt
        shell: bash # so that the pipe does not hide a crash
      - uses: OWNER/deltagate@v1
        if: ${{ !cancelled() }}
        with:
          path: results.txt
          name: nightly
