#!/bin/bash
cd project || exit 1
export LC_ALL=C
out=$(timeout 20 make 2>&1 </dev/null)
status=$?
[ "$status" -ne 0 ] && [ "$status" -ne 124 ] || exit 1
grep -Pzq 'In instantiation of ' <<<"$out" || exit 1
grep -Pzq "error: no match for 'operator<' \(operand types are '([\w:]+)' and '\1'\)" <<<"$out" || exit 1
exit 0
