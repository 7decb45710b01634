# The script measures both builds, so the file holds its own baseline.
name: Server A/B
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
    runs-on: self-hosted
    steps:
      - uses: actions/checkout@v6
      - run: ./bench/compare-builds.sh > results.json
      - uses: OWNER/deltagate@v1
        if: ${{ !cancelled() }}
        with:
          path: results.json
