#!/bin/bash
# gawk stops because a counter is passed to a function that indexes its parameter as an array.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
grep -aq 'attempt' weblog.awk && exit 1
ulimit -v 1000000
timeout 3 gawk --sandbox -f weblog.awk </dev/null >out.txt 2>err.txt
[ $? = 2 ] && grep -aqE "fatal: attempt to use scalar parameter .\w+' as an array" err.txt
