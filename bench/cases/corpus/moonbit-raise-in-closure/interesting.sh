#!/bin/bash
# The compiler crashes at this one assertion, and reports no error in the program first.
out=$(MOONC_TIMEOUT=15 timeout 20 "$MOONC" build --no-warn pool.mbt 2>&1)
[[ $? == 3 && $out == *'failed: moonc build-package'*'core_util.ml", line 217'*'Assertion failed'* ]]
