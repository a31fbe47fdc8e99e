#!/bin/bash
# A report in jq sorts a tally that is still an object, and jq says that it cannot be sorted.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0 -f 8192
grep -aq 'cannot be' orders.jq && exit 1
ulimit -v 1000000
timeout 3 jq -n -r -f orders.jq </dev/null >out.txt 2>err.txt
[ $? = 5 ] && grep -aq '^jq: error .*: object (.*) cannot be sorted, as it is not an array' err.txt
