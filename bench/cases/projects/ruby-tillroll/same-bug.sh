#!/bin/bash
cd project || exit 1
out=$(timeout 20 ruby --disable-gems exe/tillroll.rb 2>&1 </dev/null)
status=$?
[ "$status" -eq 1 ] || exit 1
grep -Eq "^[^ ]+:[0-9]+:in .*: can't modify frozen Array: \[\] \(FrozenError\)$" <<<"$out"
