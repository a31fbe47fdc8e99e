#!/bin/bash
# Poly/ML's only error is that a datatype which holds reals is used where an equality type is needed.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
grep -aq 'Requires' shapes.sml && exit 1
# `terminate` avoids the 0.4 s that Poly/ML waits when it exits.
timeout 5 poly -q --maxheap 200M --eval '(use "shapes.sml"; OS.Process.terminate OS.Process.success) handle _ => (TextIO.flushOut TextIO.stdOut; OS.Process.terminate OS.Process.failure) : unit' </dev/null >err.txt 2>&1
[ $? = 1 ] || exit 1
[ "$(grep -ac '^shapes.sml:[0-9]*: error' err.txt)" = 1 ] && tr -s ' \n' ' ' <err.txt | grep -aq "Can't unify .*(Requires equality type)"
