#!/bin/bash
# table.sort itself rejects the order function. The program gets no files and little memory or time.
grep -q 'invalid order' arena.lua && exit 1
ulimit -v 500000
limit='debug.sethook(function() error("too long") end, "", 1000000) io, os, debug, require = nil'
out=$(timeout 5 lua5.4 -E -e "$limit" arena.lua 2>&1 >/dev/null)
[[ $? == 1 && $out == *'invalid order function for sorting'*"in function 'table.sort'"* ]]
