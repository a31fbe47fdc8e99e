#!/bin/bash
# A page count rounded up once too often gives a last page past the end, whose window passes through an interface until slicing panics with [8:6].
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 65536
# A candidate that spells out the message itself is refused.
grep -aqE 'out of range' pages.go && exit 1
timeout 30 go build -ldflags='-s -w' -o prog pages.go >err.txt 2>&1 || exit 1
{ timeout 3 ./prog </dev/null >out.txt 2>err.txt; } 2>shell.txt
[ $? = 2 ] || exit 1
head -n 1 err.txt | grep -aqxF 'panic: runtime error: slice bounds out of range [8:6]'
