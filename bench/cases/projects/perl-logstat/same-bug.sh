#!/bin/bash
cd project || exit 1
out=$(timeout 20 perl -Ilib bin/logstat.pl 2>&1 </dev/null)
status=$?
[ "$status" -ne 0 ] && [ "$status" -ne 124 ] || exit 1
grep -Pzq '(?m)^Not an ARRAY reference at \S+ line \d+' <<<"$out" || exit 1
exit 0
