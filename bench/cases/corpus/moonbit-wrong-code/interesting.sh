#!/bin/bash
# The program compiles and uses no foreign code or intrinsics, yet dies of a ReferenceError.
grep -qE 'extern|"%' deploy.mbt && exit 1
out=$(MOONC_TIMEOUT=10 timeout 12 "$MOONC" run --no-warn deploy.mbt 2>&1 >/dev/null)
[[ $? == 4 && $out == 'RuntimeError: ReferenceError: region is not defined'* ]]
