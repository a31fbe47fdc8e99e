#!/bin/bash
# A class of shares that was wholly bought back has no holders; its total passes through a trait and a fraction until a BigInt is divided by zero.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0
# No foreign code or intrinsics.
grep -aqE 'extern|"%|RangeError' dividend.mbt && exit 1
MOONC_TIMEOUT=12 timeout 15 "$MOONC" run --no-warn dividend.mbt </dev/null >out.txt 2>err.txt
[ $? = 4 ] || exit 1
head -n 1 err.txt | grep -aqxF 'RuntimeError: RangeError: Division by zero'
