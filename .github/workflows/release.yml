name: Release

on:
  push:
    tags: ["v*"]
  # Started by hand, it builds and tests the binaries, and publishes nothing.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-24.04, binary: mbr-linux-x64 }
          - { runner: ubuntu-24.04-arm, binary: mbr-linux-arm64 }
          - { runner: macos-15-intel, binary: mbr-macos-x64 }
          - { runner: macos-15, binary: mbr-macos-arm64 }
          - { runner: windows-2025, binary: mbr-windows-x64.exe }
          - { runner: windows-11-arm, binary: mbr-windows-arm64.exe }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with: { node-version: 24 }
      - uses: denoland/setup-deno@v2
        with: { deno-version: 2.9.6 }
      - name: Compile against jsr:@std
        run: |
          deno task stage "$RUNNER_TEMP/package"
          (cd "$RUNNER_TEMP/package" && deno task compile)
          mkdir dist
          mv "$RUNNER_TEMP"/package/dist/mbr* "dist/${{ matrix.binary }}"
      - name: Run the end-to-end suite on the binary
        run: deno task test:e2e
        env:
          MBR_BIN: ${{ github.workspace }}/dist/${{ matrix.binary }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.binary }}
          path: dist/${{ matrix.binary }}

  publish:
    needs: build
    if: github.event_name == 'push'
    runs-on: ubuntu-24.04
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/checkout@v7
      - uses: denoland/setup-deno@v2
        with: { deno-version: 2.9.6 }
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version deno.json)"
      - uses: actions/download-artifact@v8
        with: { path: dist, merge-multiple: true }
      - name: Add the checksums and the install script
        run: |
          url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/releases/download/$GITHUB_REF_NAME
          deno task --quiet assemble dist "$url" > "$RUNNER_TEMP/notes.md"
      - run: deno task stage "$RUNNER_TEMP/package"
      - run: deno publish
        working-directory: ${{ runner.temp }}/package
      - run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file "$RUNNER_TEMP/notes.md"
        env:
          GH_TOKEN: ${{ github.token }}
