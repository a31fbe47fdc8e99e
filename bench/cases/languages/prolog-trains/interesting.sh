#!/bin/bash
# A journey planner adds up fares, and SWI-Prolog stops because one fare is the atom tbd.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
grep -aqE 'Arithmetic|evaluable|shell|process' trains.pl && exit 1
ulimit -v 2000000
timeout 3 swipl -q -f none --stack-limit=16m -g main -t halt trains.pl </dev/null >out.txt 2>err.txt
[ $? = 2 ] || exit 1
# Nothing goes wrong while the file is loaded.
grep -aq '^ERROR: .*trains\.pl:[0-9]*:[0-9:]*\( Syntax.*\)\?$' err.txt && exit 1
grep -aq "^ERROR: -g main: .*Arithmetic: .tbd/0' is not a function" err.txt
