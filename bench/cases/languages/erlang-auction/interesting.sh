#!/bin/bash
# The Erlang compiler's only error is a variable that one arm of a case binds and later code uses.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0
ERL_CRASH_DUMP_SECONDS=0 ERL_FLAGS='+S 1 +sbwt none +sbwtdcpu none +sbwtdio none' timeout 10 erlc -W0 +basic_validation auction.erl >err.txt 2>&1
[ $? = 1 ] || exit 1
[ "$(grep -ac '^auction.erl:' err.txt)" = 1 ] && grep -aqE "^auction.erl:.* variable '\w+' unsafe in 'case'" err.txt
