# GitHub has not run this yet. docs/architecture.md says what has been tried on each system.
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

      # These runners have no graphics card, X11, ALSA or JACK, and none of the programs that read
      # our files back. Nothing that draws, opens a window or loads the plugin is run here.
      - name: Run the checks that need no other program
        if: runner.os != 'Linux'
        run: |
          cargo clippy --locked --workspace --all-targets -- -D warnings
          cargo test --locked -p rorschach-core -p rorschach-shader -p rorschach-forms -p rorschach-organism
          cargo test --locked -p rorschach-voice -p rorschach-export -- --skip with_chromium --skip encoding::
          cargo test --locked --workspace --test cli -- calls:: inspect:: score:: keepers:: bounce_failures:: review::shards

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
