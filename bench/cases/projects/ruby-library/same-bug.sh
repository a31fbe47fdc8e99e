#!/bin/bash
cd project || exit 1
out=$(timeout 20 ruby bin/desk.rb 2>&1 </dev/null)
status=$?
[ "$status" -ne 0 ] && [ "$status" -ne 124 ] || exit 1
grep -Pzq "can't modify frozen Array: \[\] \(FrozenError\)" <<<"$out" || exit 1
exit 0
