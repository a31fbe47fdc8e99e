#!/bin/bash
cd project || exit 1
out=$(timeout 20 php bin/checkout.php 2>&1 </dev/null)
status=$?
[ "$status" -ne 0 ] && [ "$status" -ne 124 ] || exit 1
grep -Pzq 'Uncaught TypeError: [\w\\]+(?:::\w+)?\(\): Argument #1 \(\$\w+\) must be of type int, string given, called in ' <<<"$out" || exit 1
exit 0
