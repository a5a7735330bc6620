name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The system that sayso is tested on. Its C library is also the oldest that the binary runs with.
    container: rust:1.95-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: make dist
      - name: Try the archive
        run: |
          scripts/install-tools browser
          tar -xzf target/dist/*.tar.gz -C "$RUNNER_TEMP"
          cd "$RUNNER_TEMP" && ./sayso-*/sayso demo
      - uses: actions/upload-artifact@v4
        with:
          name: archive
          path: target/dist/*

  publish:
    needs: linux
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: archive
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
