#!/bin/bash
# A length field counts its own header, so the last frame's span ends past the packet; it waits in a queue until taking an array view aborts.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0
# No foreign code or intrinsics.
grep -aqE 'extern|"%|RangeError' frames.mbt && exit 1
MOONC_TIMEOUT=12 timeout 15 "$MOONC" run --no-warn frames.mbt </dev/null >out.txt 2>err.txt
[ $? = 4 ] || exit 1
head -n 1 err.txt | grep -aqxF 'RuntimeError: panic' && sed -n 4p err.txt | grep -aqE 'at _M0MPC15array5Array[0-9]+view'
