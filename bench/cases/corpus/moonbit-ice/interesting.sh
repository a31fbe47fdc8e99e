#!/bin/bash
# The compiler crashes with this one exception, and reports no error in the program first.
out=$(MOONC_TIMEOUT=15 timeout 20 "$MOONC" build --no-warn scheduler.mbt 2>&1)
[[ $? == 3 && $out == 'failed: moonc build-package'*'Error: Invalid_argument("Basic_lst.fold_right2")'* ]]
