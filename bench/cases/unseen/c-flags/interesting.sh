#!/bin/bash
# An unknown permission name gives index -1, which is scaled and stored in a rule until the sanitizer reports shift exponent -2.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
# A candidate that spells out the message itself is refused.
grep -aqE 'runtime error|exponent' modes.c && exit 1
ulimit -v 1000000
timeout 5 gcc -w -pipe -fuse-ld=gold -ftrivial-auto-var-init=zero -fsanitize=shift -fno-sanitize-recover=all modes.c -o prog >err.txt 2>&1 || exit 1
{ timeout 3 ./prog </dev/null >out.txt 2>err.txt; } 2>shell.txt
[ $? = 1 ] || exit 1
grep -aqF 'runtime error: shift exponent -2 is negative' err.txt
