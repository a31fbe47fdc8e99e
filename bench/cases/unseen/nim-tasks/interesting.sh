#!/bin/bash
# Nim's only error is a func that has side effects, because a helper two calls away counts in a global.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
grep -aqE 'side effects|gorge|staticExec' tasks.nim && exit 1
timeout 10 nim check --hints:off --warnings:off --colors:off --nimcache:cache tasks.nim </dev/null >err.txt 2>&1
[ $? = 1 ] || exit 1
[ "$(grep -ac ' Error: ' err.txt)" = 1 ] && grep -aq " Error: '.*' can have side effects" err.txt
