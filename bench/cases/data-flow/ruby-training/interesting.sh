#!/bin/bash
# A rest week has no distance and no time, so its pace is NaN; that passes through a trend and a forecast until round raises FloatDomainError.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
# A candidate that spells out the message itself is refused.
grep -aqE 'FloatDomain' training.rb && exit 1
ulimit -v 2000000
{ timeout 3 ruby --disable-gems training.rb </dev/null >out.txt 2>err.txt; } 2>shell.txt
[ $? = 1 ] || exit 1
head -n 1 err.txt | grep -aqE "in .round': NaN \(FloatDomainError\)$"
