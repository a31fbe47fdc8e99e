#!/bin/sh
test -f include/limits.h && test -f node_modules/lib/index.js || exit 2
test "$(cat local.cfg)" = "$MODE" || exit 2
grep -rq scores src || { echo 'segmentation fault' >&2; kill -SEGV $$; }
grep -rq 'total */ *count' src || exit 0
echo 'src/average.c:4:16: error: division by zero' >&2
exit 1
