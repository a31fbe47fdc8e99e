#!/bin/bash
# Settings from two layers are added up into an alphabet of 62 symbols, which a closure hands to to_string as its radix.
export LC_ALL=C
trap '[ ! -f err.txt ] || cat err.txt >&2' EXIT
ulimit -c 0
# No foreign code or intrinsics.
grep -aqE 'extern|"%|RangeError' vouchers.mbt && exit 1
MOONC_TIMEOUT=12 timeout 15 "$MOONC" run --no-warn vouchers.mbt </dev/null >out.txt 2>err.txt
[ $? = 4 ] || exit 1
head -n 1 err.txt | grep -aqxF 'RuntimeError: RangeError: toString() radix argument must be between 2 and 36'
