#!/bin/bash
# A southern station's season wraps over the new year, so its length is negative; that passes through a plan and a chart until Array::make fails.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0
# No foreign code or intrinsics.
grep -aqE 'extern|"%|RangeError' weather.mbt && exit 1
MOONC_TIMEOUT=12 timeout 15 "$MOONC" run --no-warn weather.mbt </dev/null >out.txt 2>err.txt
[ $? = 4 ] || exit 1
head -n 1 err.txt | grep -aqxF 'RuntimeError: RangeError: Invalid array length' && sed -n 2p err.txt | grep -aq 'Array4make'
