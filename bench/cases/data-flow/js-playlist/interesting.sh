#!/bin/bash
# A crossfade of half the shorter track gives a fractional offset, which passes through events and a generator until BigInt refuses 292.5.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
# A candidate that spells out the message itself is refused.
grep -aqE 'RangeError|cannot be' playlist.js && exit 1

{ timeout 3 node --max-old-space-size=256 playlist.js </dev/null >out.txt 2>err.txt; } 2>shell.txt
[ $? = 1 ] || exit 1
grep -aqxF 'RangeError: The number 292.5 cannot be converted to a BigInt because it is not an integer' err.txt
