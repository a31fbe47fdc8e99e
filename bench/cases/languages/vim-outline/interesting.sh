#!/bin/bash
# A Markdown outline plugin changes its locked defaults, because it extends them without a copy, and Vim reports E741.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
grep -aq 'E741' outline.vim && exit 1
ulimit -v 2000000
# Restricted mode: no shell commands, and no writing of files.
HOME=$PWD timeout -s KILL 3 vim -Z -m -u NONE -i NONE -N -n -es -V1 -S outline.vim -c 'qa!' </dev/null >out.txt 2>err.txt
[ $? = 1 ] || exit 1
[ "$(grep -acE '^E[0-9]+:' err.txt)" = 1 ] && grep -aq '^E741: Value is locked: extend() argument' err.txt
