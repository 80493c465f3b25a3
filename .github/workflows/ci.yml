name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          # Debian, since the tests install its packages. Ubuntu's Chromium is a snap.
          - { name: Linux, os: ubuntu-latest, container: "rust:1.95-bookworm" }
          - { name: macOS, os: macos-latest, container: "" }
          - { name: Windows, os: windows-latest, container: "" }
    runs-on: ${{ matrix.os }}
    container: ${{ matrix.container }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4

      - name: Choose the toolchain
        run: |
          rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
          rustup default 1.95.0

      - uses: Swatinem/rust-cache@v2

      - name: Run every check
        if: runner.os == 'Linux'
        run: .ci/run

      # These runners have no OpenGL without a screen, and none of the programs that check our files.
      - name: Run the checks that need no other program
        if: runner.os != 'Linux'
        run: |
          cargo clippy --locked --workspace --all-targets -- -D warnings
          cargo test --locked -p rorschach-core -p rorschach-shader -p rorschach-organism
          cargo test --locked -p rorschach-voice -- --skip analyser
          cargo test --locked --workspace --test cli -- calls:: inspect:: score::

      - name: Package
        if: runner.os != 'Windows'
        run: cargo xtask package

      # Git's bash would find GNU tar, which writes no zip file.
      - name: Package on Windows
        if: runner.os == 'Windows'
        shell: pwsh
        run: cargo xtask package

      - uses: actions/upload-artifact@v4
        with:
          name: rorschach-${{ matrix.name }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
          if-no-files-found: error
