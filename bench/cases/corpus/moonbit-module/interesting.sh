#!/bin/bash
# The module's only error is an assignment to a field that its package exports read-only.
# The folder layout is part of the input, so reducers that know no folders cannot run this case.
out=$(MOONC_TIMEOUT=15 timeout 20 "$MOONC" check --no-warn ledger 2>&1)
[[ $? == 1 && $out == 'Error: [4094] '*'Cannot modify a read-only field: units'*' warnings, 1 errors.' ]]
