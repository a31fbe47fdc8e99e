#!/bin/bash
cd project || exit 1
out=$(timeout 20 lua5.4 bin/agenda.lua 2>&1 </dev/null)
status=$?
[ "$status" -eq 1 ] || exit 1
grep -Eq "^lua[0-9.]*: .*:[0-9]+: attempt to compare two table values$" <<<"$out"
