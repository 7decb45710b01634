# Measures main and every pull request, and publishes main's trend page with GitHub Pages.
# Under the repository's Settings, set the source of Pages to GitHub Actions. That replaces any site that it has.
name: Benchmarks
on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: '17 4 1 * *' # carries the timeline through months with no push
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
      site: ${{ steps.deltagate.outputs.trend-path && format('site-{0}', github.run_attempt) }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-go@v7
        with:
          go-version-file: go.mod
      - run: go test -run '^$' -bench . -benchmem -count 5 ./... | tee results.txt
        shell: bash
      - uses: OWNER/deltagate@v1
        id: deltagate
        if: ${{ !cancelled() }}
        with:
          path: results.txt
      - if: ${{ !cancelled() && steps.deltagate.outputs.trend-path }}
        run: cp "$TIMELINE" "$SITE" # a copy that does not expire; import-history restores it
        env:
          TIMELINE: ${{ steps.deltagate.outputs.timeline-path }}
          SITE: ${{ steps.deltagate.outputs.trend-path }}
      - uses: actions/upload-pages-artifact@v5
        if: ${{ !cancelled() && steps.deltagate.outputs.trend-path }}
        with:
          name: site-${{ github.run_attempt }} # a re-run keeps the earlier artifact, and two of one name cannot be deployed
          path: ${{ steps.deltagate.outputs.trend-path }}
  publish:
    needs: bench
    if: ${{ !cancelled() && needs.bench.outputs.site }}
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/deploy-pages@v5
        id: deploy
        with:
          artifact_name: ${{ needs.bench.outputs.site }}
