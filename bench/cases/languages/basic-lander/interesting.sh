#!/bin/bash
# A lunar lander simulation in Yabasic reads more DATA than it has, since one flight plan is a number short.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
grep -aqiE 'run out|system|open' lander.yab && exit 1
ulimit -v 1000000
timeout -s KILL 3 yabasic lander.yab </dev/null >out.txt 2>err.txt
[ $? = 1 ] && grep -aq '^---Error.*run out of data items' err.txt
