#!/bin/bash
# Gforth stops with a division by zero when it averages a sensor whose readings were all rejected.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
grep -aqiE 'division|throw|system|-file|(^|\s)sh(\s|$)' greenhouse.fs && exit 1
ulimit -v 1000000
timeout -s KILL 3 gforth greenhouse.fs -e bye </dev/null >out.txt 2>err.txt
[ $? = 1 ] && grep -aqE '^greenhouse.fs:[0-9]+: Division by zero' err.txt
