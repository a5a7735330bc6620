# Copy this to .github/workflows/. Set the repository's variable SAYSO_GIT to sayso's git URL, and let [app] in
# sayso.toml start your app. The runner's Chromium has no usable sandbox, so sayso takes its Chrome.
name: Browser tests

on: [push, pull_request]

permissions:
  contents: read

jobs:
  sayso:
    runs-on: ubuntu-24.04
    env:
      SAYSO_SECRET_PASSWORD: ${{ secrets.APP_PASSWORD }}
    steps:
      - uses: actions/checkout@v5
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/sayso
          key: sayso-1 # Raise it to get a newer sayso.
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install --locked --git "$SOURCE" sayso
        env:
          SOURCE: ${{ vars.SAYSO_GIT }}
      - run: sayso run --frozen --junit report.xml --html report.html
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: sayso-report
          path: report.*
