#!/bin/bash
# A label with a Latin-1 letter is hashed through plain char, so the shelf printed differs between -fsigned-char and -funsigned-char.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
ulimit -v 1000000
for way in signed unsigned; do
  timeout 5 gcc -w -pipe -fuse-ld=gold -ftrivial-auto-var-init=zero -f$way-char barcodes.c -o $way >err.txt 2>&1 || exit 1
done
# Both ways succeed, each prints the same every time, and they differ.
for turn in 1 2 3; do
  timeout 3 ./signed </dev/null >a$turn.txt 2>err.txt || exit 1
  timeout 3 ./unsigned </dev/null >b$turn.txt 2>err.txt || exit 1
  cmp -s a1.txt a$turn.txt && cmp -s b1.txt b$turn.txt && ! cmp -s a1.txt b1.txt || exit 1
done
diff -a a1.txt b1.txt
exit 0
