#!/bin/bash
# A recipe scaler made only of fish builtins asks string repeat for a negative count when a label is wider than its column.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
grep -aq 'Invalid' recipes.fish && exit 1
ulimit -v 2000000
fish=$(command -v fish)
# With no PATH, a cut word cannot name a program.
timeout 3 env -i HOME="$PWD" PATH=/nonexistent "$fish" --no-config recipes.fish </dev/null >out.txt 2>err.txt
[ $? -lt 124 ] || exit 1
head -n 1 err.txt | grep -aqE "^string repeat: Invalid count value '-[0-9]+'"
