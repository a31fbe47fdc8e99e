name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian 12 with Node. The tests use real bugs of its compilers.
    container:
      image: node:20-bookworm
      # The full-disk test mounts a small file system.
      options: --init --privileged
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v7
      # For actionlint and the offline executable.
      - uses: mamba-org/setup-micromamba@v3
      - run: bash .ci/run

  # These would take `check` past ten minutes.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        task: ["test:wine", "test:like-macos", "test:oldest", "test:jvm"]
    runs-on: ubuntu-latest
    container:
      image: node:20-bookworm
      options: --init --privileged
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - run: bash .ci/run ${{ matrix.task }}
