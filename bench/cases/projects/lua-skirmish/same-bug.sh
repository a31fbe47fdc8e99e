#!/bin/bash
cd project || exit 1
out=$(timeout 20 lua5.4 main.lua 2>&1 </dev/null)
status=$?
[ "$status" -ne 0 ] && [ "$status" -ne 124 ] || exit 1
grep -Pzq "(?m)^lua[\d.]*: \S+:\d+: attempt to perform arithmetic on a nil value \(field '\w+'\)" <<<"$out" || exit 1
exit 0
