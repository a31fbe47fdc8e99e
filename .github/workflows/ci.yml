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
      - uses: actions/checkout@v4
      - run: bash .ci/run
