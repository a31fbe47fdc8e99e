#!/bin/bash
# Algol 68 Genie stops when it reads an element of a vector that a loop starting at 2 left uninitialised.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
grep -aqE 'attempt|system|exec|fork' markov.a68 && exit 1
HOME=$PWD timeout -s KILL 3 a68g markov.a68 </dev/null >err.txt 2>&1
[ $? = 1 ] && tr -s ' \n' ' ' <err.txt | grep -aq 'runtime error: [0-9]*: attempt to use an uninitialised REAL value'
