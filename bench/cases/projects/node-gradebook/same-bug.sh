#!/bin/bash
cd project || exit 1
out=$(timeout 20 node --test 2>&1 </dev/null)
status=$?
[ "$status" -ne 0 ] && [ "$status" -ne 124 ] || exit 1
grep -Pzq "TypeError(?: \[\w+\])?: Reduce of empty array with no initial value|error: 'Reduce of empty array with no initial value'\n(?:.*\n){0,2}\s*name: 'TypeError'" <<<"$out" || exit 1
exit 0
