#!/bin/bash
# One import format drops the time zone, so a test of clashes compares a naive with an aware datetime.
export LC_ALL=C
cd project || exit 1
grep -rqF 'offset-naive' --include='*.py' . && exit 1
out=$(PATH=/usr/bin:$PATH timeout 10 python3 -B -m unittest 2>&1 </dev/null)
status=$?
echo "$out" >&2
[ $status = 1 ] && grep -qxF "TypeError: can't compare offset-naive and offset-aware datetimes" <<<"$out"
