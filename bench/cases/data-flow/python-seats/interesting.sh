#!/bin/bash
# A seat is claimed inside an assert, so with -O a later party gets other seats and the takings printed differ.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
ulimit -v 1000000
export PYTHONHASHSEED=0 PATH=/usr/bin:$PATH
# Both ways succeed, each prints the same every time, and they differ.
for turn in 1 2 3; do
  timeout 3 python3 -S seats.py </dev/null >a$turn.txt 2>err.txt || exit 1
  timeout 3 python3 -S -O seats.py </dev/null >b$turn.txt 2>err.txt || exit 1
  cmp -s a1.txt a$turn.txt && cmp -s b1.txt b$turn.txt && ! cmp -s a1.txt b1.txt || exit 1
done
diff -a a1.txt b1.txt
exit 0
