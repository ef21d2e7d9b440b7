name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  app:
    strategy:
      fail-fast: false
      matrix:
        # An app starts only on a system as new as the one that built it.
        # OpenCV's wheels for macOS 15 are the first with an FFmpeg that is not under the GPL.
        os: [ubuntu-22.04, windows-2022, macos-15, macos-15-intel]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Build, smoke-test and pack
        run: python run.py app
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          # A "private" archive holds GPL libraries. It is not passed on, and so fails the release.
          if-no-files-found: error
          path: |
            dist/tangram-referee-*
            !dist/*-private.*

  draft:
    needs: app
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: downloads
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: gh release create "$GITHUB_REF_NAME" downloads/* --draft --verify-tag --generate-notes
