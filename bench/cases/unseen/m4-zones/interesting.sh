#!/bin/bash
# A DNS zone generator in m4 hands eval a time with a unit that it does not convert, and m4 reports a bad expression.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
grep -aqE 'bad expr|syscmd|errprint|temp|debugfile' zones.m4 && exit 1
ulimit -v 1000000
timeout 3 m4 zones.m4 </dev/null >out.txt 2>err.txt || exit 1
[ "$(wc -l <err.txt)" = 1 ] && grep -aqE '^m4:zones.m4:[0-9]+: bad expression in eval.*: 2w$' err.txt
