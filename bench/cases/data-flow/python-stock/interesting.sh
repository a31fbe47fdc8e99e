#!/bin/bash
# A supplier's pack size is scaled by a true division and stored as text, and int() fails on '7.5' when the order is made up.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
# A candidate that spells out the message itself is refused.
grep -aqE 'ValueError|invalid literal' stock.py && exit 1
ulimit -v 1000000
PATH=/usr/bin:$PATH
{ timeout 3 python3 -IS stock.py </dev/null >out.txt 2>err.txt; } 2>shell.txt
[ $? = 1 ] || exit 1
tail -n 1 err.txt | grep -aqxF "ValueError: invalid literal for int() with base 10: '7.5'"
