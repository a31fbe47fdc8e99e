#!/bin/bash
cd project || exit 1
export GOPROXY=off
out=$(timeout 20 go build ./... 2>&1 </dev/null)
status=$?
[ "$status" -ne 0 ] && [ "$status" -ne 124 ] || exit 1
grep -Pzq 'cannot use .+ as .+ in argument to [\w.]+:\s+[\w.]+ does not implement [\w.]+ \((?:\w+ method|method \w+) has pointer receiver\)' <<<"$out" || exit 1
exit 0
