#!/bin/bash
cd project || exit 1
export PYTHONDONTWRITEBYTECODE=1
out=$(timeout 20 python3 -m shipquote 2>&1 </dev/null)
status=$?
[ "$status" -ne 0 ] && [ "$status" -ne 124 ] || exit 1
grep -Pzq "(?m)^dataclasses\.FrozenInstanceError: cannot assign to field '\w+'$" <<<"$out" || exit 1
exit 0
