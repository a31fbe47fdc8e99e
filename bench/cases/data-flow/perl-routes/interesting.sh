#!/bin/bash
# A list assigned to a scalar leaves its count in place of the stops, which passes through a hash and a closure until strict refs refuses "4" as an array.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
# A candidate that spells out the message itself is refused.
grep -aqE 'ARRAY ref|use string' routes.pl && exit 1
ulimit -v 1000000
{ timeout 3 perl routes.pl </dev/null >out.txt 2>err.txt; } 2>shell.txt
status=$?; [ $status != 0 ] && [ $status != 124 ] || exit 1
grep -aq '^Can.t use string ("4") as an ARRAY ref while "strict refs" in use' err.txt
