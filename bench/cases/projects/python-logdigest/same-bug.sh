#!/bin/bash
cd project || exit 1
out=$(timeout 20 python3 -S scripts/digest.py 2>&1 </dev/null)
status=$?
[ "$status" -eq 1 ] || exit 1
grep -Eq "^ValueError: I/O operation on closed file\.$" <<<"$out"
