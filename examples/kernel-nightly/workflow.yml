# Each night is compared with the nights before it, and a pull request with the latest of them.
name: Kernels
on:
  schedule:
    - cron: '0 3 * * *'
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
      - run: make report REPORT=nightly.json
      - uses: OWNER/deltagate@v1
        if: ${{ !cancelled() }}
        with:
          path: nightly.json
