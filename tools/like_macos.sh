#!/usr/bin/env bash
# Runs end-to-end tests on Linux with what we know of macOS: gcc is clang, and there is no setsid.
# The harness adds a temporary folder behind a link, and ps in place of /proc.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ -z ${MBR_LIKE_MACOS-} ]]; then
  MBR_LIKE_MACOS=1 exec unshare --map-root-user --mount bash tools/like_macos.sh "$@"
fi
programs=$(mktemp -d)
trap 'rm -rf "$programs"' EXIT
ln -s "$(command -v clang)" "$programs/gcc"
ln -s "$(command -v clang++)" "$programs/g++"
# mbr looks for a regular file. The mount is seen only by this script and what it starts.
mkfifo "$programs/nothing"
mount --bind "$programs/nothing" "$(command -v setsid)"
PATH=$programs:$PATH deno task test:e2e "$@"
