#!/bin/bash
# A margin taken twice leaves a column of width zero, which passes through a trait object and an iterator until chunks panics.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 65536
# A candidate that spells out the message itself is refused.
grep -aqE 'non-zero' canvas.rs && exit 1
timeout 20 rustc -A warnings canvas.rs -o prog >err.txt 2>&1 || exit 1
export RUST_BACKTRACE=0
{ timeout 3 ./prog </dev/null >out.txt 2>err.txt; } 2>shell.txt
[ $? = 101 ] || exit 1
grep -aqE 'chunk size must be non-zero|chunks cannot have a size of zero' err.txt
