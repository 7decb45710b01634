# The script measures every configuration, and `arms` picks the two to compare.
name: Cache configurations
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
      - run: ./bench/run-arms.sh > results.json
      - uses: OWNER/deltagate@v1
        if: ${{ !cancelled() }}
        with:
          path: results.json
          arms: A,B
