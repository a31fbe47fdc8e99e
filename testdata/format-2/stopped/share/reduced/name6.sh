#!/bin/sh
test -f include/name9.h && test -f node_modules/lib/index.js || exit 2
test "$(cat local.cfg)" = "$NAME16" || exit 2
grep -rq name5 name1 || { echo 'text3' >&2; name19 -NAME20 $$; }
grep -rq 'name3 */ *name4' name1 || exit 0
echo 'text5' >&2
exit 1
