# Copy to .github/workflows/ in a repository that holds your Inferdex workspace, and set the
# repository variable INFERDEX_SOURCE to where Inferdex installs from, such as git+https://...
name: Monthly AI price index

on:
  schedule:
    - cron: "17 6 2 * *"
  workflow_dispatch:

permissions:
  contents: write

concurrency: inferdex

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Install
        env:
          INFERDEX_SOURCE: ${{ vars.INFERDEX_SOURCE }}
        run: uv tool install --compile-bytecode "$INFERDEX_SOURCE"

      # One source failing must not lose what the others gave, which may be gone next month.
      - name: Fetch
        id: fetch
        continue-on-error: true
        env:
          ARTIFICIAL_ANALYSIS_API_KEY: ${{ secrets.ARTIFICIAL_ANALYSIS_API_KEY }}
        run: inferdex fetch

      - name: Build
        run: |
          inferdex build >> "$GITHUB_STEP_SUMMARY"
          inferdex report

      - name: Publish, if every source was reached
        if: steps.fetch.outcome == 'success'
        run: inferdex publish "$(date -u +%Y-%m)"

      - name: Commit
        if: ${{ !cancelled() }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          for folder in imports releases; do
            if [ -d "$folder" ]; then git add --force "$folder"; fi
          done
          git diff --cached --quiet || git commit --message "Update for $(date -u +%Y-%m)"
          git push

      - uses: actions/upload-artifact@v4
        with:
          name: report
          path: report.html

      - name: Fail if a source was not reached
        if: steps.fetch.outcome != 'success'
        run: exit 1
